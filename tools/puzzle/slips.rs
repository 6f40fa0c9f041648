//! Searches that are slightly wrong. The slips come from the rules, and not from the mutants.

use std::collections::VecDeque;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use twinsolve::puzzle::State;
use twinsolve_reference::table::{self, Table, Tiles};

use crate::decks::Slips;

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::build);

const LONGEST: usize = 31;
/// The deepest state that a person solves at a glance.
const SHALLOW: u32 = 8;

// The classes of states.
const EASY: usize = 0;
const HARD: usize = 1;
const UNSOLVABLE: usize = 2;

#[derive(Clone, Copy)]
enum SearchSlip {
    /// The blank never goes from this cell in this direction: at all, or on this move from the
    /// start or from the end, or in exchange for this tile.
    MissedMove {
        cell: Option<usize>,
        direction: usize,
        when: When,
    },
    /// The blank can also go between these cells.
    FalseMove {
        from: usize,
        to: usize,
    },
    /// The estimate is higher by `by` while the tile is on the cell. `None` is any but at home.
    HighEstimate {
        tile: Option<u8>,
        cell: Option<usize>,
        by: usize,
        newest_first: bool,
    },
    /// A state keeps the first distance that it gets.
    NeverImproves {
        first_direction: usize,
        turns_the_rest: bool,
        newest_first: bool,
    },
    /// The search gives up beyond this many moves.
    Limit(u32),
    /// The search has room for only so many states.
    Room {
        states: usize,
        newest_first: bool,
    },
    /// The parity test leaves out the pairs with this cell, or with this tile.
    ParityWithoutCell(usize),
    ParityWithoutTile(u8),
    ParityWithoutPair(usize, usize),
    /// The parity test is wrong while the blank is here.
    ParityAt(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum When {
    Always,
    First,
    Last,
    ForTile(u8),
}

/// The slips, grouped by kind.
pub(super) struct PuzzleSlips(Vec<Vec<SearchSlip>>);

impl PuzzleSlips {
    pub fn new() -> Self {
        use SearchSlip::*;
        let missed = |when| {
            Vec::from_iter((0..36).map(|n| MissedMove {
                cell: Some(n / 4),
                direction: n % 4,
                when,
            }))
        };
        let for_tiles = (4..36).map(|n| MissedMove {
            cell: None,
            direction: n % 4,
            when: When::ForTile(n as u8 / 4),
        });
        let cell_pairs = || (0..81).map(|n| (n / 9, n % 9));
        let false_moves = cell_pairs().filter(|&(from, to): &(usize, usize)| {
            apart(from, to) > 1 && [1, 2, 4, 6].contains(&from.abs_diff(to))
        });
        let high = |tile, cell, by, newest_first| HighEstimate { tile, cell, by, newest_first };
        let never_improves = (0..16).map(|n| NeverImproves {
            first_direction: n / 4,
            turns_the_rest: n & 2 == 0,
            newest_first: n & 1 == 0,
        });
        let rooms = |newest_first| (1..=24).map(move |n| Room { states: 2000 * n, newest_first });
        PuzzleSlips(vec![
            missed(When::Always),
            [missed(When::First), missed(When::Last)].concat(),
            for_tiles.collect(),
            false_moves.map(|(from, to)| FalseMove { from, to }).collect(),
            (0..36).map(|n| high(Some(n as u8 / 4), None, 1 + n % 2, n & 2 == 0)).collect(),
            (0..18).map(|n| high(None, Some(n / 2), 1 + n % 2, true)).collect(),
            cell_pairs().map(|(tile, cell)| high(Some(tile as u8), Some(cell), 2, true)).collect(),
            never_improves.collect(),
            (20..LONGEST as u32).map(Limit).collect(),
            rooms(true).collect(),
            rooms(false).collect(),
            (0..9)
                .flat_map(|n| [ParityWithoutCell(n), ParityWithoutTile(n as u8), ParityAt(n)])
                .collect(),
            cell_pairs().filter(|(a, b)| a < b).map(|(a, b)| ParityWithoutPair(a, b)).collect(),
        ])
    }
}

impl Slips for PuzzleSlips {
    type Case = State;

    fn kinds(&self) -> Vec<usize> {
        self.0.iter().map(Vec::len).collect()
    }

    fn revealed_by(&self, state: &State) -> Vec<usize> {
        let slips = self.0.iter().flatten().enumerate();
        slips.filter(|(_, slip)| slip.shows_on(state.tiles())).map(|(number, _)| number).collect()
    }

    fn class_of(&self, state: &State) -> usize {
        match TABLE.distance(state.tiles()) {
            Some(..=SHALLOW) => EASY,
            Some(_) => HARD,
            None => UNSOLVABLE,
        }
    }

    /// Programs are slowest on the unsolvable states.
    fn class_pattern(&self) -> &'static [usize] {
        &[HARD, HARD, UNSOLVABLE, HARD, EASY, HARD, HARD, HARD]
    }
}

impl SearchSlip {
    fn shows_on(self, tiles: Tiles) -> bool {
        let has_odd_inversions = |counts: &dyn Fn(usize, usize) -> bool| {
            let pairs = (0..9).flat_map(|second| (0..second).map(move |first| (first, second)));
            pairs.filter(|&(a, b)| tiles[a] > tiles[b] && tiles[b] > 0 && counts(a, b)).count() % 2
                == 1
        };
        match (self, TABLE.distance(tiles)) {
            (SearchSlip::ParityWithoutCell(cell), _) => {
                has_odd_inversions(&|a, b| a == cell || b == cell)
            }
            (SearchSlip::ParityWithoutTile(tile), _) => {
                has_odd_inversions(&|a, b| tiles[a] == tile || tiles[b] == tile)
            }
            (SearchSlip::ParityWithoutPair(first, second), _) => {
                has_odd_inversions(&|a, b| (a, b) == (first, second))
            }
            (SearchSlip::ParityAt(cell), _) => tiles[cell] == 0,
            // A move past an odd number of tiles changes the parity.
            (SearchSlip::FalseMove { from, to }, None) => from.abs_diff(to) % 2 == 0,
            (_, None) => false,
            (SearchSlip::Limit(most), Some(depth)) => depth > most,
            (SearchSlip::MissedMove { .. }, Some(depth)) => !self.has_a_way(tiles, depth, true),
            (_, Some(depth)) => self.search(tiles, depth as usize) != Some(depth as usize),
        }
    }

