//! One child, as its parent sees it.

use std::env;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use jzon::JsonValue;

use super::message::{CHILD_OF, Word};
use crate::engine::Cancelled;
use crate::library::in_process::{locked, meaning_of_signal, system};
use crate::text;

const POLL: Duration = Duration::from_millis(10);
/// How many bytes of a child's standard error are kept.
const LAST_WORDS: usize = 1000;
/// A child answers at least this many cases, and lives this many times as long as it took to start.
const LEAST_CASES: u32 = 200;
const LEAST_LIFE: u32 = 3;

pub(super) struct Process {
    child: Child,
    socket: BufReader<UnixStream>,
    /// The end of what it has written to standard error, since it was last told something.
    printed: Arc<Mutex<Vec<u8>>>,
    listener: JoinHandle<()>,
    started: Instant,
    time_to_start: Duration,
    messages: u32,
}

/// Why a child gave no word.
pub(super) enum Silence {
    Cancelled,
    TimedOut,
    /// How it ended, such as "aborted", and what it had printed.
    Ended(String, String),
}

impl Process {
    /// Starts this program again. A test harness names a test's thread after the test, and any other
    /// program is on its main thread.
    pub fn start(thread: &str) -> io::Result<Process> {
        let started = Instant::now();
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL))?;
        let mut command = Command::new(env::current_exe()?);
        match thread {
            "main" => command.args(env::args_os().skip(1)),
            test => command.args(["--exact", test, "--include-ignored", "--nocapture"]),
        };
        // The test may have left the folder that Cargo started it in.
        if let Some(package) = env::var_os("CARGO_MANIFEST_DIR").filter(|_| thread != "main") {
            command.current_dir(package);
        }
        // A backtrace for each abort would take longer than all the rest.
        command.env(CHILD_OF, format!("{} {thread}", process::id())).env("RUST_BACKTRACE", "0");
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.process_group(0).spawn()?;

        let printed = Arc::new(Mutex::new(Vec::new()));
        let (mut stderr, kept) = (child.stderr.take().expect("it was piped"), printed.clone());
        let listener = thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(len @ 1..) = stderr.read(&mut buffer) {
                let mut kept = locked(&kept);
                kept.extend_from_slice(&buffer[..len]);
                let excess = kept.len().saturating_sub(LAST_WORDS);
                kept.drain(..excess);
            }
        });
        Ok(Process {
            child,
            socket: BufReader::new(ours),
            printed,
            listener,
            started,
            time_to_start: Duration::ZERO,
            messages: 0,
        })
    }

    pub fn note_that_it_is_ready(&mut self) {
        self.time_to_start = self.started.elapsed();
    }

    /// A test may set up other twins each time that it runs, as it does in a loop over a `HashMap`. With
    /// one child, a wrong twin could then go unchecked. So the cases are spread over many.
    pub fn has_had_its_turn(&self) -> bool {
        self.messages > LEAST_CASES && self.started.elapsed() > LEAST_LIFE * self.time_to_start
    }

    /// If the child has ended, that shows when it is next heard.
    pub fn tell(&mut self, json: &JsonValue) {
        self.messages += 1;
        locked(&self.printed).clear();
        _ = self.socket.get_ref().write_all(format!("{json}\n").as_bytes());
    }

    /// Time is counted in polls, so that a stop of the whole job is no hang.
    pub fn hear(&mut self, limit: Duration, cancelled: Cancelled<'_>) -> Result<Word, Silence> {
        let (mut line, mut waited) = (Vec::new(), Duration::ZERO);
        loop {
            match self.socket.read_until(b'\n', &mut line) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    waited += POLL
                }
                _ if line.ends_with(b"\n") => {
                    let word = jzon::parse(&String::from_utf8_lossy(&line))
                        .ok()
                        .as_ref()
                        .and_then(Word::from_json);
                    return Ok(word.unwrap_or(Word::Fault("a child's reply cannot be read".into())));
                }
                // It has closed the socket, and is about to end.
                _ => {
                    thread::sleep(POLL / 20);
                    waited += POLL / 20;
                }
            }
            if let Ok(Some(status)) = self.child.try_wait() {
                return Err(self.ended(status));
            }
            if cancelled() {
                return Err(Silence::Cancelled);
            } else if waited > limit {
                return Err(Silence::TimedOut);
            }
        }
    }

    fn ended(&self, status: ExitStatus) -> Silence {
        // A grandchild may hold the pipe open, so this wait has an end.
        (0..200)
            .take_while(|_| !self.listener.is_finished())
            .for_each(|_| thread::sleep(POLL / 20));
        let printed = text::lossy(&locked(&self.printed));
        let how = match (status.signal(), status.code()) {
            // Rust aborts after it has said so.
            (Some(_), _) if printed.contains("has overflowed its stack") => {
                return Silence::Ended("overflowed its stack".into(), String::new());
            }
            (Some(signal), _) => match meaning_of_signal(signal as u8) {
                "" => format!("was ended by signal {signal}"),
                meaning => meaning.into(),
            },
            (_, code) => format!("ended the process with exit code {}", code.unwrap_or_default()),
        };
        Silence::Ended(how, printed)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        system::kill_group(self.child.id());
        _ = self.child.wait();
    }
}
