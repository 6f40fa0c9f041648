//! Problems that are Rust types: the public API, as thin callers of the engine.

mod adapter;
mod check;
mod counterexample;
mod coverage;
pub mod fuzz;
mod outcome;
mod problem;
mod scope;
pub(crate) mod stored;
mod subject;

pub(crate) use adapter::{Typed, generated};
pub use check::{Check, agreements};
pub use counterexample::Counterexample;
pub(crate) use counterexample::counterexample;
pub use outcome::Outcome;
pub use problem::{Enumerate, Problem};
pub use subject::Subject;

#[cfg(test)]
pub(crate) mod toy;
