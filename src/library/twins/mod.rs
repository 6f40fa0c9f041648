//! Two Rust closures as a problem. A case is the bytes that `Arbitrary` reads.

mod answers;
mod builder;
mod case;
mod check;
mod difference;
mod functions;
mod fuzzing;
mod input;
mod input_type;
#[cfg(unix)]
mod isolation;
#[cfg(not(unix))]
mod no_isolation;
mod outcome;
mod pool;
mod shrinking;
mod sources;
mod stored;
mod target;

#[cfg(not(unix))]
use no_isolation as isolation;

pub use builder::{Twins, twins};
pub use fuzzing::FuzzTarget;
pub use input::TwinsInput;
pub use outcome::TwinsOutcome;
