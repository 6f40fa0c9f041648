//! Plain searches, and the mistakes that people make in them.

use std::collections::VecDeque;

use arbitrary::Unstructured;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Puzzle, Route, generate};
use crate::Verdict;
use crate::engine::Reply;
use crate::games::mutant::{HasMutants, Mutant, catalogue};
use crate::puzzle::State;

use Bug::*;

catalogue! {
    WrapsRows "wraps-rows" "lets a move by one cell wrap across rows",
    CountsStates "counts-states" "counts the states on the path, not the moves",
    BlankFirst "blank-first" "aims for a goal with the blank first",
    DepthFirst "depth-first" "searches depth first with a visited set",
    Overestimates "overestimates" "runs A* with an estimate that can be too high, and so finds longer paths",
    ClosesOnPush "closes-on-push" "runs A* but never improves a state once it is queued",
    LosesZero "loses-zero" "loses a leading zero in its integer key",
    KeyOmitsBlank "key-omits-blank" "leaves the blank's place out of its visited key",
    ZeroIsUnvisited "zero-is-unvisited" "takes distance 0 for unvisited",
    DepthLimit "depth-limit" "gives up beyond 30 moves",
    StateLimit "state-limit" "gives up after 100,000 states",
    ParityWithBlank "parity-with-blank" "counts the blank in its parity test",
    Silent "silent" "prints nothing when there is no solution",
    Asserts "asserts" "fails an assertion when there is no solution",
    NoGoalTest "no-goal-test" "never tests whether the start is the goal",
}

/// Nine tiles of four bits, the first cell lowest.
type Key = u64;

const GOAL: Key = 0x0_8765_4321;

impl HasMutants for Puzzle {
    fn mutants(&self) -> Vec<Mutant<Puzzle>> {
        Mutant::all(CATALOGUE, solve)
    }

    fn uniform(&self, bytes: &mut Unstructured<'_>) -> State {
        generate::uniform(bytes)
    }
}

fn solve(state: &State, bug: Option<Bug>) -> Reply<Route> {
    let tiles = state.tiles();
    let start = tiles.iter().rev().fold(0, |key, &tile| key << 4 | Key::from(tile));
    let inversions = |counted: &dyn Fn(u8) -> bool| {
        let pairs =
            (0..9).flat_map(|later| (0..later).map(move |earlier| (tiles[earlier], tiles[later])));
        pairs.filter(|&(earlier, later)| earlier > later && counted(later)).count()
    };
    let distance = match bug {
        Some(ParityWithBlank) if inversions(&|_| true) % 2 == 1 => None,
        // A search would come to the same, after 181,440 states.
        _ if inversions(&|tile| tile != 0) % 2 == 1 => None,
        Some(NoGoalTest) => from_both_ends(start),
        Some(DepthFirst) => depth_first(start),
        _ => best_first(start, bug),
    };
    match (bug, distance) {
        (Some(Silent), None) => Reply::Printed("".into()),
        (Some(Asserts), None) => Reply::broke(Verdict::Crash, "assertion failed: found"),
        (Some(CountsStates), Some(moves)) => Reply::FinalAnswer(Some(moves + 1).into()),
        _ => Reply::FinalAnswer(distance.into()),
    }
}

