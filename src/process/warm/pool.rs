//! One program's servers, one for each job that needs one.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::trust::{Outcome, Trust};
use crate::process::invocation::{Allowance, End, Invocation, Launch};
use crate::process::launch::WarmServer;

/// On a larger input, the start is a small part of a run.
const LARGEST_INPUT: usize = 256 << 10;
/// A warm run is given up after a quarter of the time limit, but within these. A server's first
/// has its start on top.
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
const MOST_PATIENCE: Duration = Duration::from_secs(1);
const TO_START: Duration = Duration::from_secs(1);

type Variables = Vec<(&'static str, OsString)>;

/// How a program is served.
#[derive(Clone)]
pub(crate) struct Serving {
    /// The server's command.
    pub words: Vec<OsString>,
    /// Where the arguments start in the program's own.
    pub first_argument: usize,
    /// Whether its runs are forks. If not, they share its memory.
    pub forks: bool,
}

pub(crate) struct Pool {
    serving: Serving,
    state: Mutex<PoolState>,
    hasher: RandomState,
}

#[derive(Default)]
struct PoolState {
    trust: Trust,
    /// Each with the variables that it was started under.
    idle: Vec<(Variables, WarmServer)>,
    busy: usize,
    most_busy: usize,
}

impl Pool {
    pub fn new(serving: Serving) -> Pool {
        Pool { serving, state: Mutex::default(), hasher: RandomState::new() }
    }

    /// A warm run, if one can stand for a cold one. It must end in a way that is `trusted`.
    pub fn run(
        &self,
        invocation: &Invocation,
        input: &[u8],
        allowance: Allowance,
        trusted: fn(End) -> bool,
        cancelled: &dyn Fn() -> bool,
    ) -> Option<Launch> {
        // An interpreter reads its own variables when it starts.
        let (at_start, variables): (Variables, Variables) = invocation
            .environment
            .iter()
            .cloned()
            .partition(|(name, _)| name.starts_with("PYTHON"));
        let idle = self.claim(&at_start, input, allowance)?;
        let is_new = idle.is_none();
        let start = || Invocation {
            words: self.serving.words.clone(),
            folder: None,
            environment: at_start.clone(),
        };
        let ran = idle.map_or_else(|| WarmServer::start(start(), allowance.output), Ok).and_then(
            |mut server| {
                let patience = (allowance.time / 4).clamp(LEAST_PATIENCE, MOST_PATIENCE)
                    + TO_START * u32::from(is_new);
                let arguments = &invocation.words[self.serving.first_argument..];
                Ok((server.run(arguments, &variables, input, patience, cancelled)?, server))
            },
        );

        let mut state = self.state();
        let PoolState { trust, idle, busy, most_busy } = &mut *state;
        *busy -= 1;
        let Ok((Some(mut launch), mut server)) = ran else {
            if is_new && ran.is_err() {
                trust.lose();
            }
            trust.count(false, *most_busy);
            return None;
        };
        trust.note_warm(self.outcome(invocation, input, &launch));
        if is_new {
            launch.usage.time = Duration::ZERO;
        }
        let (is_slow, is_large) = trust.stands_out(launch.usage, allowance);
        // A Java server only reports its heap, but a deep stack counts against the limit too.
        let is_near = |limit| !self.serving.forks && server.peak_memory() > limit / 4 * 3;
        let is_large = is_large || allowance.memory.is_some_and(is_near);
        // A heap that has grown would make every later run look large.
        server.is_spent |= is_large && !is_new;
        // Each server's first run is compared with a cold one.
        let stands = trusted(launch.end) && !is_new && !is_slow && !is_large;
        trust.count(stands && !server.is_spent, *most_busy);
        idle.extend((!server.is_spent).then_some((at_start, server)));
        stands.then_some(launch)
    }

    pub fn note_cold(&self, invocation: &Invocation, input: &[u8], launch: &Launch) {
        if launch.end != End::Cancelled && input.len() <= LARGEST_INPUT {
            self.state()
                .trust
                .note_cold(self.outcome(invocation, input, launch), launch.usage.time);
        }
    }

    /// Nothing if the run must be cold, and otherwise an idle server if there is one.
    fn claim(
        &self,
        at_start: &Variables,
        input: &[u8],
        allowance: Allowance,
    ) -> Option<Option<WarmServer>> {
        let mut state = self.state();
        (input.len() <= LARGEST_INPUT && state.trust.allows(allowance)).then_some(())?;
        state.busy += 1;
        state.most_busy = state.most_busy.max(state.busy);
        let place = state.idle.iter().rposition(|(variables, _)| variables == at_start);
        Some(place.map(|place| state.idle.remove(place).1))
    }

    fn outcome(&self, invocation: &Invocation, input: &[u8], launch: &Launch) -> Outcome {
        let call = self.hasher.hash_one((&invocation.words, &invocation.environment, input));
        (call, self.hasher.hash_one((launch.end, &launch.stdout)))
    }

    fn state(&self) -> MutexGuard<'_, PoolState> {
        self.state.lock().expect("nothing panics with this lock")
    }
}
