use std::cell::Cell;

use super::Cancelled;

/// How the runs for one case are to be made.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Attempt<'a> {
    pub cancelled: Cancelled<'a>,
    /// Becomes true when the time is up. That ends a helper's run, but a subject's is seen through.
    pub overdue: Cancelled<'a>,
    /// Whether the caller confirms a failure later. Then a program may be timed out before its limit,
    /// and a warm failure is not run again.
    pub is_provisional: bool,
    /// Whether a program may skip its start, at a small risk of another result.
    pub may_be_warm: bool,
    was_warm: Option<&'a Cell<bool>>,
}

impl<'a> Attempt<'a> {
    /// Cold runs to the full limit, that nothing cancels.
    pub const WHOLE: Attempt<'static> = Attempt::cold(&|| false);

    pub const fn cold(cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt {
            cancelled,
            overdue: &|| false,
            is_provisional: false,
            may_be_warm: false,
            was_warm: None,
        }
    }

    pub fn warm(cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt { may_be_warm: true, ..Attempt::cold(cancelled) }
    }

    /// Says that a result came from a warm run, if it did.
    #[cfg(feature = "cli")]
    pub fn note(self, is_warm: bool) {
        self.was_warm.filter(|_| is_warm).inspect(|flag| flag.set(true));
    }

    pub(super) fn noting(self, was_warm: &'a Cell<bool>) -> Attempt<'a> {
        Attempt { was_warm: Some(was_warm), ..self }
    }

    pub(super) fn provisional(self, is_provisional: bool) -> Attempt<'a> {
        Attempt { is_provisional, ..self }
    }

    pub(super) fn cooled(self) -> Attempt<'a> {
        Attempt { may_be_warm: false, ..self }
    }

    pub(super) fn due(self, overdue: Cancelled<'a>) -> Attempt<'a> {
        Attempt { overdue, ..self }
    }

    pub fn is_over(self) -> bool {
        (self.cancelled)() || (self.overdue)()
    }

    pub fn until(self, cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt { cancelled, ..self }
    }
}
