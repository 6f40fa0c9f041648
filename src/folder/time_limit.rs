//! An ICPC package may leave its time limit to follow from its accepted solutions.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use bytes::Bytes;

use super::builder::{Instrumentation, ProgramBuilder};
use super::fixed::SIZE_LIMIT;
use super::layout::Timing;
use super::{Case, Folder, Role};
use crate::engine::scan::{self, scan};
use crate::engine::{Cancelled, Halt, Store};
use crate::process::{End, Judge, Launch, Program, ProgramLimits};

/// What an accepted solution may take, while there is no limit.
pub(super) const GENEROUS: Duration = Duration::from_secs(60);

/// What it may take on a case of ours.
const PATIENCE: Duration = Duration::from_secs(10);

/// Working it out means running them all on all the data. So that waits until a program needs more
/// than the least that it can be, which is its resolution.
pub(super) struct TimeLimit {
    pub timing: Timing,
    pub builder: Arc<ProgramBuilder>,
    /// Only an interrupt ends the work, since every later case needs it too.
    pub interrupted: Arc<dyn Fn() -> bool + Send + Sync>,
    pub known: OnceLock<Duration>,
    pub accepted: OnceLock<Vec<Program>>,
    /// The last case of ours that they were timed on, and the limit that followed.
    pub last: Mutex<Option<(Bytes, Option<Duration>)>>,
}

impl TimeLimit {
    pub fn get(&self, folder: &Folder) -> Duration {
        *self.known.get_or_init(|| {
            let slowest = self.accepted().iter().map(|program| self.slowest(program, folder));
            slowest.max().map_or(GENEROUS, |slowest| self.following_from(slowest))
        })
    }

    /// What the limit would be with this input among the package's. There is none if an accepted
    /// solution takes too long on it.
    pub fn with(
        &self,
        case: &Case,
        folder: &Folder,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Duration>, Halt> {
        let mut last = self.last.lock().expect("nothing panics with this lock");
        if let Some((_, limit)) = last.as_ref().filter(|(known, _)| *known == case.input) {
            return Ok(*limit);
        }
        let (known, mut slowest) = (self.get(folder), Some(Duration::ZERO));
        for program in self.accepted() {
            let Some(so_far) = slowest else { break };
            let launch = folder.launch(program, case, known.max(PATIENCE), cancelled)?;
            slowest = match launch.end {
                End::Cancelled if cancelled() => return Err(Halt::Cancelled),
                End::OutOfTime => None,
                _ => Some(so_far.max(launch.usage.time)),
            };
        }
        let limit = slowest.map(|slowest| self.following_from(slowest).max(known));
        Ok(last.insert((case.input.clone(), limit)).1)
    }

    fn following_from(&self, slowest: Duration) -> Duration {
        let Timing { multiplier, resolution, .. } = self.timing;
        resolution.mul_f64((slowest.div_duration_f64(resolution) * multiplier).ceil().max(1.0))
    }

    fn accepted(&self) -> &[Program] {
        let program = |entry| {
            let runnable = self
                .builder
                .build(entry, Role::Subject, Instrumentation::Nothing, &*self.interrupted)
                .ok()?;
            let (timeout, judge) = (Some(GENEROUS), Judge::default());
            Some(Program::new(
                runnable,
                ProgramLimits { timeout, memory: None, output: SIZE_LIMIT, judge },
            ))
        };
        self.accepted.get_or_init(|| self.timing.timed.iter().filter_map(program).collect())
    }

    fn slowest(&self, program: &Program, folder: &Folder) -> Duration {
        let interrupted = || (self.interrupted)();
        let work = |fixed, _: &dyn Fn() -> bool| {
            let case = folder.open(fixed, &interrupted).ok();
            let launch =
                case.and_then(|case| folder.launch(program, &case, GENEROUS, &interrupted).ok());
            match launch {
                // It is misfiled, and would take as long on the other cases.
                Some(Launch { end: End::OutOfTime, .. }) => ControlFlow::Break(None),
                _ => ControlFlow::Continue(
                    launch
                        .filter(|launch| launch.end == End::SUCCESS)
                        .map(|launch| launch.usage.time),
                ),
            }
        };
        let mut slowest = None;
        scan(scan::all_cores(), folder.layout.fixed.iter(), interrupted, work, |time| {
            slowest = slowest.max(time)
        });
        slowest.unwrap_or_default()
    }
}
