//! The few things that isolation and fuzzing ask of the system, and that std does not offer.

#![expect(unsafe_code, reason = "std has none of these calls")]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::{mem, ptr};

/// Enough for libFuzzer to write an artifact, and for a sanitizer to print a trace.
const SPARE_STACK: usize = 1 << 20;

/// For a process that is going to abort hundreds of times over.
pub(crate) fn forgo_core_dumps() {
    // SAFETY: The pointer is to a live `rlimit`.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
}

/// From now on, standard input is empty.
pub(crate) fn detach_stdin() {
    if let Ok(empty) = File::open("/dev/null") {
        // SAFETY: Both descriptors are open, and standard input stays so.
        unsafe { libc::dup2(empty.as_raw_fd(), libc::STDIN_FILENO) };
    }
}

/// Ends the process that leads a group, and all that it has started.
pub(crate) fn kill_group(leader: u32) {
    // SAFETY: It takes no pointer.
    unsafe { libc::killpg(leader.cast_signed(), libc::SIGKILL) };
}

/// Lets libFuzzer save the input that overflows this thread's stack. Its handler would run on that same
/// stack, unless a sanitizer has given it another. It keeps the flags of the action that it replaces.
pub(crate) fn give_signals_a_spare_stack() {
    // SAFETY: All zeros is a valid `sigaction` and `stack_t`, every pointer is null or to a live one, and
    // the stack is never freed.
    unsafe {
        let (mut action, mut stack): (libc::sigaction, libc::stack_t) = mem::zeroed();
        libc::sigaction(libc::SIGSEGV, ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_DFL {
            (stack.ss_sp, stack.ss_size) =
                (vec![0_u8; SPARE_STACK].leak().as_mut_ptr().cast(), SPARE_STACK);
            action.sa_flags |= libc::SA_ONSTACK;
            libc::sigaltstack(&stack, ptr::null_mut());
            libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
        }
    }
}
