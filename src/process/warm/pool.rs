//! Starts and reuses one program's servers. There is one for each job that needs one.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::trust::{LARGEST_INPUT, RunDigest, Trust, WarmRun};
use crate::process::invocation::{Allowance, End, Invocation, Launch, Variables};
use crate::process::launch::WarmServer;

/// How to start a program's server.
#[derive(Clone)]
pub(crate) struct ServerCommand {
    pub words: Vec<OsString>,
    /// The index of the program's first argument in the command of a cold run.
    pub first_argument: usize,
    /// Whether each run is a fork of the server. If not, the runs share its memory.
    pub forks: bool,
}

pub(crate) struct Pool {
    command: ServerCommand,
    state: Mutex<PoolState>,
    hasher: RandomState,
}

#[derive(Default)]
struct PoolState {
    trust: Trust,
    /// The servers that are not in use, each with the variables that it was started with.
    idle: Vec<(Variables, WarmServer)>,
    busy: usize,
    most_busy: usize,
}

impl Pool {
    pub fn new(command: ServerCommand) -> Pool {
        Pool { command, state: Mutex::default(), hasher: RandomState::new() }
    }

    /// Tries a warm run, whose end must be `trusted`. Gives `None` if the caller has to run it cold.
    pub fn run(
        &self,
        invocation: &Invocation,
        input: &[u8],
        allowance: Allowance,
        trusted: fn(End) -> bool,
        cancelled: &dyn Fn() -> bool,
    ) -> Option<Launch> {
        // Python reads its own variables only when it starts.
        let variables = invocation.environment.iter().cloned();
        let (at_start, per_run): (Variables, Variables) =
            variables.partition(|(name, _)| name.starts_with("PYTHON"));
        let mut state = self.state();
        if !state.trust.allows(input.len(), allowance) {
            return None;
        }
        state.busy += 1;
        state.most_busy = state.most_busy.max(state.busy);
        let index = state.idle.iter().rposition(|(variables, _)| *variables == at_start);
        let reused = index.map(|index| state.idle.remove(index).1);
        drop(state);

        let is_first = reused.is_none();
        let start = || {
            let (words, environment) = (self.command.words.clone(), at_start.clone());
            WarmServer::start(Invocation { words, environment, folder: None }, allowance)
        };
        let ran = reused.map_or_else(start, Ok).and_then(|mut server| {
            let arguments = &invocation.words[self.command.first_argument..];
            let timeout = timeout(allowance.time, is_first);
            Ok((server.run(arguments, &per_run, input, timeout, cancelled)?, server))
        });

        let mut state = self.state();
        state.busy -= 1;
        let jobs = state.most_busy;
        let Ok((Some(launch), server)) = ran else {
            // A server that dies on its first run would do so every time.
            if is_first && ran.is_err() {
                state.trust.lose();
            }
            state.trust.note_wasted(jobs);
            return None;
        };
        let shares_limited_memory = !self.command.forks && allowance.memory.is_some();
        let run = WarmRun {
            digest: self.digest(invocation, input, &launch),
            usage: launch.usage,
            has_trusted_end: trusted(launch.end),
            is_first,
            is_last: server.is_spent,
            server_memory: shares_limited_memory.then(|| server.peak_memory()),
        };
        let ruling = state.trust.rule_on(run, allowance, jobs);
        if ruling.keep_server {
            state.idle.push((at_start, server));
        }
        ruling.use_result.then_some(launch)
    }

    pub fn note_cold(&self, invocation: &Invocation, input: &[u8], launch: &Launch) {
        if launch.end != End::Cancelled && input.len() <= LARGEST_INPUT {
            let digest = self.digest(invocation, input, launch);
            self.state().trust.note_cold(digest, launch.usage.time);
        }
    }

    fn digest(&self, invocation: &Invocation, input: &[u8], launch: &Launch) -> RunDigest {
        RunDigest {
            request: self.hasher.hash_one((&invocation.words, &invocation.environment, input)),
            result: self.hasher.hash_one((launch.end, &launch.stdout)),
        }
    }

    fn state(&self) -> MutexGuard<'_, PoolState> {
        self.state.lock().expect("nothing panics with this lock")
    }
}

/// How long to wait for a warm run before running it cold.
fn timeout(time_limit: Duration, is_first: bool) -> Duration {
    const SHORTEST: Duration = Duration::from_millis(100);
    const LONGEST: Duration = Duration::from_secs(1);
    const SERVER_START: Duration = Duration::from_secs(1);
    let timeout = (time_limit / 4).clamp(SHORTEST, LONGEST);
    if is_first { timeout + SERVER_START } else { timeout }
}
