//! The grammar of inputs, and walking a page along it.

use std::ops::Range;

use super::page::Page;

/// A block has no more parts than fit in one hexadecimal digit of a [`PartId`].
pub(super) const MOST_PARTS: usize = 15;
const MOST_TAGS: usize = 12;
pub(super) const MOST_FIELDS: usize = 12;

/// The path to a part, a hexadecimal digit for each level.
pub(super) type PartId = u32;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    /// `N M`: a line of so many tokens, each with the number of its letters if that is counted.
    Fields(Vec<Option<Amount>>),
    /// `a1 … aN`, after `lead` fields on the same line.
    List {
        lead: usize,
        length: Amount,
    },
    /// `1 x` or `2`: a line whose first token decides how many follow.
    Tagged,
    /// Any line.
    Free,
    /// The line that ends the input, such as `0 0`.
    Sentinel,
    Repeat {
        times: Times,
        body: Vec<Part>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Times {
    Counted(Amount),
    UpToSentinel,
    ToTheEnd,
}

/// `factor` × (a field + `offset`): `N`, `N - 1` or `2N`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Amount {
    /// Its place among the fields that are in scope.
    pub field: usize,
    pub offset: i8,
    pub factor: u8,
}

impl Amount {
    /// What it comes to, if its field is `token`.
    pub fn of(self, page: &Page, token: usize) -> Option<usize> {
        let number = usize::try_from(page.number(token)?).ok()?;
        number.checked_add_signed(self.offset.into())?.checked_mul(self.factor.into())
    }
}

impl Part {
    pub fn is_counted_by(&self, field: usize) -> bool {
        match self {
            Part::Fields(lengths) => lengths.iter().flatten().any(|it| it.field == field),
            Part::List { length: amount, .. }
            | Part::Repeat { times: Times::Counted(amount), .. } => amount.field == field,
            _ => false,
        }
    }
}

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
    pub fn len(&self, page: &Page) -> usize {
        match self {
            Items::Lines(starts) => starts.len() - 1,
            Items::Tokens { tokens, each } => tokens.len() / each,
            Items::Letters { token, each } => page.word(*token).len() / each,
        }
    }

    /// The bytes that go when these items do.
    pub fn bytes(&self, page: &Page, items: Range<usize>) -> Range<usize> {
        let within =
            |start: usize, each: usize| start + items.start * each..start + items.end * each;
        match self {
            Items::Lines(starts) => page.bytes_of_lines(starts[items.start]..starts[items.end]),
            _ if items.is_empty() => 0..0,
            Items::Tokens { tokens, each } => page.bytes_of_tokens(within(tokens.start, *each)),
            Items::Letters { token, each } => within(page.bytes_of(*token).start, *each),
        }
    }
}

/// What a walk comes upon. `()` takes no notes, to only see whether a format fits.
pub(super) trait Notes {
    const ARE_KEPT: bool = true;

    fn line(&mut self, _id: PartId, _part: &Part, _line: usize) {}

    /// A list, and the token that counts it with the offset to add, if any does.
    fn list(&mut self, _items: Items, _count: Option<(usize, i8)>) {}

    /// These fields go out of scope at the start of `line`.
    fn close(&mut self, _fields: &[usize], _line: usize) {}
}

impl Notes for () {
    const ARE_KEPT: bool = false;
}

/// A place in a page, with what has been read on the way there.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub page: &'a Page,
    pub line: usize,
    /// The tokens that later parts may take as counts.
    pub fields: Vec<usize>,
    /// The length of the lines of each tag.
    tags: Vec<(PartId, &'a [u8], usize)>,
}

impl<'a> Cursor<'a> {
    pub fn new(page: &'a Page) -> Self {
        Cursor { page, line: 0, fields: Vec::new(), tags: Vec::new() }
    }

    pub fn is_at_end(&self) -> bool {
        self.page.is_blank_from(self.line)
    }

    /// The tokens of the next line.
    pub fn ahead(&self) -> Option<Range<usize>> {
        (self.line < self.page.line_count()).then(|| self.page.tokens_on(self.line))
    }

