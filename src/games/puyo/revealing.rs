//! Boards whose count depends on details. On most others, a wrong game comes to the right count.

use std::sync::LazyLock;

use super::{generate, geometry};
use crate::engine::seed::with_bytes;
use crate::games::choose::Choose;
use crate::games::decks::Decks;
use crate::puyo::Board;

static DECKS: LazyLock<Decks<Board>> = LazyLock::new(|| Decks::new(include_str!("decks.txt")));

/// A whole deck gets the same new colours, so that it reveals as much as before.
pub(super) fn deck(seed: u64) -> Vec<Board> {
    let palette = with_bytes(seed, u64::MAX, |bytes| generate::palette(bytes));
    DECKS.deck(seed).iter().map(|card| geometry::recolored(card, palette)).collect()
}

/// A new board, or one time in three a card of any deck with a change.
pub(super) fn board(bytes: &mut impl Choose) -> Board {
    let turn = bytes.below(generate::FAMILIES * 3 / 2);
    let card = if turn % 3 == 2 { DECKS.any(bytes) } else { None };
    match card {
        Some(card) => generate::varied(&card, bytes),
        None => generate::board(turn - turn / 3, bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::super::moves;
    use super::super::slips::{PuyoSlips, SMALL};
    use super::*;
    use crate::Puyo;
    use crate::engine::seed::seeded;
    use crate::games::Notation;
    use crate::games::dealer::{DECK_COUNT, Dealer, Slips, share_revealed};
    use crate::games::decks::DECK_SIZE;

    fn new_boards(seed: u64, count: u64) -> Vec<Board> {
        seeded(seed, count, |bytes| {
            generate::board(bytes.below(generate::FAMILIES), bytes).settled()
        })
    }

    #[test]
    fn each_seed_has_its_own_deck_of_legal_boards_and_a_fifth_are_small() {
        let decks = Vec::from_iter((0..2 * DECK_COUNT as u64).map(deck));
        for (seed, deck) in decks.iter().enumerate() {
            assert_eq!(deck.iter().filter(|board| board.is_settled()).count(), DECK_SIZE);
            assert_eq!(deck.iter().filter(|board| board.count() <= SMALL).count(), DECK_SIZE / 5);
            assert!(!decks[..seed].contains(deck), "{seed}");
        }
    }

    #[test]
    fn a_deck_leaves_under_half_as_many_slips_unrevealed_as_new_boards_do() {
        let slips = PuyoSlips::new();
        let [dealt, new] = [deck(1), new_boards(1, 50)].map(|it| share_revealed(&slips, it));
        println!("of {} slips, {dealt:.3} and {new:.3}", slips.kinds().iter().sum::<usize>());
        assert!(1.0 - dealt < (1.0 - new) / 2.0);
    }

    #[test]
    fn later_boards_reveal_more_slips_than_new_ones() {
        let slips = PuyoSlips::new();
        let later = seeded(1, 72, |bytes| board(bytes).settled());
        let [later, new] = [later, new_boards(1, 72)]
            .map(|boards| boards.iter().map(|it| slips.revealed_by(it).len()).sum::<usize>());
        println!("{later} and {new}");
        assert!(4 * later > 5 * new);
    }

    #[test]
    #[ignore = "rewrites decks.txt"]
    fn make_decks() {
        let mut dealer = Dealer::new(PuyoSlips::new());
        dealer.consider(new_boards(0, 40_000));
        // Boards near the best ones are often better still.
        for round in 1..=8 {
            let cards = dealer.deal();
            dealer.consider(seeded(round, 8000, |bytes| {
                let card = cards[bytes.below(cards.len())];
                match bytes.one_in(3) {
                    true => generate::varied(&card, bytes),
                    false => moves::mutated(&card, bytes).settled(),
                }
            }));
        }
        let lines = String::from_iter(dealer.deal().iter().map(|board| Puyo.line(board) + "\n"));
        std::fs::write("src/games/puyo/decks.txt", lines).unwrap();
    }
}
