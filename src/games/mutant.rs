//! Solvers with one deliberate mistake each, which measure the generators and the shrinker.

use arbitrary::Unstructured;

use crate::engine::Reply;
use crate::{Problem, Subject};

/// A problem with planted mistakes, which measure its generator.
pub trait HasMutants: Problem + Sized + 'static {
    /// The catalogue of mistakes.
    fn mutants(&self) -> Vec<Mutant<Self>>;

    /// What a naive stress test would generate.
    fn uniform(&self, bytes: &mut Unstructured<'_>) -> Self::Case;
}

/// A solver with one deliberate mistake. Like the programs that it stands for, it is judged on its
/// final answer alone.
pub struct Mutant<P: Problem> {
    /// Named `mutant:NAME`.
    pub subject: Subject<'static, P>,
    /// Completes "behaves like: …".
    pub mistake: &'static str,
}

impl<P: Problem + 'static> Mutant<P> {
    /// One mutant for each bug of a [`catalogue`], which `solve` makes when it is given that bug.
    pub(crate) fn all<Bug: Copy + Send + Sync + 'static>(
        catalogue: &[(Bug, &str, &'static str)],
        solve: fn(&P::Case, Option<Bug>) -> Reply<P::Answer>,
    ) -> Vec<Self> {
        let mutant = |&(bug, name, mistake)| {
            let solve = move |case: &P::Case| solve(case, Some(bug));
            Mutant { subject: Subject::replying(format!("mutant:{name}"), solve), mistake }
        };
        catalogue.iter().map(mutant).collect()
    }
}

/// Defines `Bug`, and `CATALOGUE` with each bug's name and mistake.
macro_rules! catalogue {
    ($($bug:ident $name:literal $mistake:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        enum Bug { $($bug),* }

        const CATALOGUE: &[(Bug, &str, &str)] = &[$((Bug::$bug, $name, $mistake)),*];
    };
}
pub(crate) use catalogue;
