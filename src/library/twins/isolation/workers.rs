//! The parent's side: a child for each job, and a new one for each that ends or hangs.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use bytes::Bytes;
use jzon::{JsonValue, array};

use super::message::{Word, case_to_json};
use super::process::{Process, Silence};
use super::{child, past};
use crate::engine::{Attempt, Breakdown, Halt};
use crate::library::in_process::locked;
use crate::library::in_process::{Callee, LEFT_OUT};
use crate::library::twins::case::Case;
use crate::library::twins::outcome::FastReply;
use crate::library::twins::target::Children;
use crate::{Error, Verdict, text};

/// How long a child may take to come to the check.
const MOST_TIME_TO_START: Duration = Duration::from_secs(120);
/// While shrinking, a call counts as a hang after this many times the longest that has returned.
const PATIENCE: u32 = 10;
const LEAST_LIMIT: Duration = Duration::from_millis(50);
/// No busy machine holds a call up for this long, so such a hang need not come twice.
const CONCLUSIVE: Duration = Duration::from_secs(5);

struct Workers {
    thread: String,
    /// What a new child is told first.
    briefing: JsonValue,
    timeout: Duration,
    seed: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    idle: Vec<Process>,
    /// For each job, the child that has given the slow twin's answer and is working on the fast one's.
    busy: HashMap<ThreadId, Process>,
    longest_call: Duration,
    /// How long each case has hung in all, at the full limit.
    hangs: HashMap<(Bytes, Option<usize>), Duration>,
}

/// The children for the check that this thread makes at `site`.
pub(in crate::library::twins) fn children(
    site: &str,
    timeout: Duration,
    seed: u64,
) -> Result<Box<dyn Children>, Error> {
    let thread =
        thread::current().name().map(str::to_owned).filter(|_| child::serving_thread().is_none());
    let thread = thread.ok_or_else(|| {
        Error::new("`isolate` starts the test again, so the check must be made on the test's own thread, or on the main one")
    })?;
    let briefing = array![past::all(), site];
    Ok(Box::new(Workers { thread, briefing, timeout, seed, state: Mutex::default() }))
}

impl Children for Workers {
    fn slow(&self, case: &Case, attempt: Attempt<'_>) -> Result<String, Halt> {
        // A failure is confirmed in new children, so that it does not rest on the state of one.
        let idle = locked(&self.state)
            .idle
            .pop()
            .filter(|it| attempt.may_be_inexact && !it.has_had_its_turn());
        let mut process = idle.map_or_else(|| self.start(attempt), Ok)?;
        process.tell(&case_to_json(case));
        let what = match self.hear(&mut process, attempt) {
            Ok(Word::Answer(text, _)) => {
                locked(&self.state).busy.insert(thread::current().id(), process);
                return Ok(text);
            }
            Ok(word) => return Err(self.halt(word, process)),
            Err(Silence::Cancelled) => return Err(Halt::Cancelled),
            Err(Silence::TimedOut) => format!("gave no answer in {:?}", self.timeout),
            Err(Silence::Ended(how, _)) => how,
        };
        let case = text::inert(&text::excerpt(&case.text));
        Err(Halt::Fault(Error::new(format!(
            "{} {what} on this case (seed {}):\n\n{case}\n\nMend it, or leave such cases out with `only`",
            Callee::Reference,
            self.seed,
        ))))
    }

    fn fast(&self, case: &Case, attempt: Attempt<'_>) -> Result<FastReply, Halt> {
        let take_busy = || locked(&self.state).busy.remove(&thread::current().id());
        let (process, key) = (take_busy(), (case.bytes.clone(), case.example));
        let broke = |verdict, crash_kind, detail| {
            Err(Breakdown { verdict, crash_kind, detail, printed: None })
        };
        let hang = || {
            broke(
                Verdict::Timeout,
                String::new(),
                format!("it gave no answer in {:?}", self.timeout),
            )
        };
        if locked(&self.state)
            .hangs
            .get(&key)
            .is_some_and(|&hung| hung >= CONCLUSIVE.min(2 * self.timeout))
        {
            return Ok(hang());
        }
        let mut process = match process {
            Some(process) => process,
            // A timeout is run again.
            None => self.slow(case, attempt).map(|_| take_busy().expect("it has just begun"))?,
        };
        let reply = match self.hear(&mut process, attempt) {
            Ok(Word::Answer(text, is_accepted)) => Ok((text, is_accepted)),
            Ok(Word::Panic(site, message)) => broke(Verdict::Crash, site, message),
            Ok(word) => return Err(self.halt(word, process)),
            Err(Silence::Cancelled) => return Err(Halt::Cancelled),
            Err(Silence::Ended(how, printed)) => {
                return Ok(broke(Verdict::Crash, how.clone(), format!("it {how}\n{printed}")));
            }
            Err(Silence::TimedOut) => {
                if !attempt.is_provisional {
                    *locked(&self.state).hangs.entry(key).or_default() += self.timeout;
                }
                return Ok(hang());
            }
        };
        locked(&self.state).idle.push(process);
        Ok(reply)
    }
}

impl Workers {
    fn hear(&self, process: &mut Process, attempt: Attempt<'_>) -> Result<Word, Silence> {
        let early = (PATIENCE * locked(&self.state).longest_call).max(LEAST_LIMIT);
        let limit = if attempt.is_provisional { early.min(self.timeout) } else { self.timeout };
        let started = Instant::now();
        let word = process.hear(limit, attempt.cancelled)?;
        let longest = &mut locked(&self.state).longest_call;
        *longest = started.elapsed().max(*longest);
        Ok(word)
    }

    /// What a word that is no answer comes to. The child is free again.
    fn halt(&self, word: Word, process: Process) -> Halt {
        locked(&self.state).idle.push(process);
        match word {
            Word::Fault(message) => Error::new(format!("{message} (seed {})", self.seed)).into(),
            _ => Halt::Skipped(LEFT_OUT),
        }
    }

    fn start(&self, attempt: Attempt<'_>) -> Result<Process, Halt> {
        let fault = |cause: String| {
            Halt::Fault(Error::new(format!(
                "`isolate` runs `{}` again in a child process, which must come to the same check. But it {cause}",
                text::inert(&self.thread),
            )))
        };
        let mut process = Process::start(&self.thread)
            .map_err(|error| fault(format!("did not start: {error}")))?;
        let wait = |process: &mut Process| {
            process.hear(MOST_TIME_TO_START, attempt.cancelled).map_err(|silence| match silence {
                Silence::Cancelled => Halt::Cancelled,
                Silence::TimedOut => fault(format!("had not after {MOST_TIME_TO_START:?}")),
                Silence::Ended(how, printed) => {
                    fault(text::inert(format!("{how}\n{printed}").trim_end()))
                }
            })
        };
        // It speaks at its first check, and again at this one.
        wait(&mut process)?;
        process.tell(&self.briefing);
        wait(&mut process)?;
        process.note_that_it_is_ready();
        Ok(process)
    }
}
