//! The one pipeline under every front end. It knows no game, no process and no terminal.
//!
//! [`run`] does load, search, shrink, save and diagnose. Each of those steps that needs a subject's
//! answer gets it from [`evaluate`].

mod attempt;
mod cases;
pub(crate) mod corpus;
mod deadline;
mod diagnose;
mod evaluate;
mod executor;
mod extent;
mod failure;
mod halt;
mod label;
mod oracle;
mod pass;
mod provenance;
mod ration;
mod run;
pub(crate) mod scan;
mod schedule;
mod search;
pub(crate) mod seed;
mod setup;
pub(crate) mod shrink;
mod store;
mod tally;
mod target;
mod verdict;

pub(crate) use attempt::Attempt;
pub(crate) use cases::{Listed, Shard};
pub(crate) use deadline::Deadline;
pub(crate) use evaluate::{Evaluation, evaluate};
pub(crate) use executor::{Breakdown, Executor, Reply};
pub(crate) use extent::Extent;
pub(crate) use failure::Failure;
pub(crate) use halt::{Cancelled, Halt, IsOver};
pub use label::Label;
pub(crate) use oracle::{Actual, Oracle, Rejection, Ruling};
pub(crate) use pass::{OnSuccess, Pass, Proposal, Proposals, lazily, ready};
pub(crate) use provenance::Provenance;
pub(crate) use run::{Conclusion, Finding, RunPlan, run};
#[cfg(any(feature = "cli", test))]
pub(crate) use schedule::Phase;
pub(crate) use schedule::{Schedule, Source, Sourced, Turn};
pub(crate) use setup::{Monitor, Setup, Stage};
pub(crate) use store::Store;
pub(crate) use tally::Tally;
pub(crate) use target::{Shrinker, Target};
pub use verdict::Verdict;
#[cfg(feature = "cli")]
pub(crate) use {diagnose::Mistake, tally::SourceTally, target::DEFAULT_CASES};

#[cfg(all(test, feature = "harness"))]
mod tests;
