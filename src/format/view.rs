//! A reading, with what is known of its columns.

use std::cmp::Reverse;
use std::sync::Arc;

use bytes::Bytes;

use super::grammar::Items;
use super::measures::{Bound, Measures, Profile};
use super::reading::{Column, Count, List, Reading, Role};

/// A text that is only made when it is wanted, and on whichever thread wants it.
pub(crate) type Edit = Box<dyn FnOnce() -> Option<Bytes> + Send>;
pub(crate) type Edits = Box<dyn Iterator<Item = Edit> + Send>;

pub(super) struct View {
    pub reading: Reading,
    /// Of this page and all the known ones.
    pub measures: Measures,
}

/// A line that joins two of a count's items. Like an [`Index`] it is small, since there may be millions.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The first of its two tokens.
    token: u32,
    /// From 0.
    pub ends: [u32; 2],
}

impl Edge {
    pub fn tokens(self) -> [usize; 2] {
        [self.token as usize, self.token as usize + 1]
    }
}

/// A number that names one of a count's items, or says how many of them.
#[derive(Clone, Copy)]
pub(super) struct Index {
    token: u32,
    number: u32,
    bound: Bound,
}

impl Index {
    pub fn token(self) -> usize {
        self.token as usize
    }

    pub fn number(self) -> i64 {
        self.number.into()
    }

    /// The number of the first item.
    pub fn least(self) -> i64 {
        self.bound.least.into()
    }

    /// How far it stays below its count.
    pub fn margin(self) -> i64 {
        self.bound.margin.into()
    }

    /// The item that it names, from 0.
    pub fn item(self, len: usize) -> usize {
        ((self.number() - self.least()) as usize).min(len.saturating_sub(1))
    }
}

impl View {
    /// The `N` of a graph counts no list, but its vertices can be cut as if it did.
    pub fn new(mut reading: Reading, measures: Measures) -> View {
        let names_two = |field: Column| {
            let is_an_end = |end: Column| {
                end.part > field.part && end.tag == 0 && measures.bound(end, field).is_some()
            };
            let is_a_pair = |&first: &Column| {
                is_an_end(first) && is_an_end(Column { place: first.place + 1, ..first })
            };
            field.role == Role::Field && reading.columns.iter().any(is_a_pair)
        };
        let numbers_vertices: Vec<bool> = reading.columns.iter().copied().map(names_two).collect();
        for token in 0..reading.page.token_count() {
            if numbers_vertices[reading.column_index(token)] {
                reading.count_without_a_list(token);
            }
        }
        View { reading, measures }
    }

    pub fn edit(
        self: &Arc<Self>,
        make: impl FnOnce(&View) -> Option<Bytes> + Send + 'static,
    ) -> Edit {
        let view = self.clone();
        Box::new(move || make(&view))
    }

    pub fn profile(&self, token: usize) -> &Profile {
        &self.measures.profiles[&self.reading.column(token)]
    }

    /// The tokens of each column that are values.
    pub fn values_by_column(&self) -> Vec<Vec<(usize, i64)>> {
        let mut columns = vec![Vec::new(); self.reading.columns.len()];
        for token in 0..self.reading.page.token_count() {
            columns[self.reading.column_index(token)]
                .extend(self.reading.value(token).map(|it| (token, it)));
        }
        columns.retain(|values| !values.is_empty());
        columns
    }

    /// The `most` counts that have the most bytes, in that order.
    pub fn weightiest_counts(&self, most: usize) -> Vec<usize> {
        let Reading { counts, lists, .. } = &self.reading;
        let bytes =
            |list: &List| self.reading.bytes_of(list, 0..self.reading.len_of(&list.items)).len();
        let mut order: Vec<usize> =
            (0..counts.len()).filter(|&count| counts[count].len > 0).collect();
        order.sort_by_cached_key(|&count| {
            let Count { lists: own, scope, .. } = &counts[count];
            // A count of vertices is in every edge, if only with a byte or so for each token.
            Reverse(
                own.iter().map(|&it| bytes(&lists[it])).reduce(|a, b| a + b).unwrap_or(scope.len()),
            )
        });
        order.truncate(most);
        order
    }

    /// The numbers that a count has always bounded.
    pub fn indexes(&self, count: usize) -> Vec<Index> {
        let (reading, count) = (&self.reading, &self.reading.counts[count]);
        let Some(field) = count.token.map(|token| reading.column(token)) else { return Vec::new() };
        let mut bounds: Vec<_> =
            reading.columns.iter().map(|&it| self.measures.bound(it, field)).collect();
        // The columns of one part name the same items, though one of them never names the first.
        for (at, column) in reading.columns.iter().enumerate() {
            let is_from_zero = |(other, bound): (&Column, &Option<Bound>)| {
                other.part == column.part && bound.is_some_and(|it| it.least == 0 && it.margin == 1)
            };
            if reading.columns.iter().zip(&bounds).any(is_from_zero) {
                bounds[at].iter_mut().filter(|it| it.margin == 1).for_each(|it| it.least = 0);
            }
        }
        let index = |token: usize| {
            Some(Index {
                token: token as u32,
                bound: bounds[reading.column_index(token)]?,
                number: reading.value(token)?.try_into().ok()?,
            })
        };
        count.scope.clone().filter_map(index).collect()
    }

    /// The first list in which every line starts with two of `indexes`, as the edges of a graph.
    pub fn edges(&self, count: usize, indexes: &[Index]) -> Option<(usize, Vec<Edge>)> {
        let (reading, len) = (&self.reading, self.reading.counts[count].len);
        let list_of = |index: &Index| reading.holder(index.token()).map(|(list, _)| list);
        let mut lists = indexes.chunk_by(|a, b| list_of(a) == list_of(b));
        lists.find_map(|in_list| {
            let list = list_of(&in_list[0])?;
            let Items::Lines(starts) = &reading.lists[list].items else { return None };
            let records =
                in_list.chunk_by(|a, b| reading.holder(a.token()) == reading.holder(b.token()));
            let edge = |record: &[Index]| match record {
                [a, b, ..] if b.token == a.token + 1 && reading.column(a.token()).tag == 0 => {
                    Some(Edge { token: a.token, ends: [a, b].map(|end| end.item(len) as u32) })
                }
                _ => None,
            };
            let edges: Vec<Edge> = records.map(edge).collect::<Option<_>>()?;
            let is_a_line_each = starts[starts.len() - 1] - starts[0] == edges.len();
            (len > 0 && is_a_line_each && edges.len() == starts.len() - 1).then_some((list, edges))
        })
    }
}
