//! Solvers.

mod parse_error;
pub mod puyo;
pub mod puzzle;
mod strict;

pub use parse_error::ParseError;
