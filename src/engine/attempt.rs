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
    /// and an inexact failure is not run again.
    pub is_provisional: bool,
    /// Whether a run may take a shortcut, at a small risk of another result.
    pub may_be_inexact: bool,
    was_inexact: Option<&'a Cell<bool>>,
}

impl<'a> Attempt<'a> {
    /// Exact runs to the full limit, that nothing cancels.
    pub const FULL: Attempt<'static> = Attempt::exact(&|| false);

    pub const fn exact(cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt {
            cancelled,
            overdue: &|| false,
            is_provisional: false,
            may_be_inexact: false,
            was_inexact: None,
        }
    }

    pub fn quick(cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt { may_be_inexact: true, ..Attempt::exact(cancelled) }
    }

    /// Whoever makes a run says here whether it took a shortcut.
    #[cfg(feature = "cli")]
    pub fn note_inexact(self, is_inexact: bool) {
        if let Some(flag) = self.was_inexact.filter(|_| is_inexact) {
            flag.set(true);
        }
    }

    pub(super) fn noting(self, was_inexact: &'a Cell<bool>) -> Attempt<'a> {
        Attempt { was_inexact: Some(was_inexact), ..self }
    }

    pub(super) fn provisional(self, is_provisional: bool) -> Attempt<'a> {
        Attempt { is_provisional, ..self }
    }

    pub fn made_exact(self) -> Attempt<'a> {
        Attempt { may_be_inexact: false, ..self }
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
