//! Names and saves the case on which a function hangs or takes the process down, since no verdict will come.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{fmt, mem, process, thread};

use super::fatal::{self, CALLER, FAILED};
use super::{Panic, environment, guarded, signals};
use crate::{Error, Verdict, text};

const POLL: Duration = Duration::from_millis(25);
/// A call that takes this long is named, and left to run.
const SUSPICIOUS: Duration = Duration::from_secs(5);
/// So many lists of calls that jobs rarely wait for each other.
const SHARDS: usize = 64;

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

#[derive(Clone)]
struct Call<C> {
    caller: u64,
    callee: Callee,
    case: C,
    /// Counted in polls, so that a stop in a debugger is no hang.
    age: Duration,
}

/// Gives nothing if there is no corpus.
type Save<'a, C> = &'a (dyn Fn(&C, Verdict) -> Option<Result<PathBuf, Error>> + Sync);

/// What to do about a call that does not return.
pub(super) struct Orders<'a, C> {
    /// A call that outlasts this ends the process.
    pub timeout: Option<Duration>,
    pub show: &'a (dyn Fn(&C) -> String + Sync),
    pub save: Save<'a, C>,
    /// What else the user could do, when it is the subject that ends the process.
    pub advice: &'a str,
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

    /// Keeps watch while `work` runs.
    pub(super) fn during<R>(&self, orders: &Orders<'_, C>, work: impl FnOnce() -> R) -> R {
        signals::install();
        let (running, ended) = mpsc::channel::<()>();
        let keep_watch = move || {
            let mut has_warned = false;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                for call in self.overdue_calls(orders.timeout, has_warned) {
                    self.report(&call, orders, &mut has_warned);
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

    /// Ages every call, and gives those to report. They are copies, since saving a case makes calls too.
    fn overdue_calls(&self, timeout: Option<Duration>, has_warned: bool) -> Vec<Call<C>> {
        let mut overdue = Vec::new();
        for shard in &self.calls {
            for call in locked(shard).iter_mut() {
                call.age += POLL;
                if call.fatal_signal().is_some()
                    || timeout.is_some_and(|timeout| call.age > timeout)
                    || call.age >= SUSPICIOUS && !has_warned
                {
                    overdue.push(call.clone());
                }
            }
        }
        overdue
    }

    fn report(&self, call: &Call<C>, orders: &Orders<'_, C>, has_warned: &mut bool) {
        let (Call { callee, case, .. }, seed) = (call, self.seed);
        let tell = |text: String| _ = fatal::tell(&text::inert(&text));
        let name_the_case = |what: &str| {
            // Whole, since it may be saved nowhere.
            let case = (orders.show)(case);
            let earlier = self
                .finding
                .get()
                .map(|finding| format!("\nThat came while shrinking {finding}\n"));
            tell(format!(
                "\ntwinsolve: {callee} {what} on this case (seed {seed}):\n\n{}\n{}\n",
                case.trim_end(),
                earlier.unwrap_or_default(),
            ));
        };
        let save = |verdict| {
            if *callee == Callee::Subject {
                tell(match (orders.save)(case, verdict) {
                    Some(Ok(path)) => {
                        format!("The case is saved in {}, not shrunk.\n", text::path(&path))
                    }
                    Some(Err(error)) => format!("The case was not saved: {error}\n"),
                    None => "With `.corpus(folder)` the case would be saved.\n".to_owned(),
                });
                tell(orders.advice.to_owned());
            }
            tell(format!("To repeat this run, set {}\n", environment::assignments(seed, None)));
        };
        if let Some(signal) = call.fatal_signal() {
            name_the_case(signals::meaning(signal));
            save(Verdict::Crash);
            fatal::release();
        } else if let Some(timeout) = orders.timeout.filter(|&timeout| call.age > timeout) {
            name_the_case(&format!("gave no answer in {timeout:?}"));
            tell("A function cannot be stopped, so the process ends here. If it is only slow, raise \
                  `timeout`, or leave such cases out with `only`.\n".to_owned());
            save(Verdict::Timeout);
            process::exit(FAILED);
        } else if call.age >= SUSPICIOUS && !mem::replace(has_warned, true) {
            name_the_case(&format!("is still running after {SUSPICIOUS:?}"));
        }
    }
}

impl<C> Call<C> {
    fn fatal_signal(&self) -> Option<u8> {
        fatal::dying().filter(|(caller, _)| *caller == self.caller).map(|(_, signal)| signal)
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
