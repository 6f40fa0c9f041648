//! The kinds of problem that the engine serves.

#[cfg(feature = "cli")]
pub(crate) mod folder;
pub(crate) mod game;
mod in_process;
pub(crate) mod paste;
#[cfg(feature = "cli")]
pub(crate) mod program;
pub(crate) mod puyo;
pub(crate) mod puzzle;
pub(crate) mod twins;
pub(crate) mod typed;

pub use puyo::{Chain, Puyo};
pub use puzzle::{Puzzle, Route};
