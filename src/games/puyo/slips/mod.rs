//! Games in which one rule is slightly wrong. The slips come from the rules, and not from the mutants.

mod falling;
mod finding;
mod popping;
mod turn;

use crate::games::dealer::Slips;
use crate::puyo::Board;
use turn::{Slip, Turn, counting};

/// A game that goes on for this long has a wrong answer already.
const MOST_TURNS: usize = 24;
/// A board that a person takes in at a glance has no more puyos.
pub(super) const SMALL: usize = 16;

/// By kind.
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
    fn suit_of(&self, board: &Board) -> usize {
        usize::from(board.count() > SMALL) + usize::from(board.count() > 36)
    }

    fn suits(&self) -> &'static [usize] {
        &[0, 2, 2, 2, 1, 0, 2, 2, 2, 2]
    }
}

fn chains_from(turn: &Turn, slip: &Slip) -> usize {
    let played = slip(turn).filter(|_| turn.number < MOST_TURNS);
    played.map_or(0, |it| it.counted + chains_from(&turn.followed_by(it.after), slip))
}

/// Each step counts one.
fn in_counting() -> Vec<Vec<Slip>> {
    let caps = (1..18).map(|most| counting(move |turn| usize::from(turn.number < most)));
    let miscounts = vec![
        counting(|turn| turn.full_groups().count()),
        counting(|turn| turn.colors.iter().filter(|&cells| cells & turn.popping != 0).count()),
        counting(|turn| {
            usize::from(turn.popping << 1 & turn.board.occupied() & !turn.popping != 0)
        }),
        counting(|turn| usize::from(turn.popping != turn.board.occupied())),
        counting(|turn| usize::from(turn.groups[0] & turn.popping != 0)),
        counting(|turn| usize::from(turn.groups[turn.groups.len() - 1] & turn.popping != 0)),
        counting(|turn| turn.popping.count_ones() as usize / 4),
    ];
    vec![caps.collect(), miscounts]
}
