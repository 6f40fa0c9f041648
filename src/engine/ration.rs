use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::Deadline;

/// The part of a search's time that one kind of case may take, on all jobs together.
pub(super) struct Ration {
    time: Duration,
    jobs: u32,
    spent_micros: AtomicU64,
}

impl Ration {
    pub fn new(time: Duration, jobs: usize) -> Ration {
        Ration { time, jobs: jobs.max(1) as u32, spent_micros: AtomicU64::new(0) }
    }

    /// When a case that starts now has used up the rest, if every job is on such a case.
    pub fn deadline(&self) -> Deadline {
        let spent = Duration::from_micros(self.spent_micros.load(Relaxed)) / self.jobs;
        Deadline::after(self.time.saturating_sub(spent))
    }

    pub fn spend(&self, time: Duration) {
        self.spent_micros.fetch_add(time.as_micros() as u64, Relaxed);
    }
}