    pub fn value(&self, amount: Amount) -> Option<usize> {
        amount.of(self.page, *self.fields.get(amount.field)?)
    }

    /// Walks over a block. The whole format is the block of part 0.
    pub fn take_all(&mut self, block: &[Part], of: PartId, notes: &mut impl Notes) -> Option<()> {
        let outer = self.fields.len();
        (1..).zip(block).try_for_each(|(digit, part)| self.take(part, of * 16 + digit, notes))?;
        notes.close(&self.fields[outer..], self.line);
        self.fields.truncate(outer);
        Some(())
    }

    pub fn take(&mut self, part: &Part, id: PartId, notes: &mut impl Notes) -> Option<()> {
        if let Part::Repeat { times, body } = part {
            return self.repeat(*times, body, id, notes);
        }
        let tokens = self.ahead()?;
        match part {
            Part::Fields(lengths) => {
                (tokens.len() == lengths.len()).then_some(())?;
                self.fields.extend(tokens.clone());
                for (token, length) in tokens.zip(lengths) {
                    let Some(length) = *length else { continue };
                    (self.value(length)? == self.page.word(token).len()).then_some(())?;
                    notes.list(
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
                notes
                    .list(Items::Tokens { tokens, each: length.factor.into() }, self.count(length));
            }
            Part::Tagged => self.take_tagged(tokens, id)?,
            Part::Free => notes.list(Items::Tokens { tokens, each: 1 }, None),
            Part::Sentinel | Part::Repeat { .. } => {}
        }
        notes.line(id, part, self.line);
        self.line += 1;
        Some(())
    }

    fn take_tagged(&mut self, tokens: Range<usize>, id: PartId) -> Option<()> {
        let tag =
            (1..=MOST_FIELDS).contains(&tokens.len()).then(|| self.page.word(tokens.start))?;
        let of_part = || self.tags.iter().filter(|(part, ..)| *part == id);
        if let Some((.., len)) = of_part().find(|(_, known, _)| *known == tag) {
            return (*len == tokens.len()).then_some(());
        }
        (of_part().count() < MOST_TAGS).then(|| self.tags.push((id, tag, tokens.len())))
    }

    fn repeat<N: Notes>(
        &mut self,
        times: Times,
        body: &[Part],
        id: PartId,
        notes: &mut N,
    ) -> Option<()> {
        let (wanted, each, count) = match times {
            Times::Counted(amount) => {
                (self.value(amount)?, amount.factor.into(), self.count(amount))
            }
            _ => (0, 1, None),
        };
        (wanted <= self.page.line_count() - self.line).then_some(())?;
        let mut starts = Vec::with_capacity(if N::ARE_KEPT { wanted / each + 1 } else { 0 });
        for done in 0.. {
            starts.extend((N::ARE_KEPT && done % each == 0).then_some(self.line));
            let is_over = match times {
                Times::Counted(_) => done == wanted,
                Times::UpToSentinel => self.is_at_end() || self.page.is_blank_from(self.line + 1),
                Times::ToTheEnd => self.is_at_end(),
            };
            if is_over {
                break;
            }
            let start = self.line;
            self.take_all(body, id, notes)?;
            (self.line > start).then_some(())?;
        }
        notes.list(Items::Lines(starts), count);
        Some(())
    }

    fn count(&self, amount: Amount) -> Option<(usize, i8)> {
        Some((self.fields[amount.field], amount.offset))
    }
}

/// Walks the whole of `page`, if it fits `format`.
pub(super) fn walk(page: &Page, format: &[Part], notes: &mut impl Notes) -> Option<()> {
    let mut cursor = Cursor::new(page);
    cursor.take_all(format, 0, notes).filter(|()| cursor.is_at_end())
}

/// The format that every page fits.
pub(super) fn formless() -> Vec<Part> {
    vec![Part::Repeat { times: Times::ToTheEnd, body: vec![Part::Free] }]
}
