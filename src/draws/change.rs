//! What a pass would do to a list of draws.

use std::ops::Range;

use super::draw::{Draw, Plan, plan_of};

/// A pass may try every pair of draws only if there are at most this many.
pub(super) const FEW: usize = 48;

/// Some draws get new values, and then some are deleted.
#[derive(Default)]
pub(super) struct Change {
    /// Positions, each with its new value.
    pub set: Vec<(usize, u64)>,
    /// In order, and not overlapping.
    pub deleted: Vec<Range<usize>>,
}

/// All that one pass would try, the boldest first.
pub(super) type Changes = Box<dyn Iterator<Item = Change> + Send>;

impl Change {
    pub fn setting(set: impl IntoIterator<Item = (usize, u64)>) -> Change {
        Change { set: set.into_iter().collect(), deleted: Vec::new() }
    }

    /// Gives the draws at `positions` all the same value.
    pub fn filling(positions: &[usize], value: u64) -> Change {
        Change::setting(positions.iter().map(|&at| (at, value)))
    }

    pub fn deleting(deleted: impl IntoIterator<Item = Range<usize>>) -> Change {
        Change { set: Vec::new(), deleted: deleted.into_iter().collect() }
    }

    pub fn applied_to(&self, draws: &[Draw]) -> Plan {
        let mut plan = plan_of(draws);
        for &(at, value) in &self.set {
            plan[at] = value;
        }
        for stretch in self.deleted.iter().rev() {
            plan.drain(stretch.clone());
        }
        plan
    }
}
