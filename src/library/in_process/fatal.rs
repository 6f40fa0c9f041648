//! Holds up a thread that is about to take the process down, until another has said why.
//!
//! That thread may be on a tiny stack and inside `malloc`, so it only sets a flag and sleeps.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

/// What a test binary exits with when a test fails.
pub(super) const FAILED: i32 = 101;
/// The teller may be stuck on a lock that the dying thread holds, so the wait has an end.
const MOST_NAPS: usize = 500;
const NAP: Duration = Duration::from_millis(10);

thread_local! {
    /// This thread's number while it is in a watched call, and else 0.
    pub(super) static CALLER: Cell<u64> = const { Cell::new(0) };
}

/// The first caller that got a fatal signal, above the signal's number in the lowest byte.
static DYING: AtomicU64 = AtomicU64::new(0);
static IS_TOLD: AtomicBool = AtomicBool::new(false);

/// Waits for [`release`], if this thread is in a watched call.
#[cfg_attr(not(unix), expect(dead_code))]
pub(super) fn hold_up(signal: u8) {
    if let caller @ 1.. = CALLER.get() {
        let _ = DYING.compare_exchange(0, caller << 8 | u64::from(signal), SeqCst, SeqCst);
        (0..MOST_NAPS).take_while(|_| !IS_TOLD.load(SeqCst)).for_each(|_| thread::sleep(NAP));
    }
}

/// Who is being held up, and by which signal.
pub(super) fn dying() -> Option<(u64, u8)> {
    let dying = Some(DYING.load(SeqCst)).filter(|&signal| signal != 0 && !IS_TOLD.load(SeqCst))?;
    Some((dying >> 8, dying as u8))
}

pub(super) fn release() {
    IS_TOLD.store(true, SeqCst);
}

/// Writes to standard error itself. A test harness would hold back an `eprint!` until the test ends, and
/// takes the lock for good before it aborts.
pub(crate) fn tell(message: &str) -> io::Result<()> {
    #[cfg(unix)]
    let mut stderr =
        std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned()?);
    #[cfg(not(unix))]
    let mut stderr = io::stderr();
    stderr.write_all(message.as_bytes())
}
