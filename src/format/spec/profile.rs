//! How far one legal input goes: in size, and towards each bound of its spec.

use super::interval::Interval;
use super::shape::Shape;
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
        self.extremes.resize(other.extremes.len(), Interval::EMPTY);
        self.extremes
            .iter_mut()
            .zip(&other.extremes)
            .for_each(|(own, other)| *own = own.hull(*other));
    }
}
