//! Puyo Puyo chains (Baekjoon 11559), on bitboards.
//!
//! Four or more puyos of one colour, joined side to side or top to bottom, pop. All such groups pop
//! at once, and count as one chain. Then everything falls, and this repeats until nothing pops.
//! Puyos that float stay where they are until the first pop.
//!
//! ```
//! use twinsolve::puyo::Board;
//!
//! let board = Board::from_bottom_rows(&[
//!     ".Y....",
//!     ".YG...",
//!     "RRYG..",
//!     "RRYGG.",
//! ])?;
//! assert_eq!(board.chains(), 3);
//!
//! let first = board.steps().next().unwrap();
//! assert_eq!(first.popped, Board::from_bottom_rows(&["RR....", "RR...."])?);
//! assert_eq!(first.after, Board::from_bottom_rows(&["..G...", ".YYG..", ".YYGG."])?);
//! # Ok::<(), twinsolve::ParseError>(())
//! ```

pub(crate) mod backend;
mod batch;
mod board;
pub(crate) mod kernel;
pub(crate) mod solver;
pub(crate) mod text;
pub(crate) mod vector;

pub use backend::Backend;
pub use board::{Board, Color};
pub use solver::Step;

#[cfg(test)]
mod tests;
