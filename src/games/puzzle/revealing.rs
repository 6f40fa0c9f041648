//! States on which a slightly wrong search gives a wrong distance. Shallow ones reveal little.

use std::sync::LazyLock;

use twinsolve_reference::table;

use super::generate;
use super::oracle::{self, TABLE, state_of};
use crate::games::choose::Choose;
use crate::games::decks::Decks;
use crate::puzzle::State;

static DECKS: LazyLock<Decks<State>> = LazyLock::new(|| Decks::new(include_str!("decks.txt")));

pub(super) fn deck(seed: u64) -> Vec<State> {
    DECKS.deck(seed).to_vec()
}

/// Every depth in turn; and between those, a card of any deck, or a deep state with few ways home.
pub(super) fn state(bytes: &mut impl Choose) -> State {
    let turn = bytes.below(2 * generate::TURNS);
    match turn % 4 {
        1 => DECKS.any(bytes).unwrap_or(State::GOAL),
        3 => narrow(bytes),
        _ => generate::state(turn / 2, bytes),
    }
}

/// Where there is one shortest way, every move of it counts.
fn narrow(bytes: &mut impl Choose) -> State {
    let level = &TABLE.levels()[bytes.between(16..=29)];
    let forks = |state: &State| {
        let is_a_fork = |&state: &State| {
            let is_nearer = |&next: &_| TABLE.distance(next) < oracle::depth(state);
            table::neighbours(state.tiles()).filter(is_nearer).count() > 1
        };
        oracle::descent(*state).map(|(_, it)| it).chain([*state]).filter(is_a_fork).count()
    };
    (0..4).map(|_| state_of(bytes.pick(level))).min_by_key(forks).unwrap_or(State::GOAL)
}

#[cfg(test)]
mod tests {
    use super::super::slips::PuzzleSlips;
    use super::*;
    use crate::Puzzle;
    use crate::engine::seed::seeded;
    use crate::games::Notation;
    use crate::games::dealer::{DECK_COUNT, Dealer, Slips, share_revealed};
    use crate::games::decks::DECK_SIZE;

    fn by_depth(seed: u64, count: u64) -> Vec<State> {
        seeded(seed, count, |bytes| generate::state(bytes.below(generate::TURNS), bytes))
    }

    #[test]
    fn the_decks_differ_and_have_few_unsolvable_states() {
        let decks = Vec::from_iter((0..DECK_COUNT as u64).map(deck));
        for (seed, deck) in decks.iter().enumerate() {
            let unsolvable = deck.iter().filter(|&&state| oracle::depth(state).is_none());
            assert_eq!((deck.len(), unsolvable.count()), (DECK_SIZE, 6));
            assert!(!decks[..seed].contains(deck), "{seed}");
        }
    }

    #[test]
    fn two_cards_reveal_more_slips_than_four_states_of_any_depth() {
        let slips = PuzzleSlips::new();
        let [dealt, new] =
            [deck(1)[..2].to_vec(), by_depth(1, 4)].map(|it| share_revealed(&slips, it));
        println!("of {} slips, {dealt:.3} and {new:.3}", slips.kinds().iter().sum::<usize>());
        assert!(dealt > new);
    }

    #[test]
    #[ignore = "rewrites decks.txt"]
    fn make_decks() {
        let mut dealer = Dealer::new(PuzzleSlips::new());
        dealer.consider(by_depth(0, 1500));
        dealer.consider(seeded(0, 1500, |bytes| narrow(bytes)));
        dealer.consider(TABLE.levels()[30..].concat().into_iter().map(state_of).collect());
        let line = |state| Puzzle::default().line(state) + "\n";
        let lines = String::from_iter(dealer.deal().iter().map(line));
        std::fs::write("src/games/puzzle/decks.txt", lines).unwrap();
    }
}
