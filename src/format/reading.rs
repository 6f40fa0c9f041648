//! A page as one format reads it: what each token is, and which count has which lists.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::grammar::{Items, Notes, Part, PartId, walk};
use super::page::Page;

/// The tokens that mean the same, in every page of one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Column {
    pub part: PartId,
    /// A digest of the first token of a tagged line, and otherwise 0.
    pub tag: u32,
    pub place: u8,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    /// It has a place of its own on its line.
    Field,
    /// One of the tokens of a list.
    Item,
    /// Its letters are counted.
    Counted,
    /// A tag or a sentinel, which is no data.
    Marker,
}

/// A number that says how long some lists are; or one list that nothing counts.
pub(super) struct Count {
    pub token: Option<usize>,
    pub len: usize,
    pub lists: Vec<usize>,
    /// The tokens that it may bound: from its own line to the end of its block.
    pub scope: Range<usize>,
}

pub(super) struct List {
    pub count: usize,
    /// How many more items it has than its count says.
    pub offset: i8,
    pub items: Items,
}

pub(super) struct Reading {
    pub page: Arc<Page>,
    pub columns: Vec<Column>,
    pub counts: Vec<Count>,
    pub lists: Vec<List>,
    cells: Vec<Cell>,
    /// For each line, the one at which its fields go out of scope.
    scope_ends: Vec<u32>,
    count_at: FxHashMap<usize, usize>,
    column_at: FxHashMap<Column, u32>,
}

#[derive(Clone, Copy)]
struct Cell {
    column: u32,
    /// The innermost list of lines or tokens that it is in, and its item there.
    list: u32,
    item: u32,
}

const NO_LIST: u32 = u32::MAX;

impl Reading {
    pub fn new(page: Arc<Page>, format: &[Part]) -> Option<Reading> {
        let mut reading = Reading {
            columns: Vec::new(),
            counts: Vec::new(),
            lists: Vec::new(),
            cells: vec![Cell { column: 0, list: NO_LIST, item: 0 }; page.token_count()],
            scope_ends: (1..=page.line_count() as u32).collect(),
            count_at: FxHashMap::default(),
            column_at: FxHashMap::default(),
            page: page.clone(),
        };
        walk(&page, format, &mut reading)?;
        for token in 0..page.token_count() {
            if reading.column(token).role != Role::Marker
                && reading.is_word(token)
                && reading.column(token).role != Role::Counted
                && page.word(token).len() > 1
            {
                reading.list(Items::Letters { token, each: 1 }, None);
            }
        }
        Some(reading)
    }

    /// The place of a token's column in [`Reading::columns`].
    pub fn column_index(&self, token: usize) -> usize {
        self.cells[token].column as usize
    }

    pub fn column(&self, token: usize) -> Column {
        self.columns[self.column_index(token)]
    }

    /// The list that a token would be cut from, and its item there.
    pub fn holder(&self, token: usize) -> Option<(usize, usize)> {
        let Cell { list, item, .. } = self.cells[token];
        (list != NO_LIST).then_some((list as usize, item as usize))
    }

    pub fn is_count(&self, token: usize) -> bool {
        self.count_at.contains_key(&token)
    }

    /// Takes a value for a count too, unless it has far more items than there are tokens to name them.
    pub fn count_without_a_list(&mut self, token: usize) {
        let line = self.page.line_of(token);
        let scope = self.page.tokens_in(line..self.scope_end(line));
        let len = self.value(token).and_then(|len| usize::try_from(len).ok());
        if let Some(len) = len.filter(|&len| len <= 4 * scope.len()) {
            self.counts.push(Count { token: Some(token), len, lists: Vec::new(), scope });
        }
    }

    /// The counts that have a list, which come first.
    pub fn counts_of_lists(&self) -> Range<usize> {
        0..self.counts.partition_point(|count| !count.lists.is_empty())
    }

