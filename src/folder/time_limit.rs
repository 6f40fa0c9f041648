//! An ICPC package may leave its time limit to follow from its accepted solutions.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Folder;
use super::builder::{Instrumentation, ProgramBuilder};
use super::fixed::SIZE_LIMIT;
use crate::engine::Store;
use crate::engine::scan::{self, scan};
use crate::process::{End, Judge, Program, ProgramLimits};

/// The limit is a whole number of seconds, so it is at least this.
pub(super) const LEAST: Duration = Duration::from_secs(1);
/// What an accepted solution may take, while there is no limit.
pub(super) const GENEROUS: Duration = Duration::from_secs(60);

/// Working it out means running them all on all the data. So that waits until a program needs more
/// than the least.
pub(super) struct TimeLimit {
    pub multiplier: f64,
    pub builder: Arc<ProgramBuilder>,
    /// Only an interrupt ends the work, since every later case needs it too.
    pub interrupted: Arc<dyn Fn() -> bool + Send + Sync>,
    pub known: OnceLock<Duration>,
}

impl TimeLimit {
    pub fn get(&self, folder: &Folder) -> Duration {
        *self.known.get_or_init(|| {
            let slowest = folder.layout.right.iter().filter_map(|entry| {
                let runnable =
                    self.builder.build(entry, Instrumentation::Nothing, &*self.interrupted).ok()?;
                let limits = ProgramLimits {
                    timeout: Some(GENEROUS),
                    memory: None,
                    output: SIZE_LIMIT,
                    judge: Judge::default(),
                };
                Some(self.slowest(&Program::new(runnable, limits), folder))
            });
            let seconds =
                slowest.max().map(|slowest| (slowest.as_secs_f64() * self.multiplier).ceil());
            seconds.map_or(GENEROUS, Duration::from_secs_f64).max(LEAST)
        })
    }

    fn slowest(&self, program: &Program, folder: &Folder) -> Duration {
        let interrupted = || (self.interrupted)();
        let work = |fixed, _: &dyn Fn() -> bool| {
            let case = folder.open(fixed, &interrupted).ok();
            let launch = case.and_then(|case| program.run(&case.input, &interrupted).ok());
            ControlFlow::Continue(
                launch.filter(|launch| launch.end == End::SUCCESS).map(|launch| launch.usage.time),
            )
        };
        let mut slowest = None;
        scan(scan::all_cores(), folder.layout.fixed.iter(), interrupted, work, |time| {
            slowest = slowest.max(time)
        });
        slowest.unwrap_or_default()
    }
}
