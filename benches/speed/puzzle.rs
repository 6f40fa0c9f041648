use std::hint::black_box;
use std::sync::LazyLock;

use divan::Bencher;
use pathfinding::directed::{astar::astar, bfs::bfs_bidirectional, idastar::idastar};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use twinsolve::puzzle::{Move, Solver, State};
use twinsolve_reference::table::Table;

const SAMPLE: usize = 1000;

/// Every solvable state with its distance, shuffled, so that any prefix is a uniform sample.
static STATES: LazyLock<Vec<(State, u32)>> = LazyLock::new(|| {
    let table = Table::build();
    let all = table.levels().iter().flatten();
    let mut states: Vec<_> =
        all.map(|&t| (State::from_tiles(t).unwrap(), table.distance(t).unwrap())).collect();
    states.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    states
});

fn solve_sample(
    bencher: Bencher<'_, '_>,
    count: usize,
    distance: impl Fn(State) -> Option<u32> + Sync,
) {
    let states = &STATES[..count];
    bencher.counter(count).bench(|| {
        states
            .iter()
            .for_each(|&(state, right)| assert_eq!(distance(black_box(state)), Some(right)));
    });
}

/// `pathfinding` gets the same packed states and moves that our solver uses, with no allocation.
fn neighbours(state: &State) -> impl Iterator<Item = State> + use<> {
    Move::ALL.map(|direction| state.moved(direction)).into_iter().flatten()
}

fn weighted(state: &State) -> impl Iterator<Item = (State, u32)> + use<> {
    neighbours(state).map(|next| (next, 1))
}

fn manhattan(state: &State) -> u32 {
    static APART: LazyLock<[[u8; 9]; 9]> = LazyLock::new(|| {
        let apart = |a: usize, b: usize| ((a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)) as u8;
        std::array::from_fn(|cell| {
            std::array::from_fn(|tile| tile.checked_sub(1).map_or(0, |home| apart(cell, home)))
        })
    });
    APART.iter().zip(state.tiles()).map(|(row, tile)| u32::from(row[usize::from(tile)])).sum()
}

#[divan::bench(sample_count = 2)]
fn literal_port(bencher: Bencher<'_, '_>) {
    solve_sample(bencher, 20, |state| {
        twinsolve_reference::puzzle::solve(state.tiles().map(i32::from)).try_into().ok()
    });
}

#[divan::bench(sample_count = 10)]
fn pathfinding_bfs_bidirectional(bencher: Bencher<'_, '_>) {
    solve_sample(bencher, SAMPLE, |state| {
        bfs_bidirectional(&state, &State::GOAL, neighbours, neighbours)
            .map(|path| path.len() as u32 - 1)
    });
}

#[divan::bench(sample_count = 10)]
fn pathfinding_astar(bencher: Bencher<'_, '_>) {
    solve_sample(bencher, SAMPLE, |state| {
        astar(&state, weighted, manhattan, |s| *s == State::GOAL).map(|found| found.1)
    });
}

#[divan::bench(sample_count = 10)]
fn pathfinding_idastar(bencher: Bencher<'_, '_>) {
    solve_sample(bencher, SAMPLE, |state| {
        idastar(&state, weighted, manhattan, |s| *s == State::GOAL).map(|found| found.1)
    });
}

#[divan::bench]
fn cold_distance(bencher: Bencher<'_, '_>) {
    solve_sample(bencher, SAMPLE, State::distance);
}

#[divan::bench]
fn cold_path(bencher: Bencher<'_, '_>) {
    solve_sample(bencher, SAMPLE, |state| state.path().map(|moves| moves.len() as u32));
}

#[divan::bench]
fn reused_on_all_states_with_set_up(bencher: Bencher<'_, '_>) {
    bencher.counter(STATES.len()).bench(|| {
        let mut solver = Solver::new();
        STATES
            .iter()
            .for_each(|&(state, right)| assert_eq!(solver.distance(black_box(state)), Some(right)));
    });
}
