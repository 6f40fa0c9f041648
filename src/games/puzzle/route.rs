use std::fmt;

use super::oracle;
use crate::picture::{Cell, Frame, Strip};
use crate::puzzle::{Move, State};
use crate::text::counted;

/// An answer to [`Puzzle`](crate::Puzzle): the fewest moves or -1, and the moves if they are known.
///
/// A subject returns anything that converts to this: the judge's number, an optional distance, or an
/// optional path. A path is replayed, not compared, since shortest paths are not unique.
///
/// ```
/// use twinsolve::{Route, puzzle::Move};
///
/// assert_eq!(Route::from(None::<u32>).to_string(), "-1");
/// assert_eq!(Route::from(Some(vec![Move::Right])).distance(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    distance: i64,
    moves: Option<Vec<Move>>,
}

impl Route {
    /// The number of moves, as the judge reads it: -1 if there is no way.
    pub fn distance(&self) -> i64 {
        self.distance
    }

    /// A distance and a path that were found separately, so that both are checked.
    pub(super) fn both(distance: Option<u32>, path: Option<Vec<Move>>) -> Route {
        assert_eq!(distance.is_some(), path.is_some(), "only one of distance and path was found");
        Route { moves: path, ..distance.into() }
    }

    pub(super) fn compare(&self, start: State, expected: &Route) -> Result<(), String> {
        if let Some(moves) = &self.moves {
            let mut state = start;
            for (number, &direction) in (1..).zip(moves) {
                let next = oracle::moved(state, direction)
                    .ok_or_else(|| format!("Its move {number} leaves the board."))?;
                if oracle::depth(next) >= oracle::depth(state) {
                    return Err(format!("Its move {number} brings the goal no nearer."));
                }
                state = next;
            }
            if state != State::GOAL {
                return Err("Its moves stop short of the goal.".to_owned());
            }
            if moves.len() as i64 != self.distance {
                return Err(format!("Its path has {}.", counted(moves.len(), "move")));
            }
        }
        if self.distance == expected.distance { Ok(()) } else { Err(String::new()) }
    }

    /// Each state with the tile that moves next marked. Without moves, `or_shortest` draws the table's.
    pub(super) fn strip(&self, start: State, or_shortest: bool) -> Option<Strip> {
        let shortest = || {
            (or_shortest && self.distance >= 0)
                .then(|| oracle::descent(start).map(|(step, _)| step).collect())
        };
        let moves: Vec<Move> =
            self.moves.clone().or_else(shortest).or(or_shortest.then(Vec::new))?;
        let (mut state, mut frames) = (Some(start), Vec::new());
        for step in 0..=moves.len().min(MOST_DRAWN) {
            let Some(tiles) = state.map(State::tiles) else { break };
            state = moves.get(step).and_then(|&direction| oracle::moved(state?, direction));
            let cell = |at: usize| Cell {
                symbol: if tiles[at] == 0 { '.' } else { char::from(b'0' + tiles[at]) },
                marked: state.is_some_and(|next| next.tiles()[at] == 0),
            };
            let caption =
                if step < moves.len() { format!("move {}", step + 1) } else { "end".to_owned() };
            frames.push(Frame {
                caption,
                rows: (0..3).map(|row| (3 * row..3 * row + 3).map(cell).collect()).collect(),
            });
        }
        let title = if self.distance < 0 {
            "-1, no way to the goal".to_owned()
        } else {
            counted(self.distance, "move")
        };
        Some(Strip { title, frames })
    }
}

/// A wrong path can have thousands of moves.
const MOST_DRAWN: usize = 40;

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.distance.fmt(f)
    }
}

/// The judge's number: -1 if there is no way.
impl From<i32> for Route {
    fn from(distance: i32) -> Route {
        Route { distance: distance.into(), moves: None }
    }
}

impl From<Option<u32>> for Route {
    fn from(distance: Option<u32>) -> Route {
        Route { distance: distance.map_or(-1, i64::from), moves: None }
    }
}

impl From<Option<usize>> for Route {
    fn from(distance: Option<usize>) -> Route {
        distance.map(|moves| u32::try_from(moves).unwrap_or(u32::MAX)).into()
    }
}

impl From<Option<Vec<Move>>> for Route {
    fn from(moves: Option<Vec<Move>>) -> Route {
        Route { distance: moves.as_ref().map_or(-1, |moves| moves.len() as i64), moves }
    }
}

#[cfg(test)]
#[test]
fn a_path_must_be_legal_shortest_and_complete() {
    use Move::*;
    let start: State = "103425786".parse().unwrap();
    let verdict = |route: Route| route.compare(start, &3.into()).err();
    let path = |moves: &[Move]| verdict(Some(moves.to_vec()).into());
    assert_eq!([path(&[Down, Right, Down]), verdict(Some(3_usize).into())], [None, None]);
    assert_eq!(path(&[Up, Right, Down]).unwrap(), "Its move 1 leaves the board.");
    assert_eq!(path(&[Down, Left, Down]).unwrap(), "Its move 2 brings the goal no nearer.");
    assert_eq!(path(&[Down, Right]).unwrap(), "Its moves stop short of the goal.");
    assert_eq!(
        verdict(Route::both(Some(5), Some(vec![Down, Right, Down]))).unwrap(),
        "Its path has 3 moves."
    );
    assert_eq!(verdict((-1).into()).unwrap(), "");
}
