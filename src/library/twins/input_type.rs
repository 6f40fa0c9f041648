//! Where the cases of one input type come from.

use std::sync::OnceLock;

use super::case::Case;
use crate::Error;
use crate::engine::{Source, Turn};
use crate::library::in_process::{Panic, Role, Watch};
use crate::library::type_graph::{self, Layout, Reading, Scale};
use crate::text;

/// How many sets of bytes a type may turn down in a row.
const ATTEMPTS: usize = 200;
const UNREAD: &str = "Bytes that give no value. Past their end every choice is zero, so a loop or a \
                      recursion that waits for another choice never ends.";

/// What the input's type makes of some bytes.
pub(super) type Read = fn(&[u8]) -> Reading;

pub(super) struct InputType<'a> {
    read: Read,
    watch: Option<&'a Watch<Case>>,
    /// What the watch shows for bytes that are no case yet.
    unread: Case,
    /// A fuzzer brings its own cases, and never needs it.
    layout: OnceLock<Layout>,
}

impl<'a> InputType<'a> {
    pub fn new(read: Read, watch: Option<&'a Watch<Case>>) -> Self {
        let unread = Case { text: UNREAD.into(), ..Case::default() };
        InputType { read, watch, unread, layout: OnceLock::new() }
    }

    pub fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| type_graph::learn(&|bytes| self.reading(bytes)))
    }

    /// A panic counts as turning the bytes down.
    pub fn reading(&self, bytes: &[u8]) -> Reading {
        self.read(bytes).unwrap_or(Reading { front: 0, back: 0, text: None })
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

    /// New values of the type, each at the scale that `scale_of` gives for its turn.
    pub fn source(&self, scale_of: fn(Turn) -> Scale) -> Source<'_, Case> {
        Source::new(move |turn, _| Ok(Some(self.generate(turn, scale_of(turn))?)))
    }

    fn generate(&self, turn: Turn, scale: Scale) -> Result<Case, Error> {
        let (rng, seed) = (&mut turn.rng(), turn.seed);
        for _ in 0..ATTEMPTS {
            let bytes = type_graph::generate(self.layout(), &|it| self.reading(it), scale, rng);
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
        self.read(bytes)
            .map_err(|it| Error::new(format!("{} {}", Role::Input, text::inert(&it.message))))
    }

    fn read(&self, bytes: &[u8]) -> Result<Reading, Panic> {
        Watch::call(self.watch, Role::Input, &self.unread, || (self.read)(bytes))
    }

    fn tidy(&self, bytes: Vec<u8>, reading: Reading) -> Option<Case> {
        let shorter = type_graph::trimmed(&bytes, &reading).and_then(|shorter| {
            let text = reading.text.as_deref()?;
            let reading = self.reading(&shorter);
            Case::new(shorter, reading).filter(|case| case.is_shown_by(text))
        });
        shorter.or_else(|| Case::new(bytes, reading))
    }
}
