//! What a pass would do to a list of draws.

use std::ops::Range;

use super::draw::{Draw, Plan, plan_of};

/// A pass may try every pair of draws only if there are at most this many.
pub(super) const FEW: usize = 48;

/// Some draws get new values, and then a stretch is deleted.
pub(super) struct Change {
    /// Positions, each with its new value.
    pub set: Vec<(usize, u64)>,
    pub deleted: Range<usize>,
}

/// All that one pass would try, the boldest first.
pub(super) type Changes = Box<dyn Iterator<Item = Change> + Send>;

impl Change {
    pub fn setting(set: impl IntoIterator<Item = (usize, u64)>) -> Change {
        Change { set: set.into_iter().collect(), deleted: 0..0 }
    }

    /// Gives the draws at `positions` all the same value.
    pub fn filling(positions: &[usize], value: u64) -> Change {
        Change::setting(positions.iter().map(|&at| (at, value)))
    }

    pub fn deleting(deleted: Range<usize>) -> Change {
        Change { set: Vec::new(), deleted }
    }

    pub fn applied_to(&self, draws: &[Draw]) -> Plan {
        let mut plan = plan_of(draws);
        for &(at, value) in &self.set {
            plan[at] = value;
        }
        plan.drain(self.deleted.clone());
        plan
    }
}
