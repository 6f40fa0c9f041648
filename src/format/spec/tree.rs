//! One input as a tree of rows, stored by column, and how it is printed.
//!
//! The rows of a scope are numbered in the order of the text. Each row of its parent has a *span* of
//! them, and each variable has one value for each row of its scope.

use std::io::Write;
use std::ops::Range;

use bytes::Bytes;

use super::shape::{Extent, Item, Kind, Shape};
use super::term::{ScopeId, Value, VariableId};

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
#[derive(Clone)]
enum Stored {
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

    pub(super) fn len_of(&self, variable: VariableId) -> usize {
        self.columns[variable].len()
    }

    pub(super) fn push(&mut self, variable: VariableId, value: Value) {
        let small = value.as_integer().and_then(|number| number.try_into().ok());
        self.columns[variable].push(match (small, value) {
            (Some(number), _) => Stored::Small(number),
            (_, Value::Text(text)) if text.len() == 1 => Stored::Letter(text[0]),
            (_, other) => Stored::Other(Box::new(other)),
        });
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
        let mut text = Vec::new();
        self.print_items(shape, &shape.items, 0, &mut text);
        text.into()
    }

    fn print_items(&self, shape: &Shape, items: &[Item], row: usize, text: &mut Vec<u8>) {
        for item in items {
            match item {
                Item::Gap => {
                    text.extend(text.last().is_some_and(|&last| last != b'\n').then_some(b' '))
                }
                Item::LineEnd => text.push(b'\n'),
                Item::Literal(word) => text.extend(word.bytes()),
                &Item::Field(variable) => {
                    match (&self.columns[variable][row], &shape.variables[variable].kind) {
                        (Stored::Small(number), Kind::Integer) => {
                            text.extend(itoa::Buffer::new().format(*number).bytes())
                        }
                        (_, kind) => print_value(
                            &self.get(variable, row).expect("a tree is whole"),
                            kind,
                            text,
                        ),
                    }
                }
                Item::Rows(scope, items) => {
                    self.spans[*scope][row]
                        .rows()
                        .for_each(|row| self.print_items(shape, items, row, text));
                    if let Extent::Until(sentinel) = &shape.scopes[*scope].extent {
                        text.extend(sentinel.join(" ").bytes().chain([b'\n']));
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
