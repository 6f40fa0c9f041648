//! Games in which one rule is slightly wrong. The slips come from the rules, and not from the mutants.

mod falling;
mod finding;
mod popping;
mod turn;

use crate::decks::Slips;
use turn::{Slip, Turn, counting};
use twinsolve::puyo::Board;

/// A game that goes on for this long has a wrong answer already.
const MOST_TURNS: usize = 24;
/// The most puyos that a person takes in at a glance.
pub(super) const SMALL: usize = 16;
const HALF_FULL: usize = 36;

// The classes of boards.
const SPARSE: usize = 0;
const MEDIUM: usize = 1;
const CROWDED: usize = 2;

/// The slips, grouped by kind.
pub(super) struct PuyoSlips(Vec<Vec<Slip>>);

impl PuyoSlips {
    pub fn new() -> Self {
        let kinds = [finding::slips(), popping::slips(), falling::slips(), in_counting()];
        PuyoSlips(kinds.into_iter().flatten().collect())
    }
}

impl Slips for PuyoSlips {
    type Case = Board;

    fn kinds(&self) -> Vec<usize> {
        self.0.iter().map(Vec::len).collect()
    }

    fn revealed_by(&self, board: &Board) -> Vec<usize> {
        let next = |turn: &Turn| Some(turn.followed_by(turn.correct?.after));
        let game = Vec::from_iter(std::iter::successors(Some(Turn::first(*board)), next));
        let changes_the_answer = |slip: &Slip| {
            let first_wrong = game.iter().find(|turn| slip(turn) != turn.correct);
            first_wrong.is_some_and(|turn| turn.number + chains_from(turn, slip) != game.len() - 1)
        };
        let slips = self.0.iter().flatten().enumerate();
        slips.filter(|(_, slip)| changes_the_answer(slip)).map(|(number, _)| number).collect()
    }

    /// Crowded boards reveal the most, but some mistakes need room.
    fn class_of(&self, board: &Board) -> usize {
        match board.count() {
            ..=SMALL => SPARSE,
            count if count <= HALF_FULL => MEDIUM,
            _ => CROWDED,
        }
    }

    fn class_pattern(&self) -> &'static [usize] {
        &[SPARSE, CROWDED, CROWDED, CROWDED, MEDIUM, SPARSE, CROWDED, CROWDED, CROWDED, CROWDED]
    }
}

fn chains_from(turn: &Turn, slip: &Slip) -> usize {
    let played = slip(turn).filter(|_| turn.number < MOST_TURNS);
    played.map_or(0, |played| played.counted + chains_from(&turn.followed_by(played.after), slip))
}

/// Each step counts one.
fn in_counting() -> Vec<Vec<Slip>> {
    let caps = (1..18).map(|most| counting(move |turn| usize::from(turn.number < most)));
    let miscounts = vec![
        counting(|turn| turn.full_groups().count()),
        counting(|turn| turn.colors.iter().filter(|&cells| cells & turn.popping != 0).count()),
        counting(|turn| usize::from(turn.popping << 1 & turn.occupied & !turn.popping != 0)),
        counting(|turn| usize::from(turn.popping != turn.occupied)),
        counting(|turn| usize::from(turn.groups[0] & turn.popping != 0)),
        counting(|turn| usize::from(turn.groups[turn.groups.len() - 1] & turn.popping != 0)),
        counting(|turn| turn.popping.count_ones() as usize / 4),
    ];
    vec![caps.collect(), miscounts]
}
