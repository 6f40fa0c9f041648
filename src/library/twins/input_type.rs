//! Where the cases of one input type come from.

use std::sync::OnceLock;

use super::case::Case;
use crate::Error;
use crate::engine::seed::Rng;
use crate::library::in_process::{Callee, Panic, Watch};
use crate::library::type_graph::{self, Consumed, Reading, Scale, TypeGraph, Walk};
use crate::text;

/// How many sets of bytes a type may turn down in a row.
const ATTEMPTS: usize = 200;
const UNREAD: &str = "Bytes that give no value. Past their end every choice is zero, so a loop or a \
                      recursion that waits for another choice never ends.";

/// What the input's type makes of some bytes, in each [`Reading`].
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub consume: fn(&[u8]) -> Consumed,
    /// The same, with an empty text.
    pub measure: fn(&[u8]) -> Consumed,
    pub show_rest: fn(&[u8]) -> Option<String>,
}

pub(super) struct InputType<'a> {
    pub reader: Reader,
    watch: Option<&'a Watch<Case>>,
    /// What the watch shows for bytes that are no case yet.
    unread: Case,
    /// A fuzzer brings its own cases, and never needs it.
    graph: OnceLock<TypeGraph>,
}

impl<'a> InputType<'a> {
    pub fn new(reader: Reader, watch: Option<&'a Watch<Case>>) -> Self {
        let unread = Case { text: UNREAD.into(), ..Case::default() };
        InputType { reader, watch, unread, graph: OnceLock::new() }
    }

    pub fn graph(&self) -> &TypeGraph {
        let show_rest = |bytes: &[u8]| self.read(bytes, Reading::TakeRest).ok()?.text;
        self.graph.get_or_init(|| type_graph::learn(&|bytes| self.consume(bytes), &show_rest))
    }

    /// A panic counts as turning the bytes down.
    pub fn consume(&self, bytes: &[u8]) -> Consumed {
        self.read(bytes, Reading::Arbitrary).unwrap_or(Consumed::NOTHING)
    }

    /// The case of exactly these bytes, unless the type turns them down.
    pub fn given(&self, bytes: &[u8], reading: Reading) -> Result<Option<Case>, Error> {
        Ok(Case::new(bytes.to_vec(), reading, self.read_or_fail(bytes, reading)?))
    }

    /// The case of these bytes, without the unread ones if that leaves its value the same.
    pub fn case(&self, bytes: Vec<u8>) -> Option<Case> {
        let consumed = self.consume(&bytes);
        self.tidy(bytes, consumed)
    }

    /// A case in this reading that has the same text, if one can be found.
    pub fn converted(&self, case: &Case, reading: Reading) -> Option<Case> {
        let walk = Walk::of(self.graph(), &case.bytes, case.reading);
        let by_the_graph = walk.and_then(|walk| walk.to_bytes(self.graph(), reading));
        let mut candidates = by_the_graph.into_iter().chain([case.bytes.to_vec()]);
        candidates.find_map(|bytes| {
            self.given(&bytes, reading).ok()?.filter(|other| other.is_shown_by(&case.text))
        })
    }

    /// A case that has this text, if one can be found.
    pub fn spell(&self, text: &str) -> Option<Case> {
        self.case(type_graph::spell(self.graph(), &|bytes| self.consume(bytes), text)?)
    }

    /// A case near `case`, perhaps with a part of `donor`.
    pub fn mutated(&self, case: &Case, donor: &Case, rng: &mut Rng) -> Option<Case> {
        let graph = self.graph();
        let walk = |case: &Case| Walk::of(graph, &case.bytes, case.reading);
        let by_its_parts = walk(case).and_then(|own| {
            type_graph::mutate(
                graph,
                own,
                &walk(donor).unwrap_or_default(),
                Reading::Arbitrary,
                rng,
            )
        });
        self.case(
            by_its_parts
                .unwrap_or_else(|| type_graph::mutate_bytes(&case.bytes, &donor.bytes, rng)),
        )
    }

    /// A new value of the type. An error names the run's `seed`.
    pub fn generate(&self, scale: Scale, seed: u64, rng: &mut Rng) -> Result<Case, Error> {
        for _ in 0..ATTEMPTS {
            let bytes = type_graph::generate(
                self.graph(),
                &|bytes| self.consume(bytes),
                scale,
                Reading::Arbitrary,
                rng,
            );
            let consumed = self
                .read_or_fail(&bytes, Reading::Arbitrary)
                .map_err(|error| Error::new(format!("{error} (seed {seed})")))?;
            if let Some(case) = self.tidy(bytes, consumed) {
                return Ok(case);
            }
        }
        Err(Error::new(format!(
            "the input's `Arbitrary` turned down {ATTEMPTS} sets of bytes in a row (seed {seed})"
        )))
    }

    fn read_or_fail(&self, bytes: &[u8], reading: Reading) -> Result<Consumed, Error> {
        self.read(bytes, reading).map_err(|panic| {
            Error::new(format!("{} {}", Callee::Input, text::inert(&panic.message)))
        })
    }

    fn read(&self, bytes: &[u8], reading: Reading) -> Result<Consumed, Panic> {
        Watch::call(self.watch, Callee::Input, &self.unread, || match reading {
            Reading::Arbitrary => (self.reader.consume)(bytes),
            Reading::TakeRest => {
                Consumed { front: bytes.len(), back: 0, text: (self.reader.show_rest)(bytes) }
            }
        })
    }

    fn tidy(&self, bytes: Vec<u8>, consumed: Consumed) -> Option<Case> {
        let shorter = type_graph::trimmed(&bytes, &consumed).and_then(|shorter| {
            let text = consumed.text.as_deref()?;
            let consumed = self.consume(&shorter);
            Case::new(shorter, Reading::Arbitrary, consumed).filter(|case| case.is_shown_by(text))
        });
        shorter.or_else(|| Case::new(bytes, Reading::Arbitrary, consumed))
    }
}
