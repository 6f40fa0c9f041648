//! How work on a case ends early.

use crate::Error;

/// Becomes true when a result is no longer wanted.
pub(crate) type Cancelled<'a> = &'a dyn Fn() -> bool;

/// Becomes true when all of the shrinking is over. Any thread may ask it.
pub(crate) type IsOver<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why a case ends without a verdict.
#[derive(Debug)]
pub(crate) enum Halt {
    Cancelled,
    /// The case cannot be judged. The reason completes "skipped 3 cases …".
    Skipped(&'static str),
    /// A fault of the set-up.
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Fault(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        match halt {
            Halt::Cancelled => Error::new("interrupted"),
            Halt::Skipped(reason) => Error::new(format!("this is a case {reason}")),
            Halt::Fault(error) => error,
        }
    }
}
