//! One process, from its start until it is reaped.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use rustix::process::Pid;
use wait4::Wait4;

use super::meter::Meter;
use super::pipes::Pipes;
use super::spawn::{has_exited, kill, spawn};
use crate::process::invocation::{Allowance, End, Invocation, Launch};

/// Dropping it ends the process and its group.
pub(super) struct Running {
    pub pipes: Pipes,
    pub meter: Meter,
    allowance: Allowance,
    pid: Pid,
    /// It is taken when the process is reaped.
    child: Option<Child>,
    exit_signal: Option<OwnedFd>,
}

impl Running {
    pub fn start(
        invocation: &Invocation,
        stdin: Stdio,
        allowance: Allowance,
    ) -> io::Result<Running> {
        let (child, pipes) = spawn(invocation, stdin, allowance)?;
        let (pid, meter) = (Pid::from_child(&child), Meter::start(child.id()));
        Ok(Running {
            pipes,
            meter,
            allowance,
            pid,
            child: Some(child),
            exit_signal: exit_signal(pid),
        })
    }

    pub fn id(&self) -> u32 {
        self.pid.as_raw_nonzero().get().unsigned_abs()
    }

    /// A descriptor that becomes readable when the process exits, where the system has them.
    pub fn exit_signal(&self) -> Option<BorrowedFd<'_>> {
        self.exit_signal.as_ref().map(OwnedFd::as_fd)
    }

    pub fn has_exited(&self) -> io::Result<bool> {
        has_exited(self.pid)
    }

    /// The limit that it has gone over, if any.
    pub fn excess(&self) -> Option<End> {
        if self.pipes.is_flooded() {
            Some(End::Flooded)
        } else if self.allowance.memory.is_some_and(|limit| self.meter.peak_memory() > limit) {
            Some(End::OutOfMemory)
        } else {
            (self.meter.time() > self.allowance.time).then_some(End::OutOfTime)
        }
    }

    /// Ends and reaps it. `cut_short` is why, if it has not exited.
    pub fn finish(&mut self, cut_short: Option<End>) -> io::Result<Launch> {
        let mut child = self.child.take().expect("a process is finished once");
        kill(&mut child);
        let reaped = child.wait4()?;
        let usage = self.meter.finish(&reaped.rusage, cut_short == Some(End::OutOfMemory));
        self.pipes.drain()?;

        let is_over = |limit| usage.memory_is_exact && usage.memory > limit;
        let end = match (cut_short, reaped.status.code()) {
            (Some(end), _) => end,
            _ if self.pipes.is_flooded() => End::Flooded,
            _ if self.allowance.memory.is_some_and(is_over) => End::OutOfMemory,
            (_, Some(code)) => End::Exited(code),
            (_, None) => End::Signalled(reaped.status.signal().unwrap_or(0)),
        };
        let (stdout, stderr) = self.pipes.take_text();
        Ok(Launch {
            end,
            stdout,
            stderr,
            took_input: true,
            left_files: Vec::new(),
            usage,
            is_warm: false,
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            kill(child);
            let _ = child.wait();
        }
    }
}

fn exit_signal(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}
