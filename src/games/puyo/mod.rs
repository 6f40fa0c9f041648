//! Puyo Puyo as a [`Problem`](crate::Problem).

#[doc(hidden)]
pub mod backwards;
mod chain;
mod colors;
#[cfg(feature = "cli")]
mod command_line;
mod faults;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod geometry;
mod labels;
mod moves;
mod mutants;
mod port;
mod problem;
#[cfg(feature = "cli")]
mod proofs;
mod solvers;

pub use chain::Chain;
pub use problem::Puyo;
