//! The stored Puyo boards.

mod slips;

use twinsolve::arbitrary::Unstructured;
use twinsolve::internal::puyo::backwards::one_step_earlier;
use twinsolve::internal::puyo::generate::{self, FAMILIES};
use twinsolve::internal::{Choose, seeded, with_bytes};
use twinsolve::puyo::{Board, Color};
use twinsolve::{Problem, Puyo};

use crate::decks::DeckBuilder;
use slips::PuyoSlips;

pub fn decks() -> Vec<Board> {
    let mut builder = DeckBuilder::new(PuyoSlips::new());
    builder.consider(new_boards(0, 40_000));
    // Boards near the best ones are often better still.
    for round in 1..=8 {
        let best = builder.build();
        builder.consider(seeded(round, 8000, |bytes| nearby(&bytes.pick(&best), bytes)));
    }
    builder.build()
}

fn new_boards(seed: u64, count: u64) -> Vec<Board> {
    seeded(seed, count, |bytes| generate::new_board(bytes.pick(&FAMILIES), bytes).settled())
}

fn nearby(board: &Board, bytes: &mut Unstructured<'_>) -> Board {
    match bytes.one_in(3) {
        true => generate::varied(board, bytes),
        false => Puyo.mutate(board, bytes).expect("it accepts any bytes").settled(),
    }
}

pub fn long_chains() -> Vec<Board> {
    (0..).filter_map(find_long_chain).take(128).collect()
}

/// A beam search that adds four puyos a step, so that 18 steps fill the board exactly.
fn find_long_chain(seed: u64) -> Option<Board> {
    const BEAM_WIDTH: usize = 60;
    const TRIES_A_STEP: u64 = 1000;
    const PLACEMENTS_A_TRY: usize = 200;
    let palette = &Color::ALL[..4 + seed as usize % 2];
    let mut beam = vec![Board::EMPTY];
    for step in 0..18 {
        let earlier = |index: u64| {
            let board = beam.get(index as usize % beam.len().max(1))?;
            with_bytes(seed, step << 32 | index, |bytes| {
                one_step_earlier(board, &[4], palette, PLACEMENTS_A_TRY, bytes)
            })
        };
        beam = (0..TRIES_A_STEP).filter_map(earlier).take(BEAM_WIDTH).collect();
    }
    beam.pop()
}

#[cfg(test)]
mod tests {
    use twinsolve::internal::{DECK_COUNT, DECK_SIZE};

    use super::slips::SMALL;
    use super::*;
    use crate::decks::{Slips, share_revealed};

    #[test]
    fn each_seed_has_its_own_deck_of_legal_boards_and_a_fifth_are_small() {
        let decks = Vec::from_iter((0..2 * DECK_COUNT as u64).map(|seed| Puyo.first_cases(seed)));
        for (seed, deck) in decks.iter().enumerate() {
            assert_eq!(deck.iter().filter(|board| board.is_settled()).count(), DECK_SIZE);
            assert_eq!(deck.iter().filter(|board| board.count() <= SMALL).count(), DECK_SIZE / 5);
            assert!(!decks[..seed].contains(deck), "{seed}");
        }
    }

    #[test]
    fn a_deck_leaves_under_half_as_many_slips_unrevealed_as_new_boards_do() {
        let slips = PuyoSlips::new();
        let [deck, new] =
            [Puyo.first_cases(1), new_boards(1, 50)].map(|boards| share_revealed(&slips, boards));
        println!("of {} slips, {deck:.3} and {new:.3}", slips.kinds().iter().sum::<usize>());
        assert!(1.0 - deck < (1.0 - new) / 2.0);
    }

    #[test]
    fn later_boards_reveal_more_slips_than_new_ones() {
        let slips = PuyoSlips::new();
        let revealed =
            |boards: Vec<Board>| boards.iter().flat_map(|board| slips.revealed_by(board)).count();
        let later = revealed(seeded(1, 72, |bytes| Puyo.generate(bytes).unwrap().settled()));
        let new = revealed(new_boards(1, 72));
        println!("{later} and {new}");
        assert!(4 * later > 5 * new);
    }
}
