use std::time::{Duration, Instant};

/// When some work must end, if a clock can say.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Deadline = Deadline(None);

    pub fn after(time: Duration) -> Deadline {
        Deadline(Instant::now().checked_add(time))
    }

    /// The moment at which this `share` of the time that is left now will have gone by.
    pub fn part(self, share: f64) -> Deadline {
        self.0.map_or(self, |_| Deadline::after(self.time_left().mul_f64(share)))
    }

    pub fn or_sooner(self, other: Deadline) -> Deadline {
        if other.time_left() < self.time_left() { other } else { self }
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    pub fn time_left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}
