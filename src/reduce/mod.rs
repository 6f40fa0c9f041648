//! Pure functions from a case to smaller or nearby ones. They only propose: nothing here runs a
//! program, or knows whether a case is legal or fails.

pub(crate) mod draws;
pub(crate) mod layout;
mod pieces;
pub(crate) mod shown;
pub(crate) mod text;

/// The randomness of the edits that are not exhaustive.
pub(crate) type Dice = rand::rngs::Xoshiro256PlusPlus;
