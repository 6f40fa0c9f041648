//! Ctrl-C, and the other signals that would end a run at a bad moment.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::{consts, flag};

use super::Exit;

/// Ctrl-C exits at once, until a command has children or results to look after.
#[derive(Clone)]
pub(super) struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    raised: Arc<AtomicBool>,
    /// Whether a save has made the run out of date.
    superseded: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn install() -> Interrupt {
        let interrupt = Interrupt {
            exits_at_once: Arc::new(true.into()),
            raised: Arc::default(),
            superseded: Arc::default(),
        };
        // Where this fails, the signal keeps its usual effect.
        let _ = flag::register_conditional_shutdown(
            consts::SIGINT,
            Exit::Interrupted as i32,
            Arc::clone(&interrupt.exits_at_once),
        );
        // A write past a file size limit then fails as any other, and the result is still printed.
        #[cfg(unix)]
        let _ = flag::register(consts::SIGXFSZ, Arc::default());
        interrupt
    }

    /// From now on, being asked to end only raises a flag.
    pub fn defer(&self) {
        if self.exits_at_once.load(Relaxed) {
            let mut signals = vec![consts::SIGINT, consts::SIGTERM];
            // These would strand the children too.
            #[cfg(unix)]
            signals.extend(
                [consts::SIGQUIT].into_iter().chain((!is_under_nohup()).then_some(consts::SIGHUP)),
            );
            for signal in signals {
                let _ = flag::register(signal, Arc::clone(&self.raised));
            }
            self.exits_at_once.store(false, Relaxed);
        }
    }

    /// [`is_set`](Interrupt::is_set), for what outlives this borrow.
    pub fn watcher(&self) -> Arc<dyn Fn() -> bool + Send + Sync> {
        let interrupt = self.clone();
        Arc::new(move || interrupt.is_set())
    }

    pub fn is_set(&self) -> bool {
        self.raised.load(Relaxed) || self.superseded.load(Relaxed)
    }

    /// One that `superseded` sets too.
    pub fn or_superseded_by(&self, superseded: Arc<AtomicBool>) -> Interrupt {
        Interrupt { superseded, ..self.clone() }
    }

    /// Whether nobody wants the run's result.
    pub fn is_superseded(&self) -> bool {
        self.superseded.load(Relaxed) && !self.raised.load(Relaxed)
    }
}

/// Whether hang-ups were ignored when we started. Only Linux tells without `unsafe`; elsewhere,
/// being away from a terminal is the sign.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{self, IsTerminal};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or(!io::stderr().is_terminal(), |signals| signals >> (consts::SIGHUP - 1) & 1 == 1)
}
