//! Catches the panics of a user's functions.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::engine::{Breakdown, Verdict};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<Panic>> = const { Cell::new(None) };
}

pub(crate) struct Panic {
    site: String,
    /// With its site.
    pub message: String,
}

impl Panic {
    /// A subject's panic is a crash.
    pub fn into_breakdown(self) -> Breakdown {
        let Panic { site: crash_kind, message: detail } = self;
        Breakdown { verdict: Verdict::Crash, crash_kind, detail, printed: None }
    }
}

pub(crate) fn guarded<R>(call: impl FnOnce() -> R) -> Result<R, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(hush_guarded_panics);
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    GUARDED.set(outer);
    // One that was passed on from another thread has not been through the hook here.
    result.map_err(|payload| {
        LAST_PANIC.take().unwrap_or_else(|| {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Panic { site: String::new(), message: format!("panicked on another thread:\n{text}") }
        })
    })
}

/// Shrinking a crash panics thousands of times, and a fuzzer's own hook would abort at the first.
fn hush_guarded_panics() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        // A panic that cannot be caught has only this chance to be seen. `can_unwind` is not stable.
        let is_fatal =
            || cfg!(panic = "abort") || format!("{info:?}").contains("can_unwind: false");
        if !GUARDED.get() || is_fatal() {
            return previous(info);
        }
        let site = info.location().map(ToString::to_string).unwrap_or_default();
        LAST_PANIC.set(Some(Panic { site, message: info.to_string() }));
    }));
}
