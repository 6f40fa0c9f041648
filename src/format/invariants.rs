//! What all known inputs have in common. With no validator, an edit must have it too.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grammar::Items;
use super::graph::{is_connected, is_simple};
use super::measures::{Measures, Profile};
use super::reading::{Column, List, Reading, Role};
use super::view::View;

/// Something that a list may have, named by its columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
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

/// For each trait that a list could have had, whether all did.
#[derive(Default)]
pub(super) struct Traits(BTreeMap<Trait, bool>);

impl Traits {
    pub fn add(&mut self, view: &View) {
        let reading = &view.reading;
        for (at, list) in reading.lists.iter().enumerate() {
            let own = reading
                .tokens_of(&list.items)
                .filter(|&token| reading.holder(token).is_some_and(|(it, _)| it == at));
            let mut columns: BTreeMap<Column, Vec<usize>> = BTreeMap::new();
            own.for_each(|token| columns.entry(reading.column(token)).or_default().push(token));
            columns.iter().for_each(|(column, tokens)| self.add_column(reading, *column, tokens));
            self.add_records(reading, list);
            self.add_tags(reading, &columns);
        }
        for count in 0..reading.counts.len() {
            if let Some((_, edges)) = view.edges(count, &view.indexes(count)) {
                let column = reading.column(edges[0].tokens()[0]);
                self.note(
                    Trait::Connected(column),
                    is_connected(&edges, reading.counts[count].len),
                );
                self.note(Trait::Simple(column), is_simple(&edges));
            }
        }
    }

    fn note(&mut self, what: Trait, holds: bool) {
        *self.0.entry(what).or_insert(true) &= holds;
    }

    fn add_column(&mut self, reading: &Reading, column: Column, tokens: &[usize]) {
        let key = |&token: &usize| (reading.number(token), reading.page.word(token));
        let mut seen = FxHashSet::default();
        self.note(Trait::Ascending(column), tokens.iter().map(key).is_sorted());
        self.note(Trait::Descending(column), tokens.iter().rev().map(key).is_sorted());
        self.note(
            Trait::Distinct(column),
            tokens.iter().all(|&token| seen.insert(reading.page.word(token))),
        );
    }

    fn add_records(&mut self, reading: &Reading, list: &List) {
        let (page, tokens) = (&reading.page, reading.tokens_of(&list.items));
        let (Items::Lines(starts), false) = (&list.items, tokens.is_empty()) else { return };
        let (column, side) = (reading.column(tokens.start), starts.len() - 1);
        let mut seen = FxHashSet::default();
        let is_new =
            |lines: &[usize]| seen.insert(&page.text[page.bytes_of_lines(lines[0]..lines[1])]);
        self.note(Trait::DistinctRecords(column), starts.windows(2).all(is_new));
        let cell = |row: usize, place: usize| page.word(tokens.start + row * side + place);
        let is_square = tokens.len() == side * side;
        self.note(
            Trait::Symmetric(column),
            is_square && (0..side).all(|a| (0..a).all(|b| cell(a, b) == cell(b, a))),
        );
    }

    fn add_tags(&mut self, reading: &Reading, columns: &BTreeMap<Column, Vec<usize>>) {
        let tags =
            || columns.iter().filter(|(column, _)| column.role == Role::Marker && column.tag != 0);
        let payload = |tag: usize| {
            reading
                .page
                .tokens_on(reading.page.line_of(tag))
                .last()
                .filter(|&it| it > tag)
                .map(|it| reading.page.word(it))
        };
        for (&taker, takes) in tags() {
            // A tag that is missing here has added nothing.
            for &adder in reading
                .columns
                .iter()
                .filter(|it| it.role == Role::Marker && it.part == taker.part && **it != taker)
            {
                let adds = columns.get(&adder).map_or(&[][..], Vec::as_slice);
                let is_covered = takes.len() <= adds.len()
                    && takes.iter().zip(adds).all(|(take, add)| add < take);
                self.note(Trait::NeverOutnumbered(adder, taker), is_covered);
                let (mut held, mut adds) =
                    (FxHashMap::<_, usize>::default(), adds.iter().peekable());
                let was_added = |&take: &usize| {
                    while let Some(&add) = adds.next_if(|&&add| add < take) {
                        *held.entry(payload(add)).or_default() += 1;
                    }
                    held.get_mut(&payload(take))
                        .filter(|left| **left > 0)
                        .map(|left| *left -= 1)
                        .is_some()
                };
                self.note(
                    Trait::OnlyWhatWasAdded(adder, taker),
                    is_covered && takes.iter().all(was_added),
                );
            }
        }
    }

    /// Whether `view` has all that these traits and its known measures share.
    pub fn are_kept_by(&self, view: &View, own: &Measures, known: &Measures) -> bool {
        let keeps_profile = |(column, known): (&Column, &Profile)| {
            own.profiles
                .get(column)
                .map_or(!known.is_in_every_page, |own| keeps(own, known, column.role))
        };
        let keeps_relation =
            |(&(column, field), own): (&(Column, Column), &super::measures::Relation)| {
                let Some(shared) = known.relations.get(&(column, field)) else { return true };
                let are_counts = [column, field].iter().all(|it| known.profiles[it].is_count);
                // Two counts that were always equal would never let either go first.
                let is_twin = are_counts
                    && shared.excess == 0
                    && known.relations.get(&(field, column)).is_some_and(|it| it.excess == 0);
                let is_beside =
                    column.part == field.part && column.role == Role::Field && !are_counts;
                is_twin
                    || (shared.excess > 0 || own.excess <= shared.excess.max(-1))
                        && (!is_beside || shared.was_equal || !own.was_equal)
            };
        known.profiles.iter().all(keeps_profile)
            && own.profiles.keys().all(|column| known.profiles.contains_key(column))
            && own.relations.iter().all(keeps_relation)
            && self.hold_in(view)
    }

    /// Whether the lists of `view` have all of these traits.
    fn hold_in(&self, view: &View) -> bool {
        let mut traits = Traits::default();
        traits.add(view);
        traits.0.iter().all(|(what, &holds)| holds || self.0.get(what) != Some(&true))
    }
}

fn keeps(own: &Profile, known: &Profile, role: Role) -> bool {
    let numbers = own.numbers.as_ref().is_none_or(|own| {
        known
            .numbers
            .as_ref()
            .is_some_and(|seen| *own.start() >= known.floor() && own.end() <= seen.end())
    });
    let lengths = own.lengths.as_ref().is_none_or(|own| {
        let is_free = |seen: &std::ops::RangeInclusive<usize>| {
            role == Role::Counted || seen.start() < seen.end() || *seen.end() > LONGEST_FIXED
        };
        known
            .lengths
            .as_ref()
            .is_some_and(|seen| own == seen || is_free(seen) && own.end() <= seen.end())
    });
    numbers
        && lengths
        && own.letters.is_subset(&known.letters)
        && known.single_letters.is_subset(&own.single_letters)
}

/// Longer words than this are only all of one length because too few were seen.
const LONGEST_FIXED: usize = 30;
