//! Makes a counterexample small.
//!
//! The problem only proposes. `trials` runs proposals, `descent` shares the runs among its passes,
//! `restart` finds other failures to descend from, and `confirm` sees that the result fails again.
//!
//! Invariants: every case tried is admitted first; none is tried twice in a descent; the best case
//! only goes down a strict order, and keeps failing in the same way. The result depends on the seed
//! and not on the jobs, unless the clock ends the work.

mod budget;
mod confirm;
mod descent;
mod observation;
mod order;
mod pass_state;
mod restart;
mod trials;

pub(crate) use budget::Budget;
pub(crate) use confirm::{Doubt, Shrunk, shrink};
pub(crate) use observation::Observation;
pub(crate) use order::smaller;

#[cfg(all(test, feature = "harness"))]
mod tests;
