//! Walks a text along a grammar. Parsing, inference and coarse cuts all do that, each with its own visitor.

use std::ops::Range;

use super::grammar::{Amount, MOST_FIELDS, Part, PartId, Times};
use super::tokenized::Tokenized;

/// The most kinds of line that one [`Part::Tagged`] may have.
const MOST_TAGS: usize = 12;

/// Where the items of a list are.
pub(super) enum Items {
    /// The line that each starts on, and the one after the last.
    Lines(Vec<usize>),
    Tokens {
        tokens: Range<usize>,
        each: usize,
    },
    Letters {
        token: usize,
        each: usize,
    },
}

impl Items {
    pub fn len(&self, input: &Tokenized) -> usize {
        match self {
            Items::Lines(starts) => starts.len() - 1,
            Items::Tokens { tokens, each } => tokens.len() / each,
            Items::Letters { token, each } => input.word(*token).len() / each,
        }
    }

    /// The bytes that go when these items do.
    pub fn bytes(&self, input: &Tokenized, items: Range<usize>) -> Range<usize> {
        let within =
            |start: usize, each: usize| start + items.start * each..start + items.end * each;
        match self {
            Items::Lines(starts) => input.bytes_of_lines(starts[items.start]..starts[items.end]),
            _ if items.is_empty() => 0..0,
            Items::Tokens { tokens, each } => input.bytes_of_tokens(within(tokens.start, *each)),
            Items::Letters { token, each } => within(input.bytes_of(*token).start, *each),
        }
    }
}

/// Hears what a walk comes upon. `()` ignores it all, to only see whether a grammar fits.
pub(super) trait Visitor {
    /// If not, a list of lines is reported without where its items start, which saves memory.
    const NEEDS_ITEMS: bool = true;

    /// A line, and the part that it fits.
    fn line(&mut self, _id: PartId, _part: &Part, _line: usize) {}

    /// A list, and the token that counts it with the offset to add, if any does.
    fn list(&mut self, _items: Items, _count: Option<(usize, i8)>) {}

    /// These fields go out of scope at the start of `line`.
    fn close(&mut self, _fields: &[usize], _line: usize) {}
}

impl Visitor for () {
    const NEEDS_ITEMS: bool = false;
}

/// A place in a text, with what has been read on the way there.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub input: &'a Tokenized,
    pub line: usize,
    /// The tokens that later parts may take as counts.
    pub fields: Vec<usize>,
    /// The length of the lines of each tag.
    tags: Vec<(PartId, &'a [u8], usize)>,
}

impl<'a> Cursor<'a> {
    pub fn new(input: &'a Tokenized) -> Self {
        Cursor { input, line: 0, fields: Vec::new(), tags: Vec::new() }
    }

    pub fn is_at_end(&self) -> bool {
        self.input.is_blank_from(self.line)
    }

    /// The tokens of the next line.
    pub fn ahead(&self) -> Option<Range<usize>> {
        (self.line < self.input.line_count()).then(|| self.input.tokens_on(self.line))
    }

    pub fn value(&self, amount: Amount) -> Option<usize> {
        amount.of(self.input, *self.fields.get(amount.field)?)
    }

    /// Walks over a block. The whole grammar is the block of part 0.
    pub fn take_all(
        &mut self,
        block: &[Part],
        of: PartId,
        visitor: &mut impl Visitor,
    ) -> Option<()> {
        let outer = self.fields.len();
        (1..).zip(block).try_for_each(|(digit, part)| self.take(part, of * 16 + digit, visitor))?;
        visitor.close(&self.fields[outer..], self.line);
        self.fields.truncate(outer);
        Some(())
    }

    pub fn take(&mut self, part: &Part, id: PartId, visitor: &mut impl Visitor) -> Option<()> {
        if let Part::Repeat { times, body } = part {
            return self.repeat(*times, body, id, visitor);
        }
        let tokens = self.ahead()?;
        match part {
            Part::Fields(lengths) => {
                (tokens.len() == lengths.len()).then_some(())?;
                self.fields.extend(tokens.clone());
                for (token, length) in tokens.zip(lengths) {
                    let Some(length) = *length else { continue };
                    (self.value(length)? == self.input.word(token).len()).then_some(())?;
                    visitor.list(
                        Items::Letters { token, each: length.factor.into() },
                        self.count(length),
                    );
                }
            }
            &Part::List { lead, length } => {
                let len = tokens.len().checked_sub(lead)?;
                self.fields.extend(tokens.clone().take(lead));
                (self.value(length)? == len).then_some(())?;
                let tokens = tokens.start + lead..tokens.end;
                visitor
                    .list(Items::Tokens { tokens, each: length.factor.into() }, self.count(length));
            }
            Part::Tagged => self.take_tagged(tokens, id)?,
            Part::Free => visitor.list(Items::Tokens { tokens, each: 1 }, None),
            Part::Sentinel | Part::Repeat { .. } => {}
        }
        visitor.line(id, part, self.line);
        self.line += 1;
        Some(())
    }

    fn take_tagged(&mut self, tokens: Range<usize>, id: PartId) -> Option<()> {
        let tag =
            (1..=MOST_FIELDS).contains(&tokens.len()).then(|| self.input.word(tokens.start))?;
        let of_part = || self.tags.iter().filter(|(part, ..)| *part == id);
        if let Some((.., len)) = of_part().find(|(_, known, _)| *known == tag) {
            return (*len == tokens.len()).then_some(());
        }
        (of_part().count() < MOST_TAGS).then(|| self.tags.push((id, tag, tokens.len())))
    }

    fn repeat<N: Visitor>(
        &mut self,
        times: Times,
        body: &[Part],
        id: PartId,
        visitor: &mut N,
    ) -> Option<()> {
        let (wanted, each, count) = match times {
            Times::Counted(amount) => {
                (self.value(amount)?, amount.factor.into(), self.count(amount))
            }
            _ => (0, 1, None),
        };
        (wanted <= self.input.line_count() - self.line).then_some(())?;
        let mut starts = Vec::with_capacity(if N::NEEDS_ITEMS { wanted / each + 1 } else { 0 });
        for done in 0.. {
            starts.extend((N::NEEDS_ITEMS && done % each == 0).then_some(self.line));
            let is_over = match times {
                Times::Counted(_) => done == wanted,
                Times::UpToSentinel => self.is_at_end() || self.input.is_blank_from(self.line + 1),
                Times::ToTheEnd => self.is_at_end(),
            };
            if is_over {
                break;
            }
            let start = self.line;
            self.take_all(body, id, visitor)?;
            (self.line > start).then_some(())?;
        }
        visitor.list(Items::Lines(starts), count);
        Some(())
    }

    fn count(&self, amount: Amount) -> Option<(usize, i8)> {
        Some((self.fields[amount.field], amount.offset))
    }
}

/// Walks the whole of `input`, if it fits `grammar`.
pub(super) fn walk(input: &Tokenized, grammar: &[Part], visitor: &mut impl Visitor) -> Option<()> {
    let mut cursor = Cursor::new(input);
    cursor.take_all(grammar, 0, visitor).filter(|()| cursor.is_at_end())
}
