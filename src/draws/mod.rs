//! Edits the random choices that a generator makes. Whatever it then makes is still its own.

mod edits;
pub(crate) mod pieces;
mod plan;
mod shrink;
#[cfg(feature = "cli")]
pub(crate) mod steering;

pub(crate) use edits::{Thorough, varied};
pub(crate) use plan::{Draw, Plan};
pub(crate) use shrink::{Shortening, lowered, shortenings};

#[cfg(test)]
mod tests;
