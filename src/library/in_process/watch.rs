//! Names the case on which a function hangs or takes the process down, since no verdict will come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{fmt, process, thread};

use super::fatal::{self, CALLER};
use super::{Panic, guarded, signals};
use crate::{Error, text};

const POLL: Duration = Duration::from_millis(25);
/// A call that takes this long is named, and left to run.
const SUSPICIOUS: Duration = Duration::from_secs(5);
/// So many lists of calls that jobs rarely wait for each other.
const SHARDS: usize = 64;
/// What a test binary exits with when a test fails.
const FAILED: i32 = 101;

/// Whose code a call runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Callee {
    Subject,
    Reference,
    Filter,
    Comparison,
    Input,
}

impl fmt::Display for Callee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Callee::Subject => "the subject",
            Callee::Reference => "the reference",
            Callee::Filter => "the predicate of `only`",
            Callee::Comparison => "the comparison of the answers",
            Callee::Input => "the input's `Arbitrary` or `Debug`",
        })
    }
}

struct Call<C> {
    caller: u64,
    callee: Callee,
    case: C,
    /// Counted in polls, so that a stop in a debugger is no hang.
    age: Duration,
}

/// The calls that are under way in one check.
pub(crate) struct Watch<C> {
    seed: u64,
    /// The failure that is being shrunk, in words. It must not go down with the process.
    pub(super) finding: OnceLock<String>,
    calls: [Mutex<Vec<Call<C>>>; SHARDS],
}

/// Makes a call whose panic is a fault of the set-up, under `watch` if there is one.
pub(crate) fn answer_of<C: Clone + Send, R>(
    callee: Callee,
    watch: Option<&Watch<C>>,
    case: &C,
    show: impl FnOnce() -> String,
    call: impl FnOnce() -> R,
) -> Result<R, Error> {
    Watch::call(watch, callee, case, call).map_err(|Panic { message, .. }| {
        let seed = watch.map(|watch| format!(" (seed {})", watch.seed)).unwrap_or_default();
        let advice = if callee == Callee::Reference {
            "\nMend it, or leave such cases out with `only`"
        } else {
            ""
        };
        let (case, message) =
            (text::inert(&text::excerpt(show().trim_end())), text::inert(&message));
        Error::new(format!("{callee} panicked on this case{seed}:\n\n{case}\n\n{message}{advice}"))
    })
}

impl<C: Clone + Send> Watch<C> {
    pub fn new(seed: u64) -> Self {
        Watch { seed, finding: OnceLock::new(), calls: [const { Mutex::new(Vec::new()) }; SHARDS] }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Makes a call on `case`, and catches its panic. A fuzzer has its own watch, and passes none.
    pub fn call<R>(
        watch: Option<&Self>,
        callee: Callee,
        case: &C,
        call: impl FnOnce() -> R,
    ) -> Result<R, Panic> {
        static THREADS: AtomicU64 = AtomicU64::new(1);
        thread_local!(static THREAD: u64 = THREADS.fetch_add(1, Relaxed));

        let Some(watch) = watch else { return guarded(call) };
        let caller = THREAD.with(|thread| *thread);
        let shard = &watch.calls[caller as usize % SHARDS];
        let entry = Call { caller, callee, case: case.clone(), age: Duration::ZERO };
        locked(shard).push(entry);
        let outer = CALLER.replace(caller);
        let result = guarded(call);
        CALLER.set(outer);
        locked(shard).retain(|call| call.caller != caller);
        result
    }

    /// Keeps watch while `work` runs. A call that outlasts `timeout` ends the process.
    pub fn during<R>(
        &self,
        timeout: Option<Duration>,
        show: &(dyn Fn(&C) -> String + Sync),
        work: impl FnOnce() -> R,
    ) -> R {
        signals::install();
        let (running, ended) = mpsc::channel::<()>();
        let keep_watch = move || {
            let mut has_warned = false;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                for shard in &self.calls {
                    for call in locked(shard).iter_mut() {
                        self.look_at(call, timeout, &mut has_warned, show);
                    }
                }
            }
        };
        thread::scope(|scope| {
            let _running = running;
            // Without a watch, the check is still right.
            let _ = thread::Builder::new().spawn_scoped(scope, keep_watch);
            work()
        })
    }

    fn look_at(
        &self,
        call: &mut Call<C>,
        timeout: Option<Duration>,
        has_warned: &mut bool,
        show: &dyn Fn(&C) -> String,
    ) {
        call.age += POLL;
        let tell = |what: &str, advice: &str| {
            let (Call { callee, case, .. }, seed) = (&*call, self.seed);
            // Whole, since it is saved nowhere.
            let case = show(case);
            let earlier = self
                .finding
                .get()
                .map(|finding| format!("\nThat came while shrinking {finding}\n"));
            let message = text::inert(&format!(
                "\ntwinsolve: {callee} {what} on this case (seed {seed}):\n\n{}\n{}\n{advice}",
                case.trim_end(),
                earlier.unwrap_or_default(),
            ));
            let _ = fatal::tell(&message);
        };
        if let Some((_, signal)) = fatal::dying().filter(|(caller, _)| *caller == call.caller) {
            tell(signals::meaning(signal), "");
            fatal::release();
        } else if let Some(timeout) = timeout.filter(|&timeout| call.age > timeout) {
            let advice = "A function cannot be stopped, so the process ends here. If it is only \
                          slow, raise `timeout`, or leave such cases out with `only`.\n";
            tell(&format!("gave no answer in {timeout:?}"), advice);
            process::exit(FAILED);
        } else if call.age >= SUSPICIOUS && !*has_warned {
            *has_warned = true;
            tell(&format!("is still running after {SUSPICIOUS:?}"), "");
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
