//! A program's two outputs, read without blocking and within bounds.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use bytes::Bytes;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use crate::process::invocation::Allowance;

const STDERR_KEPT: usize = 256 * 1024;
/// No pipe holds more than this. Reading stops there, so that endless output cannot delay a timeout.
const MOST_AT_ONCE: u64 = 1 << 20;

const SHORT_WAIT: Duration = Duration::from_micros(200);

pub(super) struct Pipes {
    stdout: Capture,
    stderr: Capture,
    allowance: Allowance,
}

struct Capture {
    /// This is `None` once the stream has ended.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    /// How many it has had in this run, kept or not.
    total: u64,
}

impl Pipes {
    /// Also gives the program's ends of standard output and standard error.
    pub fn new(allowance: Allowance) -> io::Result<(Pipes, [PipeWriter; 2])> {
        let ((stdout, stdout_end), (stderr, stderr_end)) = (Capture::new()?, Capture::new()?);
        Ok((Pipes { stdout, stderr, allowance }, [stdout_end, stderr_end]))
    }

    /// Waits for output or the program's exit, for at most `patience`.
    pub fn wait(&self, exit_signal: Option<BorrowedFd<'_>>, patience: Duration) -> io::Result<()> {
        let readable = self.outputs().into_iter().chain([exit_signal]).flatten();
        wait_for(readable.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect(), patience)
    }

    /// Standard output and standard error, until they end.
    pub fn outputs(&self) -> [Option<BorrowedFd<'_>>; 2] {
        [&self.stdout, &self.stderr].map(|out| out.pipe.as_ref().map(AsFd::as_fd))
    }

    pub fn drain(&mut self) -> io::Result<()> {
        self.stdout.drain()?;
        self.drain_stderr()
    }

    pub fn drain_stderr(&mut self) -> io::Result<()> {
        self.stderr.drain()?;
        self.stderr.bytes.drain(..self.stderr.bytes.len().saturating_sub(STDERR_KEPT));
        Ok(())
    }

    /// What has come on standard output since the last call.
    pub fn take_new_output(&mut self) -> io::Result<Vec<u8>> {
        self.stdout.drain().map(|()| std::mem::take(&mut self.stdout.bytes))
    }

    pub fn is_flooded(&self) -> bool {
        let Allowance { output, counts_stderr, .. } = self.allowance;
        self.stdout.total + if counts_stderr { self.stderr.total } else { 0 } > output
    }

    pub fn take_text(&mut self) -> (Bytes, String) {
        (self.stdout.total, self.stderr.total) = (0, 0);
        let [stdout, stderr] =
            [&mut self.stdout, &mut self.stderr].map(|out| std::mem::take(&mut out.bytes));
        (stdout.into(), String::from_utf8_lossy(&stderr).into_owned())
    }
}

pub(super) fn wait_for(mut events: Vec<PollFd<'_>>, patience: Duration) -> io::Result<()> {
    // With no descriptor left to wait on, the exit is near, so look again soon.
    let patience = if events.is_empty() { patience.min(SHORT_WAIT) } else { patience };
    match poll(&mut events, Timespec::try_from(patience).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

impl Capture {
    fn new() -> io::Result<(Capture, PipeWriter)> {
        let (ours, theirs) = io::pipe()?;
        ioctl_fionbio(&ours, true)?;
        Ok((Capture { pipe: Some(ours), bytes: Vec::new(), total: 0 }, theirs))
    }

    fn drain(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let before = self.bytes.len();
        let read = pipe.take(MOST_AT_ONCE).read_to_end(&mut self.bytes);
        self.total += (self.bytes.len() - before) as u64;
        match read {
            Ok(taken) if (taken as u64) < MOST_AT_ONCE => self.pipe = None,
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
        Ok(())
    }
}
