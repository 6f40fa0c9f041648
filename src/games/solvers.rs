//! Finding a game's built-in solvers by name.

use super::mutant::HasMutants;
use crate::{Error, Subject, text};

/// Appends the answer to each case.
pub(crate) type BatchSolver<C> = Box<dyn FnMut(&[C], &mut Vec<i32>)>;

/// The solvers that `--solver` can name.
pub trait Solvers: HasMutants {
    /// The optimised solvers that this processor has, `fast` first.
    fn fast_solvers(&self) -> Vec<Subject<'static, Self>>;

    /// The oracles and planted faults.
    fn other_solvers(&self) -> Vec<Subject<'static, Self>>;

    /// The quick way through many cases, for the solvers that have one.
    fn batch_solver(&self, name: &str) -> Option<BatchSolver<Self::Case>>;

    /// The solver for a batch, unless one is named.
    fn default_batch_solver(&self) -> &'static str {
        "fast"
    }

    /// The built-in solver of this name.
    fn solver(&self, name: &str) -> Result<Subject<'static, Self>, Error> {
        let solvers = || self.fast_solvers().into_iter().chain(self.other_solvers());
        let mutants = || self.mutants().into_iter().map(|mutant| mutant.subject);
        let named = |subject: &Subject<'_, Self>| subject.name == name;
        solvers().find(named).or_else(|| mutants().find(named)).ok_or_else(|| {
            let names: Vec<String> = solvers().map(|subject| subject.name).collect();
            Error::new(format!(
                "{problem} has no solver {}. On this machine it has {}, and the mutant:NAME that \
                 `twinsolve mutants {problem}` lists",
                text::quoted(name),
                names.join(", "),
                problem = self.name(),
            ))
        })
    }

    /// The solver of this name, or else all the fast ones.
    fn solvers(&self, name: Option<&str>) -> Result<Vec<Subject<'static, Self>>, Error> {
        name.map_or_else(|| Ok(self.fast_solvers()), |name| Ok(vec![self.solver(name)?]))
    }
}
