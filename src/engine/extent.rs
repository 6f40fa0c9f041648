use std::time::Duration;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    /// The listed cases and no others.
    Listed,
    /// Up to either limit, listed cases and other shards' included. With neither, a default holds.
    Limited { cases: Option<u64>, time: Option<Duration> },
}

impl Extent {
    pub(super) fn is_default(self) -> bool {
        matches!(self, Extent::Limited { cases: None, time: None })
    }

    pub fn time(self) -> Option<Duration> {
        match self {
            Extent::Listed => None,
            Extent::Limited { time, .. } => time,
        }
    }

    /// What is left of it once `spent` has gone by.
    #[cfg(feature = "cli")]
    pub fn after(self, spent: Duration) -> Extent {
        match self {
            Extent::Listed => self,
            Extent::Limited { cases, time } => {
                Extent::Limited { cases, time: time.map(|time| time.saturating_sub(spent)) }
            }
        }
    }
}
