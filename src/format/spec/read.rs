//! Reads an input along a shape, into a tree.
//!
//! Spaces at the ends of lines and blank lines are let pass. A word that is not of its variable's kind
//! is kept as text, so that the translator can learn from the samples. Checking the tree reports it.

use bytes::Bytes;

use super::evaluate::{Evaluator, Fuel, Indexes, no_indexes};
use super::ratio::Ratio;
use super::shape::{Extent, Item, Kind, Shape, Variable};
use super::term::{ScopeId, Value, VariableId};
use super::tree::{Stored, Tree};
use crate::text::excerpt;

struct Reader<'a> {
    shape: &'a Shape,
    text: &'a Bytes,
    at: usize,
    /// Whether a word of the format's line in hand has been read.
    is_in_a_line: bool,
    tree: Tree,
    indexes: Indexes,
    fuel: Fuel,
}

/// An error says on which line of the input it is.
pub(super) fn read(shape: &Shape, text: &Bytes) -> Result<Tree, String> {
    // A list of empty lists takes no text, so the rows need a limit of their own.
    let fuel = Fuel::new(text.len() * shape.scopes.len() + 1000);
    let (tree, indexes) = (Tree::empty(shape), no_indexes(shape));
    let mut reader = Reader { shape, text, at: 0, is_in_a_line: false, tree, indexes, fuel };
    let read = reader.items(&shape.items).and_then(|()| {
        reader.skip(u8::is_ascii_whitespace);
        if reader.at == text.len() { Ok(()) } else { Err(reader.found("the end of the input")) }
    });
    let before = &text[..reader.at];
    let line = || 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    read.map(|()| reader.tree).map_err(|cause| format!("on its line {}, {cause}", line()))
}

