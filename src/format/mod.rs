//! Edits an input as text, keeping its counts true.
//!
//! [`Knowledge`] infers a format from inputs that are known to be legal. A [`Study`] reads one input
//! by it, and proposes edits.

mod blind;
mod coarse;
mod cut;
mod cuts;
mod exercise;
mod grammar;
mod graph;
mod infer;
mod invariants;
mod knowledge;
mod letters;
mod limits;
#[cfg(feature = "cli")]
mod magnitudes;
mod measures;
mod memory;
mod page;
mod patch;
mod reading;
mod study;
mod values;
mod vary;
mod view;

pub use exercise::exercise;
pub(crate) use knowledge::Knowledge;
pub(crate) use limits::Limits;
pub(crate) use study::Study;
#[cfg(feature = "cli")]
pub(crate) use {limits::NoAnswer, magnitudes::Magnitudes, study::Pass};

#[cfg(test)]
mod tests;
