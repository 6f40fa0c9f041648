//! Two fast solvers, each with a slow twin that is obviously right, and a harness that makes twins
//! disagree if they can.
#![cfg_attr(feature = "harness", doc = include_str!("tutorial.md"))]
//!
//! # Solve
//!
//! [`puyo`] counts Puyo Puyo chains and [`puzzle`] solves the 8-puzzle. With
//! `default-features = false` they are the whole crate, and it has no dependencies.
//!
//! ```
//! let board = twinsolve::puyo::Board::from_bottom_rows(&["G.....", "RRRR..", "GGG..."])?;
//! assert_eq!(board.chains(), 2);
//!
//! let state: twinsolve::puzzle::State = "103425786".parse()?;
//! assert_eq!(state.distance(), Some(3));
//! # Ok::<(), twinsolve::ParseError>(())
//! ```

mod parse_error;
pub mod puyo;
pub mod puzzle;
mod strict;

#[cfg(feature = "twins")]
#[cfg_attr(not(feature = "harness"), allow(dead_code))]
mod decode;
#[cfg(feature = "twins")]
#[cfg_attr(not(feature = "harness"), allow(dead_code, unused_imports))]
mod draws;
#[cfg(feature = "twins")]
#[cfg_attr(not(feature = "harness"), allow(dead_code, unused_imports))]
mod engine;
#[cfg(feature = "twins")]
mod error;
#[cfg(feature = "twins")]
mod files;
#[cfg(feature = "twins")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "twins")]
mod library;
#[cfg(feature = "twins")]
mod text;

#[cfg(feature = "harness")]
mod format;
#[cfg(feature = "harness")]
mod games;
#[cfg(feature = "harness")]
mod picture;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod report;

pub use parse_error::ParseError;
#[cfg(feature = "twins")]
pub use {
    arbitrary,
    engine::Verdict,
    error::Error,
    library::twins::{Twins, TwinsExample, TwinsInput, TwinsOutcome, twins},
};
#[cfg(feature = "harness")]
pub use {
    engine::Label,
    games::{Chain, Puyo, Puzzle, Route},
    library::typed::{Check, Counterexample, Enumerate, Outcome, Problem, Subject, fuzz},
};
