//! Puyo Puyo as a [`Problem`](crate::Problem).

mod backwards;
mod chain;
mod colors;
#[cfg(feature = "cli")]
mod command_line;
mod faults;
mod generate;
mod geometry;
mod labels;
mod moves;
mod mutants;
mod port;
mod problem;
#[cfg(feature = "cli")]
mod proofs;
mod revealing;
#[cfg(test)]
mod slips;
mod solvers;

pub use chain::Chain;
pub use problem::Puyo;