/// Takes states by moves made plus an estimate. With no estimate, that is breadth first.
fn best_first(start: Key, bug: Option<Bug>) -> Option<usize> {
    let goal = if bug == Some(BlankFirst) { GOAL << 4 } else { GOAL };
    let estimate = |key: Key| match bug {
        Some(WrapsRows | KeyOmitsBlank | StateLimit | BlankFirst | LosesZero) => 0,
        // Distance along the list of cells counts a vertical move as three.
        Some(Overestimates) => away_from_home(key, usize::abs_diff),
        _ => away_from_home(key, |a, b| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)),
    };
    let visited_key = |key: Key| match bug {
        Some(KeyOmitsBlank) => {
            let tiles = (0..9).map(|cell| tile(key, cell)).filter(|&tile| tile != 0);
            tiles.fold(0, |key, tile| key << 4 | tile)
        }
        _ => key,
    };
    let unvisited = if bug == Some(ZeroIsUnvisited) { 0 } else { usize::MAX };
    let limit = if bug == Some(DepthLimit) { 30 } else { usize::MAX };
    let mut best = FxHashMap::from_iter([(visited_key(start), 0)]);
    let mut queues = vec![VecDeque::new(); 128];
    queues[estimate(start)].push_back((start, 0));
    while let Some((key, moves)) = queues.iter_mut().find_map(VecDeque::pop_front) {
        if key == goal {
            return Some(moves).filter(|&moves| moves != unvisited);
        }
        if moves + estimate(key) > limit || bug == Some(StateLimit) && best.len() > 100_000 {
            break;
        }
        for next in neighbours(key, bug) {
            let known = best.entry(visited_key(next)).or_insert(unvisited);
            if *known == unvisited || moves + 1 < *known && bug != Some(ClosesOnPush) {
                *known = moves + 1;
                queues[moves + 1 + estimate(next)].push_back((next, moves + 1));
            }
        }
    }
    None
}

/// A level from each end in turn, until a move reaches a state that the other end has seen.
fn from_both_ends(start: Key) -> Option<usize> {
    let mut ends = [start, GOAL].map(|key| (FxHashSet::from_iter([key]), vec![key]));
    for moves in 1.. {
        let [(seen, level), (others, _)] = &mut ends;
        let reached = level.iter().flat_map(|&key| neighbours(key, None));
        *level = reached.filter(|&next| seen.insert(next)).collect();
        if level.iter().any(|key| others.contains(key)) {
            return Some(moves);
        }
        if level.is_empty() {
            break;
        }
        ends.reverse();
    }
    None
}

fn depth_first(start: Key) -> Option<usize> {
    let (mut visited, mut stack) = (FxHashSet::from_iter([start]), vec![(start, 0)]);
    while let Some((key, moves)) = stack.pop() {
        if key == GOAL {
            return Some(moves);
        }
        stack.extend(
            neighbours(key, None)
                .filter(|&next| visited.insert(next))
                .map(|next| (next, moves + 1)),
        );
    }
    None
}

fn tile(key: Key, cell: usize) -> Key {
    key >> (4 * cell) & 15
}

fn neighbours(key: Key, bug: Option<Bug>) -> impl Iterator<Item = Key> {
    let blank = (0..9).find(|&cell| tile(key, cell) == 0).unwrap_or(0);
    let can_reach = move |&cell: &usize| match bug {
        Some(LosesZero) if blank == 0 => false,
        Some(WrapsRows) => cell < 9,
        _ => cell < 9 && (cell / 3 == blank / 3 || cell % 3 == blank % 3),
    };
    let cells =
        [-3, 3, -1, 1].map(|step| blank.wrapping_add_signed(step)).into_iter().filter(can_reach);
    cells.map(move |cell| key & !(15 << (4 * cell)) | tile(key, cell) << (4 * blank))
}

fn away_from_home(key: Key, apart: fn(usize, usize) -> usize) -> usize {
    let homes = (0..9).filter_map(|cell| Some((cell, (tile(key, cell) as usize).checked_sub(1)?)));
    homes.map(|(cell, home)| apart(cell, home)).sum()
}

#[cfg(test)]
#[test]
fn without_a_bug_the_plain_solver_is_right() {
    let plain = crate::Subject::replying("plain", |state| solve(state, None));
    crate::Check::new(&super::TABLE_PUZZLE, plain).seed(1).cases(300).assert();
}

#[cfg(test)]
#[test]
fn three_mistakes_show_only_at_the_least_and_the_greatest_depth() {
    for (depth, level) in super::oracle::TABLE.levels().iter().enumerate() {
        let state = super::oracle::state_of(level[0]);
        let right = Route::from(Some(depth));
        let is_wrong =
            |bug| !matches!(solve(&state, Some(bug)), Reply::FinalAnswer(route) if route == right);
        let wrong = [NoGoalTest, ZeroIsUnvisited, DepthLimit].map(is_wrong);
        assert_eq!(wrong, [depth == 0, depth == 0, depth == 31], "{depth}");
    }
}
