//! The oracles and the two solvers as subjects.

use std::cell::RefCell;

use super::{Puzzle, Route, oracle};
use crate::engine::Reply;
use crate::games::{BatchSolver, Solvers};
use crate::puzzle::{Solver, State};
use crate::{Subject, Verdict};

/// A state as far from the goal as any.
const DEEPEST: [u8; 9] = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/// Up to this depth, a new solver takes well under a millisecond.
const QUICK_FROM_NEW: i64 = 12;

impl Solvers for Puzzle {
    fn fast_solvers(&self) -> Vec<Subject<'static, Puzzle>> {
        vec![
            Subject::new("fast", |state: &State| Route::both(state.distance(), state.path())),
            Subject::replying("reused", |state| reused(*state)),
        ]
    }

    fn other_solvers(&self) -> Vec<Subject<'static, Puzzle>> {
        vec![
            Subject::new("reference", |state: &State| oracle::port(*state)),
            Subject::new("table", |state: &State| oracle::depth(*state)),
        ]
    }

    fn batch_solver(&self, name: &str) -> Option<BatchSolver<State>> {
        let mut kept = match name {
            "fast" => None,
            "reused" => Some(Solver::new()),
            _ => return None,
        };
        Some(Box::new(move |states, answers| {
            let distance = |&state: &State| {
                kept.as_mut().map_or_else(|| state.distance(), |kept| kept.distance(state))
            };
            answers.extend(
                states.iter().map(distance).map(|moves| moves.map_or(-1, |moves| moves as i32)),
            );
        }))
    }

    fn default_batch_solver(&self) -> &'static str {
        "reused"
    }
}

/// Asks a solver that has finished growing, and for a shallow state a new one too. One that kept
/// growing from case to case could fail in a way that the case alone does not reproduce.
fn reused(state: State) -> Reply<Route> {
    thread_local! {
        static GROWN: RefCell<Solver> = {
            let mut solver = Solver::new();
            solver.distance(oracle::state_of(DEEPEST));
            solver.into()
        };
    }
    let ask = |solver: &mut Solver| Route::both(solver.distance(state), solver.path(state));
    let grown = GROWN.with_borrow_mut(ask);
    match (grown.distance() <= QUICK_FROM_NEW).then(|| ask(&mut Solver::new())) {
        Some(new) if new != grown => {
            let detail = format!("A new solver gives {new:?}, and a used one {grown:?}.");
            Reply::broke(Verdict::WrongAnswer, detail)
        }
        _ => Reply::Answer(grown),
    }
}
