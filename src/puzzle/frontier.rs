//! One side of the bidirectional search: every level that it has reached, breadth first.
//!
//! A level is sorted by the blank's cell, and then by the move that led there. All states in such a
//! run make the same moves, so growing a level is a few straight loops that vectorise.
//!
//! There is no visited set. Never undoing the last move avoids nearly all repeats, since the shortest
//! cycle has twelve moves, and the rest cost less to carry than to find.

use std::ops::Range;

use super::order::{Order, Slide};
use super::{Move, State};

/// A level has a run for each cell and move. Entry `4 * cell + move` is where that run starts in
/// `orders`, and the next entry is where it ends.
type RunStarts = [u32; 9 * 4 + 1];

pub(super) struct Side {
    root: State,
    orders: Vec<Order>,
    /// Depth 0 first.
    levels: Vec<RunStarts>,
}

impl Side {
    pub fn new(root: State) -> Side {
        // Room for most searches; the deepest grow.
        let mut orders = Vec::with_capacity(8192);
        let mut levels = Vec::with_capacity(17);
        orders.push(root.order);
        levels.push(std::array::from_fn(|run| u32::from(run / 4 > root.blank.into())));
        Side { root, orders, levels }
    }

    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// The deepest level's states that have the blank in `cell`.
    pub fn frontier(&self, cell: usize) -> &[Order] {
        &self.orders[span(&self.levels[self.depth()], 4 * cell..4 * cell + 4)]
    }

    /// Adds the next level.
    pub fn grow(&mut self) {
        let last = self.levels[self.depth()];
        let mut next: RunStarts = [self.orders.len() as u32; 9 * 4 + 1];
        for cell in 0..9 {
            for arrival in Move::ALL {
                if let Some(source) = arrival.opposite().target(cell) {
                    self.advance(&last, source, arrival, cell);
                }
                next[4 * cell + arrival as usize + 1] = self.orders.len() as u32;
            }
        }
        self.levels.push(next);
    }

    /// Moves the states of `level` from `source` to `cell`, but for those that just came from there.
    #[inline(always)]
    fn advance(&mut self, level: &RunStarts, source: usize, direction: Move, cell: usize) {
        let all = span(level, 4 * source..4 * source + 4);
        if all.is_empty() {
            return;
        }
        let start = self.orders.len();
        if self.depth() == 0 {
            self.orders.push(self.root.order);
        } else {
            let run = 4 * source + direction.opposite() as usize;
            let returning = span(level, run..run + 1);
            self.orders.extend_from_within(all.start..returning.start);
            self.orders.extend_from_within(returning.end..all.end);
        }
        if matches!(direction, Move::Up | Move::Down) {
            let slide = Slide::between(source, cell);
            self.orders[start..].iter_mut().for_each(|order| *order = slide.apply(*order));
        }
    }

    /// The moves that lead from `state`, which is on the frontier, back to the root.
    pub fn way_back(&self, mut state: State) -> Vec<Move> {
        let step_back = |level: &RunStarts| {
            let (back, parent) = Move::ALL
                .into_iter()
                .filter_map(|back| Some((back, state.moved(back)?)))
                .find(|(_, parent)| {
                    let run = 4 * usize::from(parent.blank);
                    self.orders[span(level, run..run + 4)].contains(&parent.order)
                })
                .expect("every state has a parent in the level before");
            state = parent;
            back
        };
        self.levels[..self.depth()].iter().rev().map(step_back).collect()
    }
}

fn span(level: &RunStarts, runs: Range<usize>) -> Range<usize> {
    level[runs.start] as usize..level[runs.end] as usize
}