    /// The line before which the fields of `line` are in scope.
    pub fn scope_end(&self, line: usize) -> usize {
        self.scope_ends[line] as usize
    }

    /// A field or an item that is a number.
    pub fn number(&self, token: usize) -> Option<i64> {
        matches!(self.column(token).role, Role::Field | Role::Item)
            .then(|| self.page.number(token))?
    }

    /// A number that may change without anything else having to.
    pub fn value(&self, token: usize) -> Option<i64> {
        self.number(token).filter(|_| !self.is_count(token))
    }

    pub fn is_word(&self, token: usize) -> bool {
        self.column(token).role != Role::Marker && self.number(token).is_none()
    }

    /// The bytes that go when these items do.
    pub fn bytes_of(&self, list: &List, items: Range<usize>) -> Range<usize> {
        list.items.bytes(&self.page, items)
    }

    /// The tokens that a list's items are, or are in.
    pub fn tokens_of(&self, items: &Items) -> Range<usize> {
        match items {
            Items::Lines(starts) => self.page.tokens_in(starts[0]..starts[starts.len() - 1]),
            Items::Tokens { tokens, .. } => tokens.clone(),
            Items::Letters { token, .. } => *token..token + 1,
        }
    }

    pub fn len_of(&self, items: &Items) -> usize {
        items.len(&self.page)
    }

    fn hold(&mut self, tokens: Range<usize>, item: usize) {
        let (list, item) = (self.lists.len() as u32, item as u32);
        for cell in self.cells[tokens].iter_mut().filter(|cell| cell.list == NO_LIST) {
            (cell.list, cell.item) = (list, item);
        }
    }
}

impl Notes for Reading {
    fn line(&mut self, id: PartId, part: &Part, line: usize) {
        let tokens = self.page.tokens_on(line);
        let tag = if *part == Part::Tagged { digest(self.page.word(tokens.start)) } else { 0 };
        for (place, token) in tokens.enumerate() {
            let (place, role) = match part {
                Part::Fields(lengths) if lengths[place].is_some() => (place, Role::Counted),
                Part::List { lead, .. } if place >= *lead => (*lead, Role::Item),
                Part::Free => (0, Role::Item),
                Part::Sentinel => (0, Role::Marker),
                Part::Tagged if place == 0 => (0, Role::Marker),
                _ => (place, Role::Field),
            };
            let column = Column { part: id, tag, place: place as u8, role };
            self.cells[token].column = *self.column_at.entry(column).or_insert_with(|| {
                self.columns.push(column);
                self.columns.len() as u32 - 1
            });
        }
    }

    fn list(&mut self, items: Items, count: Option<(usize, i8)>) {
        let (token, offset) = count.map_or((None, 0), |(token, offset)| (Some(token), offset));
        let (len, tokens) = (self.len_of(&items), self.tokens_of(&items));
        for item in 0..len {
            match &items {
                Items::Lines(starts) => {
                    self.hold(self.page.tokens_in(starts[item]..starts[item + 1]), item)
                }
                Items::Tokens { each, .. } => {
                    self.hold(tokens.start + item * each..tokens.start + (item + 1) * each, item)
                }
                Items::Letters { .. } => break,
            }
        }
        let next = self.counts.len();
        let count = token.map_or(next, |token| *self.count_at.entry(token).or_insert(next));
        if count == next {
            let len = len.saturating_add_signed(-isize::from(offset));
            self.counts.push(Count { token, len, lists: Vec::new(), scope: tokens });
        }
        self.counts[count].lists.push(self.lists.len());
        self.lists.push(List { count, offset, items });
    }

    fn close(&mut self, fields: &[usize], end: usize) {
        for &field in fields {
            let line = self.page.line_of(field);
            self.scope_ends[line] = end as u32;
            if let Some(&count) = self.count_at.get(&field) {
                self.counts[count].scope = self.page.tokens_in(line..end);
            }
        }
    }
}

fn digest(value: impl Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32 | 1
}
