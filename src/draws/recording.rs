//! The link between a case and its draws.

use super::{Draws, Plan};
use crate::engine::Cancelled;

/// The draws behind one case, and the way from other draws to another case.
pub(crate) trait Recording: Send + Sync {
    type Case;

    fn draws(&self) -> &Draws;

    /// The case that comes of drawing `plan` in place of these draws, if one does.
    fn replay(&self, plan: Plan, cancelled: Cancelled<'_>) -> Option<Self::Case>;

    /// How many draws are made when `plan` is followed. Lowering a size makes them fewer.
    fn count_draws(&self, plan: &[u64]) -> Option<usize> {
        Some(plan.len())
    }
}
