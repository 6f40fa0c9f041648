//! A deck is a list of stored cases that together catch many small mistakes in a solver. A check's
//! generated cases start with one deck. `tools/` chooses them.

use std::str::FromStr;

use super::choose::Choose;

/// How many decks each game has.
pub const DECK_COUNT: usize = 16;
/// How many cases each deck has.
pub const DECK_SIZE: usize = 50;

/// All the decks, one after another.
pub(crate) struct Decks<C>(Vec<C>);

impl<C: Copy + FromStr> Decks<C> {
    /// Reads one case a line.
    pub fn new(text: &str) -> Self {
        Decks(text.lines().map(|line| line.parse().ok().expect("each line is a case")).collect())
    }

    /// Seeds take the decks in turn.
    pub fn deck(&self, seed: u64) -> &[C] {
        &self.0[(seed % DECK_COUNT as u64) as usize * DECK_SIZE..][..DECK_SIZE]
    }

    pub fn any_case(&self, bytes: &mut impl Choose) -> C {
        bytes.pick(&self.0)
    }
}
