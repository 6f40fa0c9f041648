//! States at every depth, and ways from a state to others near it.

use std::sync::LazyLock;

use twinsolve_reference::table;

use super::oracle::{self, TABLE, state_of, with_other_parity};
use crate::Enumerate;
use crate::games::choose::Choose;
use crate::games::decks::Decks;
use crate::puzzle::{Move, State};

static DECKS: LazyLock<Decks<State>> = LazyLock::new(|| Decks::new(include_str!("decks.txt")));

/// One for each depth, and four for unsolvable states.
pub const TURNS: usize = 36;

pub(super) fn deck(seed: u64) -> Vec<State> {
    DECKS.deck(seed).to_vec()
}

/// Half the states take every depth in turn. Shallow ones catch few mistakes, so a quarter come from
/// the decks, and a quarter are deep states with few shortest paths.
pub(super) fn state(bytes: &mut impl Choose) -> State {
    let turn = bytes.below(2 * TURNS);
    match turn % 4 {
        1 => DECKS.any_case(bytes),
        3 => with_few_paths(bytes),
        _ => by_depth(turn / 2, bytes),
    }
}

/// The one of four deep states whose way to the goal forks least. With one shortest path, every move counts.
pub fn with_few_paths(bytes: &mut impl Choose) -> State {
    let level = &TABLE.levels()[bytes.between(16..=29)];
    let is_a_fork = |&state: &State| {
        let is_nearer = |&next: &_| TABLE.distance(next) < oracle::depth(state);
        table::neighbours(state.tiles()).filter(is_nearer).count() > 1
    };
    let forks = |&start: &State| {
        let path = oracle::descent(start).map(|(_, state)| state);
        path.chain([start]).filter(is_a_fork).count()
    };
    (0..4).map(|_| state_of(bytes.pick(level))).min_by_key(forks).unwrap_or(State::GOAL)
}

/// Every depth is as likely as any other, though half of all states lie within two of depth 22.
/// Unsolvable states get one turn in nine, not their natural half: programs are slowest on them.
pub fn by_depth(turn: usize, bytes: &mut impl Choose) -> State {
    let levels = TABLE.levels();
    // Stepping by 11 spreads any few consecutive turns over shallow and deep.
    match levels.get(turn * 11 % TURNS) {
        Some(level) => state_of(bytes.pick(level)),
        None => {
            let depth = bytes.below(levels.len());
            with_other_parity(state_of(bytes.pick(&levels[depth])))
        }
    }
}

pub(super) fn uniform(bytes: &mut impl Choose) -> State {
    let mut tiles = State::GOAL.tiles();
    bytes.shuffle(&mut tiles);
    state_of(tiles)
}

fn swapped(state: State, first: usize, second: usize) -> State {
    state_of(oracle::swapped(state.tiles(), first, second))
}

pub(super) fn mutated(state: State, bytes: &mut impl Choose) -> State {
    match bytes.below(4) {
        0 => (0..bytes.between(1..=2))
            .fold(state, |state, _| swapped(state, bytes.below(9), bytes.below(9))),
        _ => (0..bytes.between(1..=8))
            .fold(state, |state, _| oracle::moved(state, bytes.pick(&Move::ALL)).unwrap_or(state)),
    }
}

/// The first state's tiles, shuffled as the second shuffles the goal's.
pub(super) fn composed(first: State, second: State) -> State {
    state_of(second.tiles().map(|tile| first.tiles()[(usize::from(tile) + 8) % 9]))
}

/// States on the way to the goal, nearest to it first; then neighbours; then swaps of two tiles.
pub(super) fn simpler(state: State) -> Vec<State> {
    let mut states: Vec<State> = oracle::descent(state).map(|(_, state)| state).collect();
    states.reverse();
    states.extend(table::neighbours(state.tiles()).map(state_of));
    if oracle::depth(state).is_none() {
        states.insert(0, with_other_parity(State::GOAL));
        states.extend(
            (0..9).flat_map(|first| (0..first).map(move |second| swapped(state, first, second))),
        );
    }
    states
}

/// All 362,880 states: the solvable ones by depth, and then the others in the same order.
pub(super) struct ByDepth;

impl ByDepth {
    pub const SOLVABLE: u64 = 181_440;
}

impl Enumerate<State> for ByDepth {
    fn nth(&self, index: u64) -> Option<State> {
        let solvable =
            state_of(*TABLE.levels().iter().flatten().nth((index % Self::SOLVABLE) as usize)?);
        match index / Self::SOLVABLE {
            0 => Some(solvable),
            1 => Some(with_other_parity(solvable)),
            _ => None,
        }
    }
}
