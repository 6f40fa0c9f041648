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

impl<P: Problem> Mutant<P> {
    pub(crate) fn new(
        name: &str,
        mistake: &'static str,
        solve: impl Fn(&P::Case) -> Reply<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        Mutant { subject: Subject::replying(format!("mutant:{name}"), solve), mistake }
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
