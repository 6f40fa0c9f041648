//! The port and the back ends as subjects.

use super::{Chain, Puyo, faults, port};
use crate::engine::Reply;
use crate::games::{BatchSolver, Solvers};
use crate::puyo::{Backend, Board, Step};
use crate::text::counted;
use crate::{Subject, Verdict};

impl Solvers for Puyo {
    fn fast_solvers(&self) -> Vec<Subject<'static, Puyo>> {
        fast()
    }

    fn other_solvers(&self) -> Vec<Subject<'static, Puyo>> {
        [Subject::new("reference", port::chain)].into_iter().chain(faults::subjects()).collect()
    }

    fn batch_solver(&self, name: &str) -> Option<BatchSolver<Board>> {
        batch(name)
    }
}

fn fast() -> Vec<Subject<'static, Puyo>> {
    let best = Subject::new("fast", |board: &Board| with_count(board.chains(), board.steps()));
    let each = Backend::available().flat_map(|backend| {
        let singly = move |board: &Board| with_count(backend.chains(board), backend.steps(board));
        let batched = move |board: &Board| in_a_batch(backend, board);
        [
            Subject::new(backend.name(), singly),
            Subject::replying(format!("{}-batch", backend.name()), batched),
        ]
    });
    [best].into_iter().chain(each).collect()
}

/// The count and the steps come from different loops, and both are checked.
fn with_count(count: u32, steps: impl Iterator<Item = Step>) -> Chain {
    Chain { count: count.into(), ..steps.collect::<Vec<_>>().into() }
}

/// Solves the board among its own later stages, which leave the work list at different times. The
/// board decides how long the batch is and where it stands in it.
fn in_a_batch(backend: Backend, board: &Board) -> Reply<Chain> {
    let stages: Vec<Board> =
        [*board].into_iter().chain(backend.steps(board).map(|step| step.after)).collect();
    // One board in 16 gets a batch that is longer than the work list. The others get short ones.
    let is_long = board.count() % 16 == 15;
    let len = if is_long { 120 + board.count() } else { stages.len() + board.count() % 8 };
    let stage_at = |slot: usize| (slot + board.count()) % stages.len();
    let boards: Vec<Board> = (0..len).map(|slot| stages[stage_at(slot)]).collect();
    let mut chains = vec![u32::MAX; len];
    backend.chains_batch(&boards, &mut chains);

    // Each stage has one chain fewer than the one before, so every slot implies the board's count.
    let implied = |slot: usize| chains[slot].wrapping_add(stage_at(slot) as u32);
    let Some(odd) = (1..len).find(|&slot| implied(slot) != implied(0)) else {
        return Reply::Answer(implied(0).into());
    };
    let [first, other] = [0, odd].map(|slot| {
        format!(
            "slot {slot}, the board after {}, got {}",
            counted(stage_at(slot), "step"),
            chains[slot]
        )
    });
    Reply::broke(
        Verdict::WrongAnswer,
        format!("A batch of {len} contradicts itself: {first}; {other}."),
    )
}

fn batch(name: &str) -> Option<BatchSolver<Board>> {
    let backend = match name {
        "fast" => Backend::best(),
        _ => Backend::available()
            .find(|backend| backend.name() == name.trim_end_matches("-batch"))?,
    };
    let mut chains = Vec::new();
    Some(Box::new(move |boards, answers| {
        chains.resize(boards.len(), 0);
        backend.chains_batch(boards, &mut chains);
        answers.extend(chains.iter().map(|&count| count as i32));
    }))
}
