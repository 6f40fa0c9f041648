//! Two Rust closures as a problem. A case is the bytes that `Arbitrary` reads.

mod builder;
mod case;
mod functions;
mod input;
mod input_type;
mod outcome;
mod shrinking;
mod stored;
mod target;

pub use builder::{Twins, twins};
pub use input::TwinsInput;
pub use outcome::TwinsOutcome;
