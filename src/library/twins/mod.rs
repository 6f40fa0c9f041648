//! Two Rust closures as a problem. A case is the bytes that `Arbitrary` reads.

mod answers;
mod builder;
mod case;
mod check;
mod difference;
mod example;
mod example_cases;
mod functions;
mod fuzzing;
mod input;
mod input_type;
#[cfg(unix)]
mod isolation;
mod outcome;
mod pool;
mod shrinking;
mod sources;
mod stored;
mod target;

pub use builder::{Twins, twins};
pub use example::TwinsExample;
pub use fuzzing::FuzzTarget;
pub use input::TwinsInput;
pub use outcome::TwinsOutcome;
