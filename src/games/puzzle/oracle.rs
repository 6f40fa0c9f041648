//! The puzzle's two references: the literal port, and the table.

use std::sync::LazyLock;

use twinsolve_reference::table::{self, Table, Tiles};

use crate::Error;
use crate::puzzle::{Move, State};

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::build);

/// The port needs about a millisecond at this depth.
const SHALLOW: u32 = 12;
/// One in this many of the other states is given to the port too.
const DEEP_SHARE: u32 = 499;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ReferenceKind {
    /// The table, checked by the port where that is affordable.
    #[default]
    Both,
    Table,
    Port,
}

impl ReferenceKind {
    pub(super) fn answer(self, state: State) -> Result<i32, Error> {
        let by_table = || depth(state).map_or(-1, |depth| depth as i32);
        match self {
            ReferenceKind::Port => Ok(port(state)),
            ReferenceKind::Both if port_can_afford(state) && port(state) != by_table() => {
                Err(Error::new(format!("the port and the table disagree on{state:?}")))
            }
            _ => Ok(by_table()),
        }
    }
}

/// True for shallow states, and for a share of the others that the state itself determines.
pub fn port_can_afford(state: State) -> bool {
    let number = state.tiles().iter().fold(0, |number, &tile| 10 * number + u32::from(tile));
    number % DEEP_SHARE == 0 || depth(state).is_some_and(|depth| depth <= SHALLOW)
}

pub(super) fn port(state: State) -> i32 {
    twinsolve_reference::puzzle::solve(state.tiles().map(i32::from))
}

pub(super) fn depth(state: State) -> Option<u32> {
    TABLE.distance(state.tiles())
}

pub(super) fn state_of(tiles: Tiles) -> State {
    State::from_tiles(tiles).expect("moves and swaps keep a permutation")
}

pub(super) fn swapped(mut tiles: Tiles, first: usize, second: usize) -> Tiles {
    tiles.swap(first, second);
    tiles
}

/// The state with tiles 7 and 8 swapped. Exactly one of the two can be solved.
pub(super) fn with_other_parity(state: State) -> State {
    state_of(state.tiles().map(|tile| if tile >= 7 { 15 - tile } else { tile }))
}

/// A move by the reference's rules, not the fast solver's.
pub(super) fn moved(state: State, direction: Move) -> Option<State> {
    table::moved(state.tiles(), direction as usize).map(state_of)
}

/// A shortest way to the goal: each move, and the state after it.
pub(super) fn descent(mut state: State) -> impl Iterator<Item = (Move, State)> {
    std::iter::from_fn(move || {
        let neighbours = Move::ALL
            .into_iter()
            .filter_map(|direction| Some((direction, moved(state, direction)?)));
        let step = neighbours
            .min_by_key(|&(_, next)| depth(next))
            .filter(|&(_, next)| depth(next) < depth(state))?;
        state = step.1;
        Some(step)
    })
}

/// The state itself if the port can afford it, or else the first shallow one on its way to the goal.
pub(super) fn nearest_affordable(state: State) -> State {
    if port_can_afford(state) {
        return state;
    }
    let solvable = if depth(state).is_some() { state } else { with_other_parity(state) };
    let mut way = descent(solvable).map(|(_, state)| state);
    way.find(|&state| depth(state) <= Some(SHALLOW)).unwrap_or(State::GOAL)
}
