//! A case as the sequence of random choices that made it. Each choice is a *draw*.
//!
//! A generator program, an `Arbitrary` type and the numbers of a parsed text all turn draws into a
//! case. So one set of biases, one mutator and one table of passes serves all three. Each of them only
//! has to give a [`Recording`].

mod bias;
pub(crate) mod boundaries;
mod change;
mod delete;
mod draw;
mod lower;
mod mutate;
pub(crate) mod passes;
pub(crate) mod pieces;
mod recording;
mod shorten;
#[cfg(feature = "cli")]
pub(crate) mod steering;

pub(crate) use bias::Bias;
pub(crate) use draw::{Draw, Draws, Plan};
pub(crate) use mutate::mutated;
pub(crate) use recording::Recording;

#[cfg(test)]
mod tests;
