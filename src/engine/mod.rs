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
mod extent;
mod failure;
mod label;
mod pass;
mod provenance;
mod ration;
mod respond;
mod run;
pub(crate) mod scan;
mod search;
pub(crate) mod seed;
mod setup;
pub(crate) mod shrink;
mod spec;
mod tally;
mod verdict;

pub(crate) use attempt::Attempt;
pub(crate) use cases::{Listed, Shard};
pub(crate) use deadline::Deadline;
pub(crate) use evaluate::{Evaluation, evaluate};
pub(crate) use extent::Extent;
pub(crate) use failure::Failure;
pub use label::Label;
pub(crate) use pass::{AfterAGain, Cancelled, IsOver, Pass, Proposal, Proposals, ready};
pub(crate) use provenance::Provenance;
pub(crate) use respond::{Breakdown, Reply, Respond};
pub(crate) use run::{Conclusion, Finding, Plan, run};
pub(crate) use setup::{Monitor, Setup, Stage};
pub(crate) use spec::{Cases, Given, Halt, Rejection, Ruling, Spec};
pub(crate) use tally::Tally;
pub use verdict::Verdict;
#[cfg(feature = "cli")]
pub(crate) use {diagnose::Mistake, spec::DEFAULT_CASES, tally::Source};

#[cfg(test)]
mod tests;
