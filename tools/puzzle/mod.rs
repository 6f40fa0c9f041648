//! The stored puzzle states.

mod slips;

use twinsolve::internal::puzzle::generate::{self, TURNS};
use twinsolve::internal::{Choose, seeded};
use twinsolve::puzzle::State;

use crate::decks::DeckBuilder;
use slips::{PuzzleSlips, TABLE};

pub fn decks() -> Vec<State> {
    let mut builder = DeckBuilder::new(PuzzleSlips::new());
    builder.consider(by_depth(0, 1500));
    builder.consider(seeded(0, 1500, |bytes| generate::with_few_paths(bytes)));
    let deepest = TABLE.levels()[30..].concat();
    builder.consider(deepest.into_iter().flat_map(State::from_tiles).collect());
    builder.build()
}

fn by_depth(seed: u64, count: u64) -> Vec<State> {
    seeded(seed, count, |bytes| generate::by_depth(bytes.below(TURNS), bytes))
}

#[cfg(test)]
mod tests {
    use twinsolve::internal::{DECK_COUNT, DECK_SIZE};
    use twinsolve::{Problem, Puzzle};

    use super::*;
    use crate::decks::{Slips, share_revealed};

    fn deck(seed: u64) -> Vec<State> {
        Puzzle::default().first_cases(seed)
    }

    #[test]
    fn the_decks_differ_and_have_few_unsolvable_states() {
        let decks = Vec::from_iter((0..DECK_COUNT as u64).map(deck));
        for (seed, deck) in decks.iter().enumerate() {
            let unsolvable = deck.iter().filter(|state| TABLE.distance(state.tiles()).is_none());
            assert_eq!((deck.len(), unsolvable.count()), (DECK_SIZE, 6));
            assert!(!decks[..seed].contains(deck), "{seed}");
        }
    }

    #[test]
    fn two_states_of_a_deck_reveal_more_slips_than_four_of_any_depth() {
        let slips = PuzzleSlips::new();
        let [stored, new] =
            [deck(1)[..2].to_vec(), by_depth(1, 4)].map(|states| share_revealed(&slips, states));
        println!("of {} slips, {stored:.3} and {new:.3}", slips.kinds().iter().sum::<usize>());
        assert!(stored > new);
    }
}
