//! One input as a tree of rows, stored by column, and how it is printed.
//!
//! The rows of a scope are numbered in the order of the text. Each row of its parent has a *span* of
//! them, and each variable has one value for each row of its scope.

use std::io::Write;
use std::ops::Range;

use bytes::Bytes;

use super::interval::Interval;
use super::shape::{Extent, Item, Kind, Shape};
use super::term::{ScopeId, Value, VariableId};

const USUAL_BYTES_OF_A_VALUE: usize = 12;

#[derive(Clone)]
pub(in crate::format) struct Tree {
    /// By scope, and then by the row of its parent.
    pub(super) spans: Vec<Vec<Span>>,
    /// By variable, and then by row.
    columns: Vec<Vec<Stored>>,
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: usize,
    pub len: usize,
    /// The index of its first row, as the spec counts.
    pub first_index: i64,
}

/// A [`Value`] in a third of the memory.
#[derive(Clone, PartialEq)]
pub(super) enum Stored {
    Small(i64),
    Letter(u8),
    Other(Box<Value>),
}

/// How far a tree had grown.
pub(super) struct Mark(Vec<usize>);

static LETTERS: [u8; 256] = {
    let (mut letters, mut at) = ([0; 256], 0);
    while at < 256 {
        letters[at] = at as u8;
        at += 1;
    }
    letters
};

impl From<Value> for Stored {
    fn from(value: Value) -> Stored {
        let small = value.as_integer().and_then(|number| number.try_into().ok());
        match (small, value) {
            (Some(number), _) => Stored::Small(number),
            (_, Value::Text(text)) if text.len() == 1 => Stored::Letter(text[0]),
            (_, other) => Stored::Other(Box::new(other)),
        }
    }
}

impl Stored {
    pub fn as_text(&self) -> Option<&[u8]> {
        match self {
            Stored::Small(_) => None,
            Stored::Letter(letter) => Some(std::slice::from_ref(letter)),
            Stored::Other(value) => match &**value {
                Value::Text(text) => Some(text),
                Value::Number(_) => None,
            },
        }
    }
}

impl Span {
    pub fn rows(self) -> Range<usize> {
        self.start..self.start + self.len
    }

    pub fn index_of(self, row: usize) -> i128 {
        i128::from(self.first_index) + (row - self.start) as i128
    }
}

impl Tree {
    pub(super) fn empty(shape: &Shape) -> Tree {
        Tree {
            spans: vec![Vec::new(); shape.scopes.len()],
            columns: vec![Vec::new(); shape.variables.len()],
        }
    }

    pub(super) fn get(&self, variable: VariableId, row: usize) -> Option<Value> {
        Some(match self.columns[variable].get(row)? {
            Stored::Small(number) => Value::integer((*number).into()),
            Stored::Letter(letter) => {
                Value::Text(Bytes::from_static(&LETTERS[usize::from(*letter)..][..1]))
            }
            Stored::Other(value) => (**value).clone(),
        })
    }

    pub(super) fn column(&self, variable: VariableId) -> impl Iterator<Item = Value> {
        (0..).map_while(move |row| self.get(variable, row))
    }

    pub(super) fn has_the_values_of(&self, other: &Tree) -> bool {
        self.columns == other.columns
    }

    pub(super) fn len_of(&self, variable: VariableId) -> usize {
        self.columns[variable].len()
    }

    /// A column as it is stored, for work on millions of values.
    pub(super) fn stored(&self, variable: VariableId) -> &[Stored] {
        &self.columns[variable]
    }

    /// From the least to the greatest value of a column, or for strings the length. It is empty for an
    /// empty column, and has no ends if a value is not of its variable's kind.
    pub(super) fn extremes(&self, variable: VariableId, is_text: bool) -> Interval {
        let (mut least, mut greatest, mut others) = (i64::MAX, i64::MIN, Interval::EMPTY);
        for value in &self.columns[variable] {
            let measure = match (value, value.as_text()) {
                (&Stored::Small(number), _) if !is_text => number,
                (_, Some(text)) if is_text => text.len() as i64,
                (Stored::Other(value), None) if !is_text => {
                    others = others.hull(value.as_number().map_or(Interval::ALL, Interval::from));
                    continue;
                }
                _ => return Interval::ALL,
            };
            (least, greatest) = (least.min(measure), greatest.max(measure));
        }
        Interval::new(least.into(), greatest.into()).hull(others)
    }

