//! The specification: two textbook C++ programs, ported loop for loop.
//!
//! Nothing here is optimised, and nothing is shared with the fast solvers. This crate's README
//! maps each function to its original and lists the deviations.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod puyo;
pub mod puzzle;
pub mod table;
