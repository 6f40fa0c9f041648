//! How far one legal input goes: in size, and towards each bound of its spec.

use super::interval::Interval;
use super::shape::{Kind, Shape};
use super::tree::Tree;

#[derive(Clone, Default)]
pub(crate) struct Profile {
    /// By variable: from its least to its greatest value, or for a string the length.
    pub(super) extremes: Vec<Interval>,
}

impl Profile {
    pub(super) fn of(shape: &Shape, tree: &Tree) -> Profile {
        let variables = shape.variables.iter().enumerate();
        Profile { extremes: variables.map(|(id, own)| tree.extremes(id, own.is_text())).collect() }
    }

    /// Makes it the profile of both inputs together.
    pub fn include(&mut self, other: &Profile) {
        self.extremes.resize(other.extremes.len().max(self.extremes.len()), Interval::EMPTY);
        self.extremes
            .iter_mut()
            .zip(&other.extremes)
            .for_each(|(own, other)| *own = own.hull(*other));
    }
}

/// One end of what a variable may be.
pub(crate) struct Bound {
    /// Such as `N = 200000` or `|S| = 1`.
    pub in_words: String,
    pub is_touched: bool,
}

/// The constant ends of the integers, and of the lengths of the strings. Listed values have none.
pub(super) fn bounds(
    shape: &Shape,
    ranges: &[Interval],
    is_listed: impl Fn(usize) -> bool,
    seen: &Profile,
) -> Vec<Bound> {
    let mut bounds = Vec::new();
    for (variable, (own, range)) in shape.variables.iter().zip(ranges).enumerate() {
        if is_listed(variable)
            || range.low == range.high
            || matches!(own.kind, Kind::Decimal { .. })
        {
            continue;
        }
        let name = if own.is_text() { format!("|{}|", own.in_general()) } else { own.in_general() };
        let seen = seen.extremes.get(variable).copied().unwrap_or(Interval::EMPTY);
        for (has_it, end) in
            [(range.has_a_low_end(), range.low), (range.has_a_high_end(), range.high)]
        {
            let in_words = format!("{name} = {end}");
            bounds.extend(has_it.then_some(Bound { in_words, is_touched: seen.contains(end) }));
        }
    }
    bounds
}
