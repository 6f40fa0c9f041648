//! The 8-puzzle (Baekjoon 1525), by bidirectional breadth-first search.
//!
//! ```
//! use twinsolve::puzzle::{Move, State};
//!
//! let state: State = "1 0 3
//!                     4 2 5
//!                     7 8 6".parse()?;
//! assert_eq!(state.distance(), Some(3));
//! assert_eq!(state.path(), Some(vec![Move::Down, Move::Right, Move::Down]));
//!
//! let unsolvable: State = "360812745".parse()?;
//! assert_eq!(unsolvable.distance(), None);
//! # Ok::<(), twinsolve::ParseError>(())
//! ```

mod frontier;
mod order;
mod reused;
mod search;
mod state;
pub(crate) mod text;

pub use reused::Solver;
pub use state::{Move, State};

#[cfg(test)]
mod tests;
