//! Stored cases whose answers change under many single slips. A check starts with one deck of them.

use std::str::FromStr;

use super::choose::Choose;

pub(crate) const DECK_SIZE: usize = 50;

/// All the decks, one after another.
pub(crate) struct Decks<C>(Vec<C>);

impl<C: Copy + FromStr> Decks<C> {
    /// A case a line.
    pub fn new(text: &str) -> Self {
        let case = |line: &str| line.parse().ok().expect("the dealer wrote whole cases");
        Decks(text.lines().map(case).collect())
    }

    /// Seeds take the decks in turn.
    pub fn deck(&self, seed: u64) -> &[C] {
        let deck = seed.checked_rem((self.0.len() / DECK_SIZE) as u64);
        deck.and_then(|deck| self.0.chunks(DECK_SIZE).nth(deck as usize)).unwrap_or_default()
    }

    /// `None` only while the first decks are being made.
    pub fn any(&self, bytes: &mut impl Choose) -> Option<C> {
        self.0.get(bytes.below(self.0.len().max(1))).copied()
    }
}
