//! Where the cases of one input type come from.

use std::sync::OnceLock;

use super::case::Case;
use crate::Error;
use crate::engine::seed::dice;
use crate::reduce::layout::{self, Layout, Reading, Scale};
use crate::text;

/// How many sets of bytes a type may turn down in a row.
const ATTEMPTS: usize = 200;

/// What the input's type makes of some bytes, or the message of its panic.
pub(super) type Read = fn(&[u8]) -> Result<Reading, String>;

pub(super) struct Source {
    read: Read,
    /// A fuzzer brings its own cases, and never needs it.
    layout: OnceLock<Layout>,
}

impl Source {
    pub fn new(read: Read) -> Source {
        Source { read, layout: OnceLock::new() }
    }

    pub fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| layout::learn(&|bytes| self.reading(bytes)))
    }

    /// A panic counts as turning the bytes down.
    pub fn reading(&self, bytes: &[u8]) -> Reading {
        (self.read)(bytes).unwrap_or(Reading { front: 0, back: 0, text: None })
    }

    /// The case of exactly these bytes, unless the type turns them down.
    pub fn given(&self, bytes: &[u8]) -> Result<Option<Case>, Error> {
        Ok(Case::new(bytes.to_vec(), self.read_or_fail(bytes)?))
    }

    /// The case of these bytes, without the unread ones if that leaves its value the same.
    pub fn case(&self, bytes: Vec<u8>) -> Option<Case> {
        let reading = self.reading(&bytes);
        self.tidy(bytes, reading)
    }

    pub fn generate(&self, seed: u64, index: u64, scale: Scale) -> Result<Case, Error> {
        let dice = &mut dice(seed, index);
        for _ in 0..ATTEMPTS {
            let bytes = layout::generate(self.layout(), &|it| self.reading(it), scale, dice);
            let reading = self
                .read_or_fail(&bytes)
                .map_err(|it| Error::new(format!("{it} (seed {seed})")))?;
            if let Some(case) = self.tidy(bytes, reading) {
                return Ok(case);
            }
        }
        Err(Error::new(format!(
            "the input's `Arbitrary` turned down {ATTEMPTS} sets of bytes in a row (seed {seed})"
        )))
    }

    fn read_or_fail(&self, bytes: &[u8]) -> Result<Reading, Error> {
        (self.read)(bytes).map_err(|message| {
            Error::new(format!("the input's `Arbitrary` or `Debug` {}", text::inert(&message)))
        })
    }

    fn tidy(&self, bytes: Vec<u8>, reading: Reading) -> Option<Case> {
        let shorter = layout::trimmed(&bytes, &reading).and_then(|shorter| {
            let text = reading.text.as_deref()?;
            let reading = self.reading(&shorter);
            Case::new(shorter, reading).filter(|case| case.is_shown_by(text))
        });
        shorter.or_else(|| Case::new(bytes, reading))
    }
}
