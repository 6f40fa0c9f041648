//! The two built-in problems, Puyo Puyo and the 8-puzzle. Each has its own folder. The files here hold
//! what both have beyond [`Problem`](crate::Problem), a trait for each job.

pub(crate) mod choose;
#[cfg(feature = "cli")]
pub(crate) mod claim;
#[cfg(feature = "cli")]
mod command_line;
pub(crate) mod decks;
mod disagreement;
mod drawing;
pub(crate) mod impl_arbitrary;
pub(crate) mod mutant;
mod notation;
pub(crate) mod paste;
pub mod puyo;
pub mod puzzle;
mod shipped;
mod solvers;

#[cfg(feature = "cli")]
pub(crate) use command_line::Game;
pub use disagreement::{disagreement, fuzz_disagreement, replay_from_source};
pub(crate) use drawing::Drawing;
pub use notation::Notation;
#[cfg(feature = "cli")]
pub(crate) use notation::PastedCase;
pub(crate) use shipped::shipped;
pub(crate) use solvers::BatchSolver;
pub use solvers::Solvers;
pub use {
    puyo::{Chain, Puyo},
    puzzle::{Puzzle, Route},
};
