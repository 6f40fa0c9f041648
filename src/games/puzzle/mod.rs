//! The 8-puzzle as a [`Problem`](crate::Problem).

#[cfg(feature = "cli")]
mod command_line;
mod generate;
mod mutants;
mod oracle;
mod problem;
#[cfg(feature = "cli")]
mod proofs;
mod revealing;
mod route;
#[cfg(test)]
mod slips;
mod solvers;

pub use oracle::port_can_afford;
pub use problem::{LITERAL_PUZZLE, Puzzle, TABLE_PUZZLE};
pub use route::Route;
