//! The formats that could be a problem's, inferred from some of its legal inputs.

use std::sync::Arc;

use bytes::Bytes;

use super::constraints::ProbedLimits;
use super::grammar::any_lines;
use super::infer::infer;
use super::input_format::Format;
use super::memory::Memory;
use super::parsed::ParsedInput;
use super::tokenized::Tokenized;

/// Several formats may explain the same examples. With a validator, edits are made under each, and it
/// sorts them out. Without one, only the best format is used, and an edit must keep its constraints.
pub(crate) struct InputModel {
    /// The best first. With a validator, the last fits any text.
    pub(super) formats: Vec<Format>,
    pub(super) has_validator: bool,
    /// Whether an example had too many tokens to teach more than its grammar.
    is_partial: bool,
}

impl InputModel {
    pub fn new(examples: &[Bytes], has_validator: bool) -> InputModel {
        let examples: Vec<Arc<Tokenized>> = examples.iter().map(Tokenized::new).collect();
        let mut grammars = infer(&Vec::from_iter(examples.iter().map(Arc::as_ref)));
        match has_validator {
            true => grammars.push(any_lines()),
            false => grammars.truncate(1),
        }
        let learn = |grammar| Format::learn(grammar, &examples, !has_validator);
        let formats: Vec<Format> = grammars.into_iter().map(learn).collect();
        let is_partial = !examples.iter().all(|input| formats[0].can_afford(input));
        InputModel { formats, has_validator, is_partial }
    }

    /// The validator's limits, to be probed in the smallest of the `examples` first.
    pub fn limits(&self, examples: &[Bytes]) -> ProbedLimits {
        let mut examples = examples.to_vec();
        examples.sort_by_key(Bytes::len);
        ProbedLimits::new(examples.iter().filter_map(|text| self.parse(text)).collect())
    }

    /// Whether it could learn much more from `text`, which is a cut of an example that had too many tokens.
    #[cfg(feature = "cli")]
    pub fn is_outgrown_by(&self, text: &Bytes) -> bool {
        self.is_partial && self.formats[0].can_afford(&Tokenized::new(text))
    }

    /// Whether an edit may be tried. If a validator will judge it, any may.
    pub fn allows(&self, text: &Bytes) -> bool {
        self.has_validator || self.is_partial || self.formats[0].allows(&Tokenized::new(text))
    }

    /// Whether `text` is like the examples, so that having it among them would change little.
    pub fn explains(&self, text: &Bytes) -> bool {
        let best = &self.formats[0];
        !best.says_nothing() && best.fits(&Tokenized::new(text)) && self.allows(text)
    }

    /// Whether an inferred format fits `text`, or none could be inferred.
    #[cfg(feature = "cli")]
    pub fn has_a_format_for(&self, text: &Bytes) -> bool {
        let input = Tokenized::new(text);
        let mut inferred = self.formats.iter().filter(|format| !format.says_nothing()).peekable();
        inferred.peek().is_none() || inferred.any(|format| format.fits(&input))
    }

    /// `text` under the best format that fits it.
    pub(super) fn parse(&self, text: &Bytes) -> Option<Arc<ParsedInput>> {
        self.parses(Tokenized::new(text)).next()
    }

    /// `input` under each format that fits it, the best first, as far as there is memory for them.
    /// The format that fits any text is only used if no other does.
    pub(super) fn parses(&self, input: Arc<Tokenized>) -> impl Iterator<Item = Arc<ParsedInput>> {
        let (mut memory, mut has_one) = (Memory::of(&input), false);
        self.formats.iter().filter_map(move |format| {
            let is_needed = !(has_one && format.says_nothing());
            let is_wanted = is_needed && memory.take_a_tree(&input, &format.grammar);
            let parsed = is_wanted.then(|| format.parse(&input))??;
            has_one = true;
            Some(Arc::new(parsed))
        })
    }
}
