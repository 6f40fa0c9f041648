//! Two Rust closures as a problem. A case is the bytes that `Arbitrary` reads.

mod builder;
mod case;
mod functions;
mod outcome;
mod shrinking;
mod source;
mod spec;
mod stored;

pub use builder::{Twins, twins};
pub use outcome::TwinsOutcome;
