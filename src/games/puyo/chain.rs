use std::fmt;

use super::geometry;
use crate::picture::{Cell, Frame, Strip};
use crate::puyo::{Board, Step};
use crate::text::counted;

/// A broken kernel can leave codes that are no colour, and its boards must still be drawn.
const SYMBOLS: &[u8; 8] = b".RGBPY??";

/// An answer to [`Puyo`](crate::Puyo): the number of chains, and the steps if they are known.
///
/// A subject returns anything that converts to this: a count, the board after each step, or [`Step`]s.
/// A count has only 19 values, so a wrong board often gives the right one. Steps hide nothing.
///
/// ```
/// use twinsolve::{Chain, puyo::Board};
///
/// assert_eq!(Chain::from(3).to_string(), "3");
/// assert_eq!(Chain::from(vec![Board::EMPTY]).count(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub(super) count: i64,
    pub(super) links: Option<Vec<Link>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub popped: Option<Board>,
    pub after: Board,
}

impl Chain {
    /// The number of chains, as the judge reads it.
    pub fn count(&self) -> i64 {
        self.count
    }

    pub(super) fn compare(&self, expected: &Chain) -> Result<(), String> {
        match self.first_difference(expected) {
            Some((step, how)) => Err(format!("They first differ at step {}: {how}.", step + 1)),
            None if self.count == expected.count => Ok(()),
            None => Err(String::new()),
        }
    }

    fn first_difference(&self, expected: &Chain) -> Option<(usize, &'static str)> {
        let (ours, right) = (self.links.as_ref()?, expected.links.as_ref()?);
        (0..ours.len().max(right.len())).find_map(|step| match (ours.get(step), right.get(step)) {
            (None, _) => Some((step, "the solver pops nothing")),
            (_, None) => Some((step, "nothing should pop")),
            (Some(ours), Some(right))
                if ours.popped.zip(right.popped).is_some_and(|(a, b)| a != b) =>
            {
                Some((step, "other cells pop"))
            }
            (Some(ours), Some(right)) => {
                (ours.after != right.after).then_some((step, "another board is left"))
            }
        })
    }

    /// The board before each step with its popping cells marked, then the board at the end.
    pub(super) fn strip(&self, start: &Board, versus: Option<&Chain>) -> Option<Strip> {
        let links = self.links.as_ref()?;
        let differing =
            versus.and_then(|versus| self.first_difference(versus)).map(|(step, _)| step);
        let boards: Vec<Board> =
            [*start].into_iter().chain(links.iter().map(|link| link.after)).collect();
        let tallest = boards.iter().map(geometry::tallest).max().unwrap_or(0).clamp(1, Board::ROWS);
        let frame = |(step, board): (usize, &Board)| {
            let popped = links.get(step).and_then(|link| link.popped).unwrap_or_default();
            let cell = |row: usize, column: usize| Cell {
                symbol: SYMBOLS[board.code(row, column)].into(),
                marked: popped.code(row, column) != 0,
            };
            let row = |row| (0..Board::COLUMNS).map(|column| cell(row, column)).collect();
            let name = if step < links.len() { format!("step {}", step + 1) } else { "end".into() };
            let caption = if differing == Some(step) { name + " differs" } else { name };
            Frame { caption, rows: (Board::ROWS - tallest..Board::ROWS).map(row).collect() }
        };
        Some(Strip {
            title: counted(self.count, "chain"),
            frames: boards.iter().enumerate().map(frame).collect(),
        })
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}

impl From<Vec<Step>> for Chain {
    fn from(steps: Vec<Step>) -> Chain {
        let links = steps.iter().map(|step| Link { popped: Some(step.popped), after: step.after });
        Chain { count: steps.len() as i64, links: Some(links.collect()) }
    }
}

/// The board after each step.
impl From<Vec<Board>> for Chain {
    fn from(boards: Vec<Board>) -> Chain {
        let links = boards.iter().map(|&after| Link { popped: None, after });
        Chain { count: boards.len() as i64, links: Some(links.collect()) }
    }
}

macro_rules! from_count {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Chain {
            fn from(count: $integer) -> Chain {
                Chain { count: i64::try_from(count as i128).unwrap_or(i64::MAX), links: None }
            }
        }
    )*};
}

from_count!(u8 u16 u32 u64 usize i32 i64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_that_a_broken_kernel_left_can_be_drawn() {
        let broken = Board { planes: [u128::MAX; 3] };
        let chain = Chain::from(vec![Step { popped: broken, after: broken }]);
        let frames = chain.strip(&Board::EMPTY, None).unwrap().frames;
        assert_eq!((frames[1].rows.len(), frames[1].rows[0][0].symbol), (12, '?'));
    }

    #[test]
    fn a_wrong_step_shows_although_the_count_is_right() {
        let board = Board::from_bottom_rows(&["G.....", "RRRR.."]).unwrap();
        let right: Vec<Step> = board.steps().collect();
        let verdict = |actual: Chain| actual.compare(&right.clone().into()).err();
        let at = |step, how| Some(format!("They first differ at step {step}: {how}."));
        assert_eq!([verdict(1.into()), verdict(vec![right[0].after].into())], [None, None]);
        assert_eq!(verdict(2.into()), Some(String::new()));
        assert_eq!(verdict(vec![Board::EMPTY].into()), at(1, "another board is left"));
        assert_eq!(
            verdict(vec![Step { popped: board, ..right[0] }].into()),
            at(1, "other cells pop")
        );
        assert_eq!(verdict(Vec::<Board>::new().into()), at(1, "the solver pops nothing"));
        assert_eq!(verdict(vec![right[0]; 2].into()), at(2, "nothing should pop"));
    }
}
