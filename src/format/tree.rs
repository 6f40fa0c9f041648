//! The parse tree of one text under one grammar.
//!
//! Its inner nodes are [`List`]s, and its leaves are tokens. An item of a list is a letter, a token or
//! some lines, and those lines may hold further lists. Lists that must be equally long share a
//! [`Count`]. Nodes refer to each other by their places in flat tables, and to the text by ranges, since
//! a text may have millions of tokens. `print.rs` turns a tree back into text.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::grammar::{Part, PartId};
use super::tokenized::Tokenized;
use super::walk::{Items, Visitor, walk};

/// The tokens that mean the same, in every text of one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Column {
    /// The part of the grammar that its lines fit.
    pub part: PartId,
    /// A digest of the first token of a tagged line, and otherwise 0.
    pub tag: u32,
    /// Its position on the line. All items of a list have the same.
    pub place: u8,
    pub kind: ColumnKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum ColumnKind {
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

/// A run of items that can be cut.
pub(super) struct List {
    /// Its place in [`Tree::counts`].
    pub count: usize,
    /// How many more items it has than its count says.
    pub offset: i8,
    pub items: Items,
}

pub(super) struct Tree {
    pub input: Arc<Tokenized>,
    pub columns: Vec<Column>,
    pub counts: Vec<Count>,
    pub lists: Vec<List>,
    /// One for each token.
    leaves: Vec<Leaf>,
    /// For each line, the one at which its fields go out of scope.
    scope_ends: Vec<u32>,
    /// For each token that is a count, its place in `counts`.
    count_at: FxHashMap<usize, usize>,
    column_at: FxHashMap<Column, u32>,
}

#[derive(Clone, Copy)]
struct Leaf {
    column: u32,
    /// The innermost list of lines or tokens that it is in, and its item there.
    list: u32,
    item: u32,
}

const NO_LIST: u32 = u32::MAX;

impl Tree {
    /// Nothing if the text does not fit the grammar.
    pub fn parse(input: Arc<Tokenized>, grammar: &[Part]) -> Option<Tree> {
        let mut tree = Tree {
            columns: Vec::new(),
            counts: Vec::new(),
            lists: Vec::new(),
            leaves: vec![Leaf { column: 0, list: NO_LIST, item: 0 }; input.token_count()],
            scope_ends: (1..=input.line_count() as u32).collect(),
            count_at: FxHashMap::default(),
            column_at: FxHashMap::default(),
            input: input.clone(),
        };
        walk(&input, grammar, &mut tree)?;
        // A word whose letters nothing counts is a list of them too.
        for token in (0..input.token_count()).filter(|&token| input.word(token).len() > 1) {
            if tree.is_word(token) && tree.column(token).kind != ColumnKind::Counted {
                tree.list(Items::Letters { token, each: 1 }, None);
            }
        }
        Some(tree)
    }

    /// The place of a token's column in [`Tree::columns`].
    pub fn column_index(&self, token: usize) -> usize {
        self.leaves[token].column as usize
    }

    pub fn column(&self, token: usize) -> Column {
        self.columns[self.column_index(token)]
    }

    /// The innermost list that a token is in, and the number of its item there.
    pub fn parent(&self, token: usize) -> Option<(usize, usize)> {
        let Leaf { list, item, .. } = self.leaves[token];
        (list != NO_LIST).then_some((list as usize, item as usize))
    }

    pub fn is_count(&self, token: usize) -> bool {
        self.count_at.contains_key(&token)
    }

    /// Takes a value for a count too, unless it has far more items than there are tokens to name them.
    pub fn count_without_a_list(&mut self, token: usize) {
        let line = self.input.line_of(token);
        let scope = self.input.tokens_in(line..self.scope_end(line));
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
        matches!(self.column(token).kind, ColumnKind::Field | ColumnKind::Item)
            .then(|| self.input.number(token))?
    }

    /// A number that may change without anything else having to.
    pub fn value(&self, token: usize) -> Option<i64> {
        self.number(token).filter(|_| !self.is_count(token))
    }

    /// Each token that is a value, with its number.
    pub fn values(&self) -> impl Iterator<Item = (usize, i64)> {
        (0..self.leaves.len()).filter_map(|token| Some((token, self.value(token)?)))
    }

    /// The same, for each column that has any.
    pub fn values_by_column(&self) -> Vec<Vec<(usize, i64)>> {
        let mut columns = vec![Vec::new(); self.columns.len()];
        self.values().for_each(|value| columns[self.column_index(value.0)].push(value));
        columns.retain(|values| !values.is_empty());
        columns
    }

    /// The tokens that are data, and no numbers.
    pub fn words(&self) -> Vec<usize> {
        (0..self.leaves.len()).filter(|&token| self.is_word(token)).collect()
    }

    fn is_word(&self, token: usize) -> bool {
        self.column(token).kind != ColumnKind::Marker && self.number(token).is_none()
    }

    /// The bytes that go when these items do.
    pub fn bytes_of(&self, list: &List, items: Range<usize>) -> Range<usize> {
        list.items.bytes(&self.input, items)
    }

    /// The tokens that a list's items are, or are in.
    pub fn tokens_of(&self, items: &Items) -> Range<usize> {
        match items {
            Items::Lines(starts) => self.input.tokens_in(starts[0]..starts[starts.len() - 1]),
            Items::Tokens { tokens, .. } => tokens.clone(),
            Items::Letters { token, .. } => *token..token + 1,
        }
    }

    pub fn len_of(&self, items: &Items) -> usize {
        items.len(&self.input)
    }

    /// Makes the list that is about to be added the parent of those `tokens` that have none yet.
    fn adopt(&mut self, tokens: Range<usize>, item: usize) {
        let (list, item) = (self.lists.len() as u32, item as u32);
        for leaf in self.leaves[tokens].iter_mut().filter(|leaf| leaf.list == NO_LIST) {
            (leaf.list, leaf.item) = (list, item);
        }
    }
}

impl Visitor for Tree {
    fn line(&mut self, id: PartId, part: &Part, line: usize) {
        let tokens = self.input.tokens_on(line);
        let tag = if *part == Part::Tagged { digest(self.input.word(tokens.start)) } else { 0 };
        for (place, token) in tokens.enumerate() {
            let (place, kind) = match part {
                Part::Fields(lengths) if lengths[place].is_some() => (place, ColumnKind::Counted),
                Part::List { lead, .. } if place >= *lead => (*lead, ColumnKind::Item),
                Part::Free => (0, ColumnKind::Item),
                Part::Sentinel => (0, ColumnKind::Marker),
                Part::Tagged if place == 0 => (0, ColumnKind::Marker),
                _ => (place, ColumnKind::Field),
            };
            let column = Column { part: id, tag, place: place as u8, kind };
            self.leaves[token].column = *self.column_at.entry(column).or_insert_with(|| {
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
                    self.adopt(self.input.tokens_in(starts[item]..starts[item + 1]), item)
                }
                Items::Tokens { each, .. } => {
                    self.adopt(tokens.start + item * each..tokens.start + (item + 1) * each, item)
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
            let line = self.input.line_of(field);
            self.scope_ends[line] = end as u32;
            if let Some(&count) = self.count_at.get(&field) {
                self.counts[count].scope = self.input.tokens_in(line..end);
            }
        }
    }
}

fn digest(value: impl Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32 | 1
}