fn is_a_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl Reader<'_> {
    fn items(&mut self, items: &[Item]) -> Result<(), String> {
        for item in items {
            match item {
                Item::Gap => self.gap()?,
                Item::LineEnd => self.line_end()?,
                Item::Literal(word) if self.word() == word.as_bytes() => self.at += word.len(),
                Item::Literal(word) => return Err(self.found(word)),
                &Item::Field(variable) => self.field(variable)?,
                Item::Rows(scope, items) => self.rows(*scope, items)?,
            }
        }
        Ok(())
    }

    fn field(&mut self, variable: VariableId) -> Result<(), String> {
        let (own, rest) = (&self.shape.variables[variable], &self.text[self.at..]);
        let is_a_number = own.kind == Kind::Integer && !own.is_a_letter;
        if let Some((number, len)) = is_a_number.then(|| small_integer(rest)).flatten() {
            self.tree.push(variable, Stored::Small(number));
            self.at += len;
            return Ok(());
        }
        let is_there = rest.first().is_some_and(|byte| !byte.is_ascii_whitespace());
        let len = if own.is_a_letter { usize::from(is_there) } else { self.word().len() };
        match len {
            0 => return Err(self.found(&self.name_here(own))),
            1 if own.is_text() => self.tree.push(variable, Stored::Letter(rest[0])),
            _ => {
                self.tree.push(variable, value(self.text.slice(self.at..self.at + len), &own.kind))
            }
        }
        self.at += len;
        Ok(())
    }

    fn gap(&mut self) -> Result<(), String> {
        if !self.is_in_a_line {
            self.skip(u8::is_ascii_whitespace);
        } else if !self.word().is_empty() {
            return Err(self.found("a space"));
        }
        self.skip(is_a_space);
        self.is_in_a_line = true;
        Ok(())
    }

    /// The line of an empty list may be missing.
    fn line_end(&mut self) -> Result<(), String> {
        self.skip(is_a_space);
        if std::mem::take(&mut self.is_in_a_line) && !self.word().is_empty() {
            return Err(self.found("the end of the line"));
        }
        Ok(())
    }

    fn rows(&mut self, scope: ScopeId, items: &[Item]) -> Result<(), String> {
        let (shape, fuel) = (self.shape, &self.fuel);
        let mut evaluator =
            Evaluator { shape, tree: &self.tree, indexes: self.indexes.clone(), fuel };
        let (first, len) = evaluator
            .extent(scope)
            .map_err(|_| "the length of a list is negative, too large or no integer")?;
        let span = self.tree.open(scope, first, 0);
        for row in span.start.. {
            let is_over = match &shape.scopes[scope].extent {
                Extent::Until(sentinel) => self.take_the_line(sentinel),
                _ => Some(row - span.start) == len,
            };
            if is_over {
                break;
            }
            self.fuel.spend(1).map_err(|_| "a list is longer than the input")?;
            self.tree.spans[scope].last_mut().expect("it was just opened").len += 1;
            self.indexes[scope] = Some(span.index_of(row));
            self.items(items)?;
        }
        Ok(())
    }

    /// Goes past the next line, if it has just these words.
    fn take_the_line(&mut self, words: &[String]) -> bool {
        self.skip(u8::is_ascii_whitespace);
        let line = self.text[self.at..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_the_line = crate::text::tokens(line).eq(words.iter().map(String::as_bytes));
        self.at += if is_the_line { line.len() } else { 0 };
        is_the_line
    }

    fn skip(&mut self, is_skipped: impl Fn(&u8) -> bool) {
        self.at += self.text[self.at..].iter().take_while(|byte| is_skipped(byte)).count();
    }

    /// The rest of the word in hand.
    fn word(&self) -> &[u8] {
        self.text[self.at..].split(u8::is_ascii_whitespace).next().unwrap_or_default()
    }

    fn name_here(&self, variable: &Variable) -> String {
        let indexes = self.shape.lists_to(variable.scope).filter_map(|list| self.indexes[list]);
        let subscripts = Vec::from_iter(indexes.map(|index| index.to_string()));
        variable.with_subscripts(&subscripts[subscripts.len() - variable.rank..])
    }

    fn found(&self, wanted: &str) -> String {
        let found = match (self.word(), self.text.get(self.at)) {
            (_, None) => "the input ends".to_owned(),
            ([], Some(b'\n' | b'\r')) => "the line ends".to_owned(),
            ([], _) => "a space stands".to_owned(),
            (word, _) => format!("{} stands", excerpt(&String::from_utf8_lossy(word))),
        };
        format!("{found} where {wanted} should be")
    }
}

/// The first word and its length, if it is an integer of up to 18 digits. It gives what [`value`] would.
fn small_integer(text: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(text.first() == Some(&b'-'));
    let (mut number, mut len) = (0, sign);
    for digit in text[sign..].iter().take(18).take_while(|byte| byte.is_ascii_digit()) {
        (number, len) = (number * 10 + i64::from(digit - b'0'), len + 1);
    }
    let is_plain = len > sign && (text[sign] != b'0' || len == 1);
    (is_plain && text.get(len).is_none_or(u8::is_ascii_whitespace))
        .then_some((if sign == 1 { -number } else { number }, len))
}

/// A number only counts as one if it is written as a judge would: with no `+` and no leading zero.
fn value(word: Bytes, kind: &Kind) -> Value {
    let number = || {
        let text = str::from_utf8(&word).ok()?;
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        let are_digits = digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let has_a_plain_start = digits == "0" || !digits.is_empty() && !digits.starts_with('0');
        (are_digits && has_a_plain_start && text != "-0" && !text.ends_with('.')).then_some(())?;
        match *kind {
            Kind::Integer => Ratio::new(text.parse().ok()?, 1),
            Kind::Decimal { places, is_exact } => {
                let least = if is_exact { places } else { 0 };
                (least as usize..=places as usize)
                    .contains(&fraction.len())
                    .then(|| Ratio::parse(text))?
            }
            Kind::Text(_) => None,
        }
    };
    number().map_or(Value::Text(word.clone()), Value::Number)
}
