//! How long a helper is waited for. One that hangs must cost little, and one that is slow must be heard.

use std::sync::Mutex;
use std::time::Duration;

const UNPOISONED: &str = "nothing panics with this lock";

/// A brief wait is this many times the slowest run on an input of that size, but at most this much more.
const BRIEF_FACTOR: u32 = 5;
const BRIEF_MARGIN: Duration = Duration::from_secs(1);
/// The least of a brief wait, and the same for a large input of a size that was never timed. Both halve
/// with each of the first overruns, since a brute force may be too slow for a third of all edits.
const BRIEF_FLOOR: Duration = Duration::from_millis(250);
const UNTIMED_FLOOR: Duration = Duration::from_secs(2);
const MOST_HALVINGS: u32 = 3;
/// Inputs below this size are one class, and each doubling from there is another.
const SMALL_INPUT: usize = 4096;
const SIZE_CLASSES: usize = 16;

/// Patience never falls below this, or below this many times the mean of the runs that finished.
const LEAST_PATIENCE: Duration = Duration::from_millis(50);
const PATIENCE_FACTOR: u32 = 3;

/// The wait for a case that is only a try: not much longer than the user's own cases have taken.
#[derive(Default)]
pub(super) struct Pace(Mutex<Timings>);

#[derive(Default)]
struct Timings {
    slowest: [Option<Duration>; SIZE_CLASSES],
    overruns: u32,
}

impl Pace {
    pub fn brief_wait(&self, input_len: usize) -> Duration {
        let Timings { slowest, overruns } = &*self.0.lock().expect(UNPOISONED);
        let class = size_class(input_len);
        let timed_class = (class..SIZE_CLASSES).find(|&class| slowest[class].is_some());
        let floor = if class > 0 && timed_class.is_none() { UNTIMED_FLOOR } else { BRIEF_FLOOR };
        let comparable = &slowest[..=timed_class.unwrap_or(class)];
        let slowest = comparable.iter().flatten().max().copied().unwrap_or_default();
        let by_pace = (slowest * BRIEF_FACTOR).min(slowest + BRIEF_MARGIN);
        by_pace.max(floor / (1 << MOST_HALVINGS.min(*overruns)))
    }

    pub fn note_overrun(&self) {
        self.0.lock().expect(UNPOISONED).overruns += 1;
    }

    /// For a run that was not hurried, and finished.
    pub fn note_time(&self, input_len: usize, time: Duration) {
        let slowest = &mut self.0.lock().expect(UNPOISONED).slowest[size_class(input_len)];
        *slowest = Some(time).max(*slowest);
    }
}

fn size_class(input_len: usize) -> usize {
    let class = (input_len / SMALL_INPUT).checked_ilog2().map_or(0, |doublings| doublings + 1);
    (class as usize).min(SIZE_CLASSES - 1)
}

/// The wait for an answer that matters. After n overruns it is 1/(n + 1) of what it was at first, so a
/// thousand of them cost about ten times the first.
pub(super) struct Patience {
    at_first: Duration,
    runs: Mutex<Runs>,
}

#[derive(Default)]
struct Runs {
    overruns: u32,
    finished: u32,
    total_time: Duration,
}

impl Patience {
    pub fn new(at_first: Duration) -> Patience {
        Patience { at_first, runs: Mutex::default() }
    }

    pub fn wait(&self) -> Duration {
        let Runs { overruns, finished, total_time } = *self.runs.lock().expect(UNPOISONED);
        let floor = (total_time / finished.max(1) * PATIENCE_FACTOR).max(LEAST_PATIENCE);
        (self.at_first / (overruns + 1)).max(floor).min(self.at_first)
    }

    pub fn has_had_an_overrun(&self) -> bool {
        self.runs.lock().expect(UNPOISONED).overruns > 0
    }

    pub fn note(&self, time_if_finished: Option<Duration>) {
        let mut runs = self.runs.lock().expect(UNPOISONED);
        match time_if_finished {
            Some(time) => {
                (runs.finished, runs.total_time) = (runs.finished + 1, runs.total_time + time)
            }
            None => runs.overruns += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    #[test]
    fn a_brief_wait_follows_the_inputs_of_its_size() {
        let pace = Pace::default();
        assert_eq!([10, 100_000].map(|len| pace.brief_wait(len)), [BRIEF_FLOOR, UNTIMED_FLOOR]);
        pace.note_time(20, MILLISECOND);
        pace.note_time(200_000, 100 * MILLISECOND);
        (0..9).for_each(|_| pace.note_overrun());
        let waits = [10, 100_000, 9_000_000].map(|len| pace.brief_wait(len).as_millis());
        assert_eq!(waits, [31, 500, 500]);
    }

    #[test]
    fn patience_wears_thin_but_stays_enough_for_the_usual_run() {
        let patience = Patience::new(Duration::from_secs(10));
        let overrun = |_| {
            let wait = patience.wait();
            patience.note(None);
            wait
        };
        assert!((0..1000).map(overrun).sum::<Duration>() < Duration::from_secs(100));
        patience.note(Some(400 * MILLISECOND));
        assert_eq!(patience.wait(), 1200 * MILLISECOND);
    }
}