    /// Whether a shortest way does without the missed move.
    fn has_a_way(self, tiles: Tiles, depth: u32, is_first: bool) -> bool {
        let SearchSlip::MissedMove { cell, direction, when } = self else { return true };
        let goes_on = |way| {
            let Some(next) = table::moved(tiles, way) else { return false };
            let is_now = match when {
                When::Always => true,
                When::First => is_first,
                When::Last => depth == 1,
                When::ForTile(tile) => next[blank(tiles)] == tile,
            };
            let is_missed = is_now && way == direction && cell.is_none_or(|cell| tiles[cell] == 0);
            !is_missed
                && TABLE.distance(next) == Some(depth - 1)
                && self.has_a_way(next, depth - 1, false)
        };
        depth == 0 || (0..4).any(goes_on)
    }

    /// A* with this slip. It gives up once it can no longer find a way of `right` moves.
    fn search(self, start: Tiles, right: usize) -> Option<usize> {
        let (mut directions, mut takes_newest) = ([0, 1, 2, 3], true);
        match self {
            SearchSlip::HighEstimate { newest_first, .. }
            | SearchSlip::Room { newest_first, .. } => takes_newest = newest_first,
            SearchSlip::NeverImproves { first_direction, turns_the_rest, newest_first } => {
                directions.rotate_left(first_direction);
                directions[1..].rotate_left(usize::from(turns_the_rest));
                takes_newest = newest_first;
            }
            _ => {}
        }
        let mut best = FxHashMap::from_iter([(start, 0)]);
        let mut queues = vec![VecDeque::new(); 2 * LONGEST + 8];
        queues[self.estimate(start)].push_back((start, 0));
        loop {
            let queue = queues.iter_mut().take(right + 3).find(|queue| !queue.is_empty())?;
            let (tiles, moves) = if takes_newest { queue.pop_back() } else { queue.pop_front() }?;
            if tiles == State::GOAL.tiles() {
                return Some(moves);
            }
            if matches!(self, SearchSlip::Room { states, .. } if best.len() > states) {
                return None;
            }
            let false_move = match self {
                SearchSlip::FalseMove { from, to } if tiles[from] == 0 => {
                    let mut swapped = tiles;
                    swapped.swap(from, to);
                    Some(swapped)
                }
                _ => None,
            };
            for next in
                directions.iter().filter_map(|&way| table::moved(tiles, way)).chain(false_move)
            {
                let known = best.entry(next).or_insert(usize::MAX);
                if *known == usize::MAX
                    || moves + 1 < *known && !matches!(self, SearchSlip::NeverImproves { .. })
                {
                    *known = moves + 1;
                    queues[moves + 1 + self.estimate(next)].push_back((next, moves + 1));
                }
            }
        }
    }

    fn estimate(self, tiles: Tiles) -> usize {
        let of_cell = |at: usize| {
            let away = apart(at, (usize::from(tiles[at]) + 8) % 9);
            let excess = match self {
                SearchSlip::HighEstimate { tile, cell, by, .. }
                    if away > 0
                        && tile.is_none_or(|tile| tile == tiles[at])
                        && cell.is_none_or(|cell| cell == at) =>
                {
                    by
                }
                _ => 0,
            };
            excess + if tiles[at] == 0 { 0 } else { away }
        };
        (0..9).map(of_cell).sum()
    }
}

fn blank(tiles: Tiles) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap_or(0)
}

fn apart(first: usize, second: usize) -> usize {
    (first / 3).abs_diff(second / 3) + (first % 3).abs_diff(second % 3)
}
