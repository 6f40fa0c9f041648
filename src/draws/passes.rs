//! The table of the passes that make draws simpler.
//!
//! Each kind of [`Recording`] lists those that suit it. The numbers of a text can only change, and
//! never go. A generator program costs a launch for each try, so it leaves out the exhaustive ones.

use std::sync::Arc;

use super::change::{Change, Changes};
use super::{Draws, Recording, delete, lower, shorten};
use crate::engine::OnSuccess::{self, Advance, Resume};
use crate::engine::{Cancelled, Pass, Proposal, Proposals, lazily};

/// Deletes whole items, from half of them down to one: `[7, 8, 9]` → `[7, 9]`.
pub(crate) const DELETE: DrawPass = DrawPass::new(1, Resume, delete::items);
/// Lowers a size, and deletes as many items from anywhere: `3, [7, 8, 9]` → `2, [8, 9]`.
pub(crate) const SHORTEN: DrawPass = DrawPass { price: 2, on_success: Resume, changes: None };
/// Lowers many draws at once: `[70, 5, 70]` → `[0, 0, 0]`, or by rank `[2, 1, 2]`.
pub(crate) const FLATTEN: DrawPass = DrawPass::new(3, Resume, lower::flatten);
/// Gives a draw a small value or fewer digits: `4731` → `1`, `473` or `999`.
pub(crate) const LOWER: DrawPass = DrawPass::new(4, Resume, lower::to_plainer_values);
/// Tries every low value, and values with fewer bits: `1337` → `57`.
pub(crate) const SWEEP: DrawPass = DrawPass::new(4, Advance, lower::sweep);
/// Swaps two draws, or moves an amount from one to the other: `[200, 100]` → `[45, 255]`.
pub(crate) const TRADE: DrawPass = DrawPass::new(8, Advance, lower::trade);
/// Finds the very value at which a failure starts: `9000` → `1235`.
pub(crate) const BISECT: DrawPass = DrawPass::new(8, Advance, lower::bisect);
/// Lowers two draws that must stay near each other: `[500, 503]` → `[1, 4]`.
pub(crate) const PAIRS: DrawPass = DrawPass::new(12, Advance, lower::in_pairs);
/// Takes bare bytes for parts of wider numbers: `fe ff` → `ff ff`, which is -1.
pub(crate) const WIDEN: DrawPass = DrawPass::new(12, Advance, lower::as_wider_numbers);

/// One way to make any draws simpler. The first two fields are those of a [`Pass`].
#[derive(Clone, Copy)]
pub(crate) struct DrawPass {
    pub price: usize,
    pub on_success: OnSuccess,
    /// [`SHORTEN`] has none, since it needs a replay to tell what to delete.
    changes: Option<fn(Draws) -> Changes>,
}

impl DrawPass {
    const fn new(price: usize, on_success: OnSuccess, changes: fn(Draws) -> Changes) -> Self {
        DrawPass { price, on_success, changes: Some(changes) }
    }

    /// This as a pass over cases. `record` is only called once the pass has a turn on a case.
    pub fn through<'a, R: Recording<Case: Clone + Send> + 'a>(
        self,
        record: impl Fn(R::Case) -> Option<R> + Copy + Send + Sync + 'a,
    ) -> Pass<'a, R::Case> {
        let proposals = move |case| {
            record(case).into_iter().flat_map(move |recording| self.proposals(recording))
        };
        let DrawPass { price, on_success, .. } = self;
        Pass { propose: lazily(proposals), price, is_costly: true, on_success }
    }

    pub fn proposals<'a, R: Recording + 'a>(self, recording: R) -> Proposals<'a, R::Case> {
        let recording = Arc::new(recording);
        let Some(changes) = self.changes else { return shorten::proposals(recording) };
        let changes = changes(recording.draws().clone());
        let proposal = move |change: Change| -> Proposal<'a, R::Case> {
            let recording = recording.clone();
            Box::new(move |cancelled: Cancelled<'_>| {
                recording.replay(change.applied_to(recording.draws()), cancelled)
            })
        };
        Box::new(changes.map(proposal))
    }
}
