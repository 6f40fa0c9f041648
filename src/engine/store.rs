//! How a problem keeps its cases in a corpus.

use std::path::{Path, PathBuf};

use super::corpus::Context;
use super::{Cancelled, Halt, Listed, Oracle};
use crate::Error;

/// Loads the cases that are not generated, and says what to save with a failure.
pub(crate) trait Store: Oracle {
    /// A listed case before its turn comes, so that they need not all be in memory.
    type Stored: Sync;

    /// The cases to run before any generated one: those under `corpus`, and the problem's own.
    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Self::Stored>>, Error>;

    /// The cases that the problem's statement shows.
    #[cfg(feature = "cli")]
    fn samples(&self) -> Vec<Listed<Self::Stored>> {
        Vec::new()
    }

    fn open(&self, stored: &Self::Stored, cancelled: Cancelled<'_>) -> Result<Self::Case, Halt>;

    /// Where this problem's cases are in a corpus.
    fn folder_in(&self, corpus: &Path) -> PathBuf {
        corpus.to_owned()
    }

    /// Whether a file of this content loads as `case`.
    fn loads_as(&self, content: &[u8], case: &Self::Case) -> bool;

    /// Why this case cannot be saved, if there is a reason besides that.
    fn objection_to_saving(&self, _case: &Self::Case) -> Option<&'static str> {
        None
    }

    /// Whether there is an answer to save. A crash is a failure even where the reference gave none.
    fn is_known(&self, _answer: &Self::Answer) -> bool {
        true
    }

    /// Text to save beside an input that people cannot read.
    fn caption(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    /// What to record of the problem, beside a failure on this case.
    fn context(&self, _case: &Self::Case) -> Option<Context> {
        None
    }
}
