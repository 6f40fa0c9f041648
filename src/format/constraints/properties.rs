//! What is true of a list in every example, such as that it is sorted. With no validator, an edit must
//! keep that true.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::graph::{is_connected, is_simple};
use crate::format::parsed::ParsedInput;
use crate::format::tree::{Column, ColumnKind, List, Tree};
use crate::format::walk::Items;

/// Something that a list may have, named by its columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Property {
    Ascending(Column),
    Descending(Column),
    Distinct(Column),
    DistinctRecords(Column),
    Symmetric(Column),
    Connected(Column),
    Simple(Column),
    /// There have always been as many records of the first tag as of the second.
    NeverOutnumbered(Column, Column),
    /// The same for each value: nothing is taken out that was not put in.
    OnlyWhatWasAdded(Column, Column),
}

/// For each property that a list could have had, whether all did.
#[derive(Default)]
pub(super) struct Properties(BTreeMap<Property, bool>);

impl Properties {
    pub fn add(&mut self, parsed: &ParsedInput) {
        let tree = &parsed.tree;
        for (at, list) in tree.lists.iter().enumerate() {
            let own = tree
                .tokens_of(&list.items)
                .filter(|&token| tree.parent(token).is_some_and(|(list, _)| list == at));
            let mut columns: BTreeMap<Column, Vec<usize>> = BTreeMap::new();
            own.for_each(|token| columns.entry(tree.column(token)).or_default().push(token));
            columns.iter().for_each(|(column, tokens)| self.add_column(tree, *column, tokens));
            self.add_records(tree, list);
            self.add_tags(tree, &columns);
        }
        for count in 0..tree.counts.len() {
            if let Some((_, edges)) = parsed.edges(count, &parsed.indexes(count)) {
                let column = tree.column(edges[0].tokens()[0]);
                self.note(
                    Property::Connected(column),
                    is_connected(&edges, tree.counts[count].len),
                );
                self.note(Property::Simple(column), is_simple(&edges));
            }
        }
    }

    fn note(&mut self, property: Property, holds: bool) {
        *self.0.entry(property).or_insert(true) &= holds;
    }

    fn add_column(&mut self, tree: &Tree, column: Column, tokens: &[usize]) {
        let key = |&token: &usize| (tree.number(token), tree.input.word(token));
        let mut seen = FxHashSet::default();
        self.note(Property::Ascending(column), tokens.iter().map(key).is_sorted());
        self.note(Property::Descending(column), tokens.iter().rev().map(key).is_sorted());
        self.note(
            Property::Distinct(column),
            tokens.iter().all(|&token| seen.insert(tree.input.word(token))),
        );
    }

    fn add_records(&mut self, tree: &Tree, list: &List) {
        let (input, tokens) = (&tree.input, tree.tokens_of(&list.items));
        let (Items::Lines(starts), false) = (&list.items, tokens.is_empty()) else { return };
        let (column, side) = (tree.column(tokens.start), starts.len() - 1);
        let mut seen = FxHashSet::default();
        let is_new =
            |lines: &[usize]| seen.insert(&input.text[input.bytes_of_lines(lines[0]..lines[1])]);
        self.note(Property::DistinctRecords(column), starts.windows(2).all(is_new));
        let cell = |row: usize, place: usize| input.word(tokens.start + row * side + place);
        let is_square = tokens.len() == side * side;
        self.note(
            Property::Symmetric(column),
            is_square && (0..side).all(|a| (0..a).all(|b| cell(a, b) == cell(b, a))),
        );
    }

    /// For lines such as `add 7` and `pop 7`, tries each tag as one that takes out what another puts in.
    fn add_tags(&mut self, tree: &Tree, columns: &BTreeMap<Column, Vec<usize>>) {
        let is_a_tag = |column: &Column| column.kind == ColumnKind::Marker && column.tag != 0;
        for (&taker, takes) in columns.iter().filter(|(column, _)| is_a_tag(column)) {
            let is_another_tag =
                |other: &&Column| is_a_tag(other) && other.part == taker.part && **other != taker;
            for &adder in tree.columns.iter().filter(is_another_tag) {
                // A tag that is missing from this list has added nothing.
                let adds = columns.get(&adder).map_or(&[][..], Vec::as_slice);
                let is_covered = takes.len() <= adds.len()
                    && takes.iter().zip(adds).all(|(take, add)| add < take);
                self.note(Property::NeverOutnumbered(adder, taker), is_covered);
                let only_added = is_covered && takes_only_what_was_added(tree, adds, takes);
                self.note(Property::OnlyWhatWasAdded(adder, taker), only_added);
            }
        }
    }

    /// Whether the lists of `parsed` have all of these properties.
    pub fn hold_in(&self, parsed: &ParsedInput) -> bool {
        let mut properties = Properties::default();
        properties.add(parsed);
        let was_always_true = |property| self.0.get(property) == Some(&true);
        properties.0.iter().all(|(property, &holds)| holds || !was_always_true(property))
    }
}

/// `adds` and `takes` are the tags of lines. The last token of such a line is what it adds or takes.
fn takes_only_what_was_added(tree: &Tree, adds: &[usize], takes: &[usize]) -> bool {
    let input = &tree.input;
    let operand = |tag: usize| {
        let last = input.tokens_on(input.line_of(tag)).end - 1;
        (last > tag).then(|| input.word(last))
    };
    let (mut held, mut adds) = (FxHashMap::<_, i64>::default(), adds.iter().peekable());
    takes.iter().all(|&take| {
        while let Some(&add) = adds.next_if(|&&add| add < take) {
            *held.entry(operand(add)).or_default() += 1;
        }
        let left = held.entry(operand(take)).or_default();
        *left -= 1;
        *left >= 0
    })
}
