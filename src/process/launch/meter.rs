//! Measures a program's memory, and the time that it would take on an idle machine.
//!
//! Wall-clock time would include waits for a free core, and processor time would miss a program
//! that sleeps for ever. So the program and its descendants are sampled. Between two samples that
//! find them all asleep, the clock counts. Otherwise their processor time does, shared among as many
//! cores as they could have used.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use wait4::ResourceUsage;

use super::procfs::{self, ProcessTree};
use crate::process::invocation::{MEGABYTE, Usage};

/// How often a running program is sampled, and cancellation is checked.
pub(super) const TICK: Duration = Duration::from_millis(10);

pub(super) struct Meter {
    leader: u32,
    started: Instant,
    sampled: Instant,
    last: ProcessTree,
    charged: Duration,
    /// Whether it may be waiting for another process, so that its sleep does not count.
    pub is_excused: bool,
}

impl Meter {
    pub fn start(leader: u32) -> Meter {
        let (started, last) =
            (Instant::now(), ProcessTree { busy_threads: 1, ..ProcessTree::default() });
        Meter {
            leader,
            started,
            sampled: started,
            last,
            charged: Duration::ZERO,
            is_excused: false,
        }
    }

    pub fn is_due(&self) -> bool {
        self.sampled.elapsed() >= TICK
    }

    pub fn sample_if_due(&mut self) {
        let interval = self.sampled.elapsed();
        if interval >= TICK {
            self.sampled += interval;
            self.record(ProcessTree::of(self.leader), interval);
        }
    }

    pub fn time(&self) -> Duration {
        self.charged.min(self.started.elapsed())
    }

    /// Whether the last sample found all its threads asleep.
    pub fn is_asleep(&self) -> bool {
        self.last.busy_threads == 0
    }

    pub fn peak_memory(&self) -> u64 {
        self.last.peak_memory
    }

    /// Adds the usage that the system reports for the finished process.
    pub fn finish(&mut self, reaped: &ResourceUsage, was_stopped_for_memory: bool) -> Usage {
        let end = ProcessTree { cpu: reaped.utime + reaped.stime, ..ProcessTree::default() };
        self.record(end, self.sampled.elapsed());

        let (seen, inherited) = (self.peak_memory(), inherited_memory(reaped.maxrss));
        let (memory, memory_is_exact) = match reaped.maxrss.max(seen) {
            peak if peak > inherited => (peak, true),
            _ if was_stopped_for_memory => (seen, true),
            _ => (inherited, false),
        };
        Usage { time: self.time(), memory, memory_is_exact }
    }

    fn record(&mut self, now: ProcessTree, interval: Duration) {
        static CORES: LazyLock<u32> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, |cores| cores.get() as u32));
        self.charged += match now.busy_threads.max(self.last.busy_threads) {
            0 if !self.is_excused => interval,
            busy => now.cpu.saturating_sub(self.last.cpu) / busy.clamp(1, *CORES),
        };
        // A child that has ended is missing from a sample until it is reaped, so neither may go down.
        let (cpu, peak_memory) =
            (now.cpu.max(self.last.cpu), now.peak_memory.max(self.last.peak_memory));
        self.last = ProcessTree { cpu, peak_memory, ..now };
    }
}

/// A child starts as a copy of this process, and the system counts that in its peak. This is a bound
/// on that share, which is only read anew when a `peak` is above it.
fn inherited_memory(peak: u64) -> u64 {
    static KNOWN: AtomicU64 = AtomicU64::new(0);
    if peak > KNOWN.load(Relaxed) {
        KNOWN.fetch_max(procfs::peak_memory("self") + MEGABYTE, Relaxed);
    }
    KNOWN.load(Relaxed)
}

#[cfg(test)]
#[test]
fn sleep_and_work_count_but_waiting_for_a_core_does_not() {
    let charged = |samples: &[(u32, u64)]| {
        let mut meter = Meter::start(0);
        for &(busy_threads, cpu) in samples {
            let now = ProcessTree { cpu: Duration::from_millis(cpu), busy_threads, peak_memory: 0 };
            meter.record(now, Duration::from_secs(1));
        }
        meter.charged.as_millis()
    };
    assert_eq!(charged(&[(1, 10), (1, 20), (1, 30)]), 30);
    assert_eq!(charged(&[(0, 10), (0, 10), (0, 10)]), 2010);
    assert_eq!(charged(&[(1, 50), (1, 0), (1, 60)]), 60);
}
