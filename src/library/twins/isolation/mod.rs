//! Runs the twins in child processes, so that an abort or a hang is a failure like any other.
//!
//! A child is this program, started again: of a test binary, only the one test. It runs up to the same check,
//! and there it answers cases in place of making that check. A fork would be quicker, but it has none of
//! the parent's threads, so a right function that uses a thread pool would hang in it.
//!
//! The two talk in lines of JSON, over a socket that is the child's standard input.

pub(super) mod child;
mod message;
mod past;
mod process;
mod workers;

pub(super) use past::remember;
pub(super) use workers::children;
