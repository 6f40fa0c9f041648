//! Launches a program that may hang, crash, flood its output or leave children behind.
//!
//! One thread waits on the pipes and the process together, so no program can block it, and output is
//! bounded.

mod input;
mod meter;
mod pipes;
mod procfs;
mod server;
mod spawn;

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;

use rustix::process::Pid;
use wait4::Wait4;

use super::invocation::{Allowance, End, Invocation, Launch};
pub(crate) use input::WatchedFile;
use meter::Meter;
use pipes::Pipes;
pub(super) use server::WarmServer;
use spawn::{has_exited, kill, spawn};

pub(super) fn launch(
    invocation: &Invocation,
    input: &[u8],
    allowance: Allowance,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Launch> {
    let mut input = WatchedFile::new(input)?;
    let (mut child, mut pipes) = spawn(invocation, &input, allowance)?;
    let mut meter = Meter::start(child.id());
    let cut_short = watch(Pid::from_child(&child), &mut pipes, &mut meter, allowance, cancelled);
    kill(&mut child);
    let reaped = child.wait4()?;
    let usage = meter.finish(&reaped.rusage, matches!(cut_short, Ok(Some(End::OutOfMemory))));
    pipes.drain()?;

    let is_over = |limit| usage.memory_is_exact && usage.memory > limit;
    let end = match (cut_short?, reaped.status.code()) {
        (Some(end), _) => end,
        _ if pipes.is_flooded() => End::Flooded,
        _ if allowance.memory.is_some_and(is_over) => End::OutOfMemory,
        (_, Some(code)) => End::Exited(code),
        (_, None) => End::Signalled(reaped.status.signal().unwrap_or(0)),
    };
    let (stdout, stderr) = pipes.take_text();
    Ok(Launch {
        end,
        stdout,
        stderr,
        took_input: input.was_taken(),
        left_files: Vec::new(),
        usage,
        is_warm: false,
    })
}

/// Reads the pipes until the program exits, which gives `None`, or until it has to be ended.
fn watch(
    pid: Pid,
    pipes: &mut Pipes,
    meter: &mut Meter,
    allowance: Allowance,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Option<End>> {
    let exit_signal = exit_signal(pid);
    loop {
        pipes.wait(exit_signal.as_ref().map(OwnedFd::as_fd), meter::TICK)?;
        pipes.drain()?;
        if has_exited(pid)? {
            return Ok(None);
        }
        meter.sample_if_due();
        if cancelled() {
            return Ok(Some(End::Cancelled));
        } else if pipes.is_flooded() {
            return Ok(Some(End::Flooded));
        } else if allowance.memory.is_some_and(|limit| meter.peak_memory() > limit) {
            return Ok(Some(End::OutOfMemory));
        } else if meter.time() > allowance.time {
            return Ok(Some(End::OutOfTime));
        }
    }
}

/// A descriptor that becomes readable when the process exits, where the system has them.
fn exit_signal(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}
