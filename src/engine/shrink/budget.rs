use std::time::Duration;

/// What shrinking may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub time: Duration,
    /// No restart begins after this many runs.
    pub runs: usize,
    /// Nor once this many runs have found nothing smaller.
    pub patience: usize,
    /// The most cases made for one restart. Only the small ones are run.
    pub made_per_restart: u64,
    /// A restart may begin this much larger than the best case, since it is shrunk in turn.
    pub slack: usize,
    /// The descent of the best case ends once this many runs have left its size as it was.
    pub stall: usize,
    /// The same for any other descent.
    pub side_stall: usize,
    /// Once a case has kept its size for this long, the work ends. So a slow subject does not
    /// use up the time on runs that are counted for a quick one.
    pub idle: Duration,
}

impl Budget {
    pub const DEFAULT: Budget = Budget {
        time: Duration::from_secs(20),
        runs: 5000,
        patience: 1500,
        made_per_restart: 400,
        slack: 3,
        stall: usize::MAX,
        side_stall: usize::MAX,
        idle: Duration::MAX,
    };

    /// More time buys more runs in proportion, or a quick subject could not use it.
    pub fn lasting(self, time: Duration) -> Budget {
        let factor = time.div_duration_f64(self.time).max(1.0);
        let more = |runs| (runs as f64 * factor) as usize;
        let idle =
            Duration::try_from_secs_f64(self.idle.as_secs_f64() * factor).unwrap_or(Duration::MAX);
        Budget {
            time,
            runs: more(self.runs),
            patience: more(self.patience),
            stall: more(self.stall),
            idle,
            ..self
        }
    }
}
