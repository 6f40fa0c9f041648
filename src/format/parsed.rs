//! A parse tree together with its columns' domains, which show what its numbers refer to.

use std::cmp::Reverse;

use super::constraints::{Bound, Domain, Domains};
use super::tree::{Column, ColumnKind, Count, List, Tree};
use super::walk::Items;

pub(super) struct ParsedInput {
    pub tree: Tree,
    /// Over this text and all the examples.
    pub domains: Domains,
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

impl ParsedInput {
    /// The `N` of a graph counts no list, but its vertices can be cut as if it did.
    pub fn new(mut tree: Tree, domains: Domains) -> ParsedInput {
        let names_two = |field: Column| {
            let is_an_end = |end: Column| {
                end.part > field.part && end.tag == 0 && domains.bound(end, field).is_some()
            };
            let is_a_pair = |&first: &Column| {
                is_an_end(first) && is_an_end(Column { place: first.place + 1, ..first })
            };
            field.kind == ColumnKind::Field && tree.columns.iter().any(is_a_pair)
        };
        let numbers_vertices: Vec<bool> = tree.columns.iter().copied().map(names_two).collect();
        for token in 0..tree.input.token_count() {
            if numbers_vertices[tree.column_index(token)] {
                tree.count_without_a_list(token);
            }
        }
        ParsedInput { tree, domains }
    }

    pub fn domain(&self, token: usize) -> &Domain {
        &self.domains.by_column[&self.tree.column(token)]
    }

    /// The `most` counts whose items take the most bytes, in that order.
    pub fn largest_counts(&self, most: usize) -> Vec<usize> {
        let Tree { counts, lists, .. } = &self.tree;
        let bytes_of =
            |list: &List| self.tree.bytes_of(list, 0..self.tree.len_of(&list.items)).len();
        let bytes_under = |count: &Count| match count.lists.is_empty() {
            // A count of vertices is in every edge, if only with a byte or so for each token.
            true => count.scope.len(),
            false => count.lists.iter().map(|&list| bytes_of(&lists[list])).sum(),
        };
        let mut order: Vec<usize> =
            (0..counts.len()).filter(|&count| counts[count].len > 0).collect();
        order.sort_by_cached_key(|&count| Reverse(bytes_under(&counts[count])));
        order.truncate(most);
        order
    }

    /// The list that an index is in.
    pub fn list_of(&self, index: &Index) -> Option<usize> {
        self.tree.parent(index.token()).map(|(list, _)| list)
    }

    /// The numbers that a count has always bounded.
    pub fn indexes(&self, count: usize) -> Vec<Index> {
        let (tree, count) = (&self.tree, &self.tree.counts[count]);
        let Some(field) = count.token.map(|token| tree.column(token)) else { return Vec::new() };
        let mut bounds: Vec<_> =
            tree.columns.iter().map(|&column| self.domains.bound(column, field)).collect();
        // The columns of one part name the same items, though one of them never names the first.
        for (at, column) in tree.columns.iter().enumerate() {
            let is_from_zero = |(other, bound): (&Column, &Option<Bound>)| {
                other.part == column.part
                    && bound.is_some_and(|bound| bound.least == 0 && bound.margin == 1)
            };
            if tree.columns.iter().zip(&bounds).any(is_from_zero) {
                bounds[at]
                    .iter_mut()
                    .filter(|bound| bound.margin == 1)
                    .for_each(|bound| bound.least = 0);
            }
        }
        let index = |token: usize| {
            Some(Index {
                token: token as u32,
                bound: bounds[tree.column_index(token)]?,
                number: tree.value(token)?.try_into().ok()?,
            })
        };
        count.scope.clone().filter_map(index).collect()
    }

    /// The first list in which every line starts with two of `indexes`, as the edges of a graph.
    pub fn edges(&self, count: usize, indexes: &[Index]) -> Option<(usize, Vec<Edge>)> {
        let (tree, len) = (&self.tree, self.tree.counts[count].len);
        let mut lists = indexes.chunk_by(|a, b| self.list_of(a) == self.list_of(b));
        lists.find_map(|in_list| {
            let list = self.list_of(&in_list[0])?;
            let Items::Lines(starts) = &tree.lists[list].items else { return None };
            let records = in_list.chunk_by(|a, b| tree.parent(a.token()) == tree.parent(b.token()));
            let edge = |record: &[Index]| match record {
                [a, b, ..] if b.token == a.token + 1 && tree.column(a.token()).tag == 0 => {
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
