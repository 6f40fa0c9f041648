//! What each column has held, over some pages of one format.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::reading::{Column, Reading, Role};

/// Only the latest fields in scope are compared with a number.
const MOST_COMPARED: usize = 16;
/// A page with more columns has no shape worth comparing them in.
const MOST_COLUMNS: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Measures {
    pub profiles: BTreeMap<Column, Profile>,
    /// How a column's numbers have stood to a field in their scope.
    pub relations: BTreeMap<(Column, Column), Relation>,
    is_of_a_page: bool,
}

#[derive(Clone, Default)]
pub(super) struct Profile {
    pub numbers: Option<RangeInclusive<i64>>,
    /// The lengths of its tokens that are no numbers.
    pub lengths: Option<RangeInclusive<usize>>,
    pub letters: BTreeSet<u8>,
    /// The letters that every page has just once, such as a maze's start.
    pub single_letters: BTreeSet<u8>,
    pub is_in_every_page: bool,
    pub is_count: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Relation {
    /// The most that a number exceeded the field by.
    pub excess: i64,
    pub was_equal: bool,
}

impl Measures {
    pub fn of(reading: &Reading) -> Measures {
        let profiles = reading.columns.iter().copied().zip(profiles(reading)).collect();
        Measures { profiles, relations: relations(reading), is_of_a_page: true }
    }

    pub fn merged(mut self, other: &Measures) -> Measures {
        for (column, profile) in &mut self.profiles {
            profile.is_in_every_page &= !other.is_of_a_page || other.profiles.contains_key(column);
        }
        for (column, theirs) in &other.profiles {
            let is_in_every_page = theirs.is_in_every_page && !self.is_of_a_page;
            let profile = self.profiles.entry(*column).and_modify(|ours| ours.absorb(theirs));
            profile.or_insert_with(|| Profile { is_in_every_page, ..theirs.clone() });
        }
        for (pair, theirs) in &other.relations {
            self.relations.entry(*pair).or_insert(*theirs).absorb(*theirs);
        }
        self.is_of_a_page |= other.is_of_a_page;
        self
    }

    /// If `column` has always been from 0 or 1 up to `field`: its least, and how far it stays below.
    pub fn bound(&self, column: Column, field: Column) -> Option<Bound> {
        let excess = self.relations.get(&(column, field))?.excess;
        let least = *self.profiles.get(&column)?.numbers.as_ref()?.start();
        (excess <= 0 && least >= 0)
            .then(|| Bound { least: u8::from(least > 0), margin: u8::from(excess < 0) })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub least: u8,
    pub margin: u8,
}

impl Profile {
    fn absorb(&mut self, other: &Profile) {
        widen(&mut self.numbers, other.numbers.clone());
        widen(&mut self.lengths, other.lengths.clone());
        self.letters.extend(&other.letters);
        self.single_letters.retain(|letter| other.single_letters.contains(letter));
        self.is_in_every_page &= other.is_in_every_page;
        self.is_count |= other.is_count;
    }

    /// The least that is likely to be legal: what was seen, if that is small.
    pub fn floor(&self) -> i64 {
        match self.numbers.as_ref().map_or(0, |numbers| *numbers.start()) {
            small @ ..=3 => small,
            _ if self.is_count => 2,
            _ => 1,
        }
    }
}

impl Relation {
    fn absorb(&mut self, other: Relation) {
        self.excess = self.excess.max(other.excess);
        self.was_equal |= other.was_equal;
    }
}

fn widen<T: Ord + Copy>(range: &mut Option<RangeInclusive<T>>, other: Option<RangeInclusive<T>>) {
    *range = match (range.take(), other) {
        (Some(a), Some(b)) => Some(*a.start().min(b.start())..=*a.end().max(b.end())),
        (a, b) => a.or(b),
    };
}

fn profiles(reading: &Reading) -> Vec<Profile> {
    let blank = Profile { is_in_every_page: true, ..Profile::default() };
    let mut profiles = vec![(blank, [0_u32; 256]); reading.columns.len()];
    for token in 0..reading.page.token_count() {
        let (profile, tally) = &mut profiles[reading.column_index(token)];
        if let Some(number) = reading.number(token) {
            widen(&mut profile.numbers, Some(number..=number));
        } else {
            let word = reading.page.word(token);
            widen(&mut profile.lengths, Some(word.len()..=word.len()));
            word.iter().for_each(|&letter| tally[usize::from(letter)] += 1);
        }
    }
    for token in reading.counts.iter().filter_map(|count| count.token) {
        profiles[reading.column_index(token)].0.is_count = true;
    }
    let finish = |(profile, tally): (Profile, [u32; 256])| {
        let seen = |times: RangeInclusive<u32>| {
            (0..=u8::MAX).filter(|&it| times.contains(&tally[usize::from(it)])).collect()
        };
        Profile { letters: seen(1..=u32::MAX), single_letters: seen(1..=1), ..profile }
    };
    profiles.into_iter().map(finish).collect()
}

fn relations(reading: &Reading) -> BTreeMap<(Column, Column), Relation> {
    let width = reading.columns.len();
    if width > MOST_COLUMNS {
        return BTreeMap::new();
    }
    let mut table: Vec<Option<Relation>> = vec![None; width * width];
    // Each field's column and value, and the line where it leaves the scope.
    let mut in_scope: Vec<(usize, i64, usize)> = Vec::new();
    for line in 0..reading.page.line_count() {
        while in_scope.pop_if(|(.., end)| *end <= line).is_some() {}
        let numbers = reading
            .page
            .tokens_on(line)
            .filter_map(|it| Some((reading.column_index(it), reading.number(it)?)));
        let fields = numbers
            .clone()
            .take(MOST_COMPARED)
            .filter(|(column, _)| reading.columns[*column].role == Role::Field);
        in_scope.extend(fields.map(|(column, number)| (column, number, reading.scope_end(line))));
        for (column, number) in numbers {
            for &(field, bound, _) in
                in_scope.iter().rev().take(MOST_COMPARED).filter(|it| it.0 != column)
            {
                let relation =
                    Relation { excess: number.saturating_sub(bound), was_equal: number == bound };
                table[column * width + field].get_or_insert(relation).absorb(relation);
            }
        }
    }
    let pair = |at: usize| (reading.columns[at / width], reading.columns[at % width]);
    table.into_iter().enumerate().filter_map(|(at, relation)| Some((pair(at), relation?))).collect()
}