    pub(super) fn push(&mut self, variable: VariableId, value: impl Into<Stored>) {
        self.columns[variable].push(value.into());
    }

    pub(super) fn extend(&mut self, variable: VariableId, values: impl Iterator<Item = Stored>) {
        self.columns[variable].extend(values);
    }

    pub(super) fn pop(&mut self, variable: VariableId) {
        self.columns[variable].pop();
    }

    pub(super) fn set(&mut self, variable: VariableId, row: usize, value: Value) {
        self.push(variable, value);
        self.columns[variable].swap_remove(row);
    }

    /// Gives the next row of the scope's parent its span.
    pub(super) fn open(&mut self, scope: ScopeId, first_index: i64, len: usize) -> Span {
        let span = Span { start: self.rows_in(scope), len, first_index };
        self.spans[scope].push(span);
        span
    }

    pub(super) fn rows_in(&self, scope: ScopeId) -> usize {
        self.spans[scope].last().map_or(0, |span| span.rows().end)
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.spans.iter().map(Vec::len).chain(self.columns.iter().map(Vec::len)).collect())
    }

    pub(super) fn go_back_to(&mut self, Mark(lengths): &Mark) {
        let (of_spans, of_columns) = lengths.split_at(self.spans.len());
        self.spans.iter_mut().zip(of_spans).for_each(|(spans, &len)| spans.truncate(len));
        self.columns.iter_mut().zip(of_columns).for_each(|(column, &len)| column.truncate(len));
    }

    /// With one space between words, and a line end after each line.
    pub(super) fn print(&self, shape: &Shape) -> Bytes {
        let values: usize = self.columns.iter().map(Vec::len).sum();
        let mut text = Vec::with_capacity(values * USUAL_BYTES_OF_A_VALUE);
        self.print_rows(shape, &shape.items, 0..1, &mut text);
        text.shrink_to_fit();
        text.into()
    }

    fn print_rows(&self, shape: &Shape, items: &[Item], rows: Range<usize>, text: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        for row in rows {
            for item in items {
                match item {
                    Item::Gap if text.last().is_none_or(|&last| last == b'\n') => {}
                    Item::Gap => text.push(b' '),
                    Item::LineEnd => text.push(b'\n'),
                    Item::Literal(word) => text.extend(word.bytes()),
                    &Item::Field(variable) => {
                        match (&self.columns[variable][row], &shape.variables[variable].kind) {
                            (&Stored::Small(number), Kind::Integer) => {
                                // Most numbers fit 32 bits, in which they print far more quickly.
                                let word = match u32::try_from(number) {
                                    Ok(narrow) => digits.format(narrow),
                                    Err(_) => digits.format(number),
                                };
                                text.extend_from_slice(word.as_bytes());
                            }
                            (Stored::Letter(letter), _) => text.push(*letter),
                            (_, kind) => print_value(
                                &self.get(variable, row).expect("a tree is whole"),
                                kind,
                                text,
                            ),
                        }
                    }
                    Item::Rows(scope, items) => {
                        self.print_rows(shape, items, self.spans[*scope][row].rows(), text);
                        if let Extent::Until(sentinel) = &shape.scopes[*scope].extent {
                            text.extend(sentinel.join(" ").bytes().chain([b'\n']));
                        }
                    }
                }
            }
        }
    }
}

fn print_value(value: &Value, kind: &Kind, text: &mut Vec<u8>) {
    let padded = match *kind {
        Kind::Decimal { places, is_exact: true } => {
            value.as_number().and_then(|number| number.with_places(places))
        }
        _ => None,
    };
    match (value, padded) {
        (Value::Text(word), _) => text.extend_from_slice(word),
        (_, Some(padded)) => text.extend(padded.bytes()),
        (Value::Number(number), None) => {
            write!(text, "{number}").expect("a vector takes any bytes")
        }
    }
}
