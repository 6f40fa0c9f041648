//! A process that runs one program again and again, each time from fresh state.
//!
//! Its three standard streams are those of every run. Its last two arguments name a pipe of requests
//! and one of replies, and it ends when the first does. A request is its length in 4 bytes, then
//! words that each end in a zero byte: `A` and an argument, or `V` and NAME=VALUE. A reply is three
//! numbers of 8 bytes: the exit code or -1, whether the server cannot make another run, and the
//! memory used. Numbers are big-endian.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::io::ioctl_fionbio;
use rustix::process::Pid;
use tempfile::TempDir;

use super::input::{PIPE_CAPACITY, WatchedFile};
use super::meter::TICK;
use super::pipes::Pipes;
use super::procfs;
use super::spawn::{has_exited, kill, spawn};
use crate::process::invocation::{Allowance, End, Invocation, Launch, Usage};

/// Stopping a run kills its server, so a cancelled run is given this long to finish.
const GRACE: Duration = Duration::from_millis(250);

pub(crate) struct WarmServer {
    child: Child,
    input: WatchedFile,
    pipes: Pipes,
    /// Both ends stay open, since the server opens its own through them.
    requests: (PipeReader, PipeWriter),
    replies: (PipeReader, PipeWriter),
    folder: TempDir,
    /// Whether it must not be used again.
    pub is_spent: bool,
}

impl WarmServer {
    pub fn start(mut invocation: Invocation, allowance: Allowance) -> io::Result<WarmServer> {
        let (requests, replies, folder) = (io::pipe()?, io::pipe()?, tempfile::tempdir()?);
        ioctl_fionbio(&replies.0, true)?;
        for descriptor in [requests.0.as_raw_fd(), replies.1.as_raw_fd()] {
            invocation.words.push(format!("/proc/{}/fd/{descriptor}", std::process::id()).into());
        }
        invocation.folder = Some(folder.path().into());
        let input = WatchedFile::new(b"")?;
        let (child, pipes) = spawn(&invocation, input.handle()?.into(), allowance)?;
        Ok(WarmServer { child, input, pipes, requests, replies, folder, is_spent: false })
    }

    /// The most that it has had resident, over all its runs.
    pub fn peak_memory(&self) -> u64 {
        procfs::peak_memory(&self.child.id().to_string())
    }

    /// An error means that the server has ended. A run that is cut short, or is ended by a signal,
    /// gives nothing.
    pub fn run(
        &mut self,
        arguments: &[OsString],
        variables: &[(&str, OsString)],
        input: &[u8],
        patience: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Option<Launch>> {
        self.is_spent = true;
        self.input.refill(input)?;
        let (started, mut reply) = (Instant::now(), [[0; 8]; 3]);
        self.requests.1.write_all(&request(arguments, variables)?)?;
        loop {
            self.pipes.wait(Some(self.replies.0.as_fd()), TICK)?;
            let has_replied = self.replies.0.read_exact(reply.as_flattened_mut()).is_ok();
            self.pipes.drain()?;
            let time = started.elapsed();
            let is_overdue = time > patience || time > GRACE && cancelled();
            if self.pipes.is_flooded() || !has_replied && is_overdue {
                return Ok(None);
            } else if has_replied {
                break;
            } else if has_exited(Pid::from_child(&self.child))? {
                return Err(ErrorKind::BrokenPipe.into());
            }
        }
        let [code, is_spent, memory] = reply.map(i64::from_be_bytes);
        let is_clean = code >= 0 && fs::read_dir(&self.folder)?.next().is_none();
        self.is_spent = is_spent != 0 || !is_clean;
        let (stdout, stderr) = self.pipes.take_text();
        let usage =
            Usage { time: started.elapsed(), memory: memory as u64, memory_is_exact: false };
        let (end, took_input) = (End::Exited(code as i32), self.input.was_taken());
        let launch = Launch {
            end,
            stdout,
            stderr,
            took_input,
            left_files: Vec::new(),
            usage,
            is_warm: true,
        };
        Ok(is_clean.then_some(launch))
    }
}

impl Drop for WarmServer {
    fn drop(&mut self) {
        kill(&mut self.child);
        let _ = self.child.wait();
    }
}

fn request(arguments: &[OsString], variables: &[(&str, OsString)]) -> io::Result<Vec<u8>> {
    let arguments = arguments.iter().map(|word| [b"A", word.as_encoded_bytes(), b"\0"].concat());
    let variable = |(name, value): &(&str, OsString)| {
        [b"V", name.as_bytes(), b"=", value.as_encoded_bytes(), b"\0"].concat()
    };
    let words: Vec<u8> = arguments.chain(variables.iter().map(variable)).flatten().collect();
    let request = [&(words.len() as u32).to_be_bytes()[..], &words].concat();
    if request.len() > PIPE_CAPACITY {
        return Err(ErrorKind::ArgumentListTooLong.into());
    }
    Ok(request)
}
