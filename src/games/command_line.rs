use super::{Drawing, Notation, Solvers};
use crate::process::Judge;

/// A built-in problem, as the command line needs it.
pub(crate) trait Game: Solvers + Notation + Drawing {
    fn judge(&self) -> Judge;

    /// [`Problem::size`](crate::Problem::size) in words.
    fn size_in_words(&self, case: &Self::Case) -> String;
}
