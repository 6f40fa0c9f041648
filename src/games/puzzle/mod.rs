//! The 8-puzzle as a [`Problem`](crate::Problem).

#[cfg(feature = "cli")]
mod command_line;
#[doc(hidden)]
pub mod generate;
mod mutants;
mod oracle;
mod problem;
#[cfg(feature = "cli")]
mod proofs;
mod route;
mod solvers;

pub use oracle::port_can_afford;
pub use problem::{LITERAL_PUZZLE, Puzzle, TABLE_PUZZLE};
pub use route::Route;
