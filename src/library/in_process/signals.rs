//! Catches the signals that end a process, and then passes each on to whoever had it before.

#![expect(unsafe_code, reason = "std has no signal handlers, and signal-hook refuses SIGSEGV")]

use std::sync::OnceLock;
use std::{mem, process, ptr};

use libc::c_int;

use super::fatal::{CALLER, FAILED, hold_up};

const SIGNALS: [(c_int, &str); 5] = [
    (libc::SIGABRT, "aborted"),
    (libc::SIGSEGV, "overflowed its stack or used a bad address (SIGSEGV)"),
    (libc::SIGBUS, "overflowed its stack or used a bad address (SIGBUS)"),
    (libc::SIGILL, "ran an illegal instruction (SIGILL)"),
    (libc::SIGFPE, "made an arithmetic fault (SIGFPE)"),
];

static INSTALLED_IN: OnceLock<u32> = OnceLock::new();
static PREVIOUS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

/// Stands for a call of `exit`, which is no signal.
const EXIT: u8 = u8::MAX;

pub(crate) fn meaning(signal: u8) -> &'static str {
    if signal == EXIT {
        return "called `exit`";
    }
    SIGNALS.iter().find(|(number, _)| *number == c_int::from(signal)).map_or("", |(_, name)| name)
}

pub(super) fn install() {
    let replace = |(signal, _)| {
        // SAFETY: All zeros is a valid `sigaction`, and both pointers are to live ones. The handler
        // touches only atomics and a plain thread-local, and makes only calls that POSIX allows there.
        unsafe {
            let (mut ours, mut previous): (libc::sigaction, libc::sigaction) = mem::zeroed();
            ours.sa_sigaction = handle as extern "C" fn(c_int) as libc::sighandler_t;
            // After an overflow there is only the spare stack, which std gives every thread.
            ours.sa_flags = libc::SA_ONSTACK;
            libc::sigaction(signal, &ours, &mut previous);
            previous
        }
    };
    PREVIOUS.get_or_init(|| {
        INSTALLED_IN.get_or_init(process::id);
        // SAFETY: The function lives as long as the process.
        unsafe { libc::atexit(handle_an_exit) };
        SIGNALS.map(replace)
    });
}

/// With code 0, an exit from a watched call would pass for the success of every test.
extern "C" fn handle_an_exit() {
    // A process that the call has forked may exit as it likes.
    if CALLER.get() != 0 && INSTALLED_IN.get() == Some(&process::id()) {
        hold_up(EXIT);
        // SAFETY: It takes no pointer, and unlike `exit` it may be called here.
        unsafe { libc::_exit(FAILED) };
    }
}

extern "C" fn handle(signal: c_int) {
    hold_up(signal as u8);
    // From here on, all goes as it would have without us.
    let Some(previous) = PREVIOUS.get() else { return };
    for ((signal, _), action) in SIGNALS.iter().zip(previous) {
        // SAFETY: The system gave this action for this signal.
        unsafe { libc::sigaction(*signal, action, ptr::null_mut()) };
    }
    // A fault comes again by itself, with the address that std needs to tell an overflow.
    if signal != libc::SIGSEGV && signal != libc::SIGBUS {
        // SAFETY: It takes no pointer, and is allowed in a handler.
        unsafe { libc::raise(signal) };
    }
}
