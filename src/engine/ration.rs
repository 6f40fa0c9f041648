use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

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

    /// Gives `work` the moment at which it has used up the rest, if every job is on such a case.
    pub fn spend_on<T>(&self, work: impl FnOnce(Deadline) -> T) -> T {
        self.spend(1, work)
    }

    /// The same, for work that takes up every job.
    pub fn spend_on_all_jobs<T>(&self, work: impl FnOnce(Deadline) -> T) -> T {
        self.spend(self.jobs, work)
    }

    fn spend<T>(&self, jobs: u32, work: impl FnOnce(Deadline) -> T) -> T {
        let spent = Duration::from_micros(self.spent_micros.load(Relaxed)) / self.jobs;
        let started = Instant::now();
        let result = work(Deadline::after(self.time.saturating_sub(spent)));
        self.spent_micros.fetch_add((started.elapsed() * jobs).as_micros() as u64, Relaxed);
        result
    }
}
