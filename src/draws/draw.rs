//! One random choice, and a list of them.

use std::collections::BTreeMap;
use std::sync::Arc;

/// One choice that a generator made. A lower value stands for a simpler case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Draw {
    /// The value was chosen from those below this. 0 stands for 2^64.
    pub bound: u64,
    pub value: u64,
    /// Equal for the draws that mean the same thing, such as the items of one list.
    pub place: u64,
}

/// All the draws behind one case, in order.
pub(crate) type Draws = Arc<[Draw]>;

/// The values that a generator is to draw, each modulo the bound that it meets.
pub(crate) type Plan = Vec<u64>;

impl Draw {
    pub(super) fn largest(self) -> u64 {
        self.bound.wrapping_sub(1)
    }

    /// Whether it is a yes or a no, such as a sign, or whether a list goes on.
    pub(super) fn is_a_flag(self) -> bool {
        self.bound == 2
    }

    /// Whether it is a quantity that could be lower.
    pub(super) fn is_a_positive_value(self) -> bool {
        self.value > 0 && !self.is_a_flag()
    }

    /// Whether it is raw bits, as from C's `rand`, that the generator will divide or scale itself.
    pub(super) fn is_raw(self) -> bool {
        const LEAST_RAW_BOUND: u64 = (1 << 31) - 2;
        self.bound == 0 || self.bound >= LEAST_RAW_BOUND
    }
}

/// The plan that makes the same case again.
pub(super) fn plan_of(draws: &[Draw]) -> Plan {
    draws.iter().map(|draw| draw.value).collect()
}

/// The positions of the draws that have a key, in a group for each key, from the lowest key up.
pub(super) fn grouped<K: Ord>(draws: &[Draw], key: impl Fn(Draw) -> Option<K>) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (at, &draw) in draws.iter().enumerate() {
        if let Some(key) = key(draw) {
            groups.entry(key).or_default().push(at);
        }
    }
    groups.into_values().collect()
}
