//! The values that each column has held, over some texts of one grammar.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::format::tree::{Column, ColumnKind, Tree};

/// Only the latest fields in scope are compared with a number.
const MOST_COMPARED: usize = 16;
/// A text with more columns has no shape worth comparing them in.
const MOST_COLUMNS: usize = 256;
/// If longer words than this are all of one length, that is only because too few were seen.
const LONGEST_FIXED: usize = 30;

#[derive(Clone, Default)]
pub(in crate::format) struct Domains {
    pub by_column: BTreeMap<Column, Domain>,
    /// How a column's numbers have stood to a field in their scope.
    pub relations: BTreeMap<(Column, Column), Relation>,
    has_seen_a_text: bool,
}

/// All that one column has held.
#[derive(Clone, Default)]
pub(in crate::format) struct Domain {
    /// From the least to the most of its tokens that are numbers.
    pub numbers: Option<RangeInclusive<i64>>,
    /// The lengths of its tokens that are no numbers.
    pub lengths: Option<RangeInclusive<usize>>,
    pub letters: BTreeSet<u8>,
    /// The letters that every text has just once, such as a maze's start.
    pub single_letters: BTreeSet<u8>,
    pub is_in_every_text: bool,
    pub is_count: bool,
}

#[derive(Clone, Copy)]
pub(in crate::format) struct Relation {
    /// The most that a number exceeded the field by.
    pub excess: i64,
    pub was_equal: bool,
}

impl Domains {
    pub fn of(tree: &Tree) -> Domains {
        let by_column = tree.columns.iter().copied().zip(domains(tree)).collect();
        Domains { by_column, relations: relations(tree), has_seen_a_text: true }
    }

    /// All that either of them has seen.
    pub fn merged(mut self, other: &Domains) -> Domains {
        for (column, domain) in &mut self.by_column {
            domain.is_in_every_text &=
                !other.has_seen_a_text || other.by_column.contains_key(column);
        }
        for (column, theirs) in &other.by_column {
            let is_in_every_text = theirs.is_in_every_text && !self.has_seen_a_text;
            let domain = self.by_column.entry(*column).and_modify(|ours| ours.absorb(theirs));
            domain.or_insert_with(|| Domain { is_in_every_text, ..theirs.clone() });
        }
        for (pair, theirs) in &other.relations {
            self.relations.entry(*pair).or_insert(*theirs).absorb(*theirs);
        }
        self.has_seen_a_text |= other.has_seen_a_text;
        self
    }

    /// Whether the domains of one text, `own`, stay within these.
    pub fn contain(&self, own: &Domains) -> bool {
        let contains_column = |(column, known): (&Column, &Domain)| match own.by_column.get(column)
        {
            Some(own) => known.contains(own, column.kind),
            None => !known.is_in_every_text,
        };
        self.by_column.iter().all(contains_column)
            && own.by_column.keys().all(|column| self.by_column.contains_key(column))
            && own
                .relations
                .iter()
                .all(|(&(column, field), own)| self.allow_relation(column, field, own))
    }

    /// Whether `column` may stand to `field` as it does in one text.
    fn allow_relation(&self, column: Column, field: Column, own: &Relation) -> bool {
        let Some(known) = self.relations.get(&(column, field)) else { return true };
        let are_counts = self.by_column[&column].is_count && self.by_column[&field].is_count;
        let reverse = self.relations.get(&(field, column));
        let were_always_equal =
            known.excess == 0 && reverse.is_some_and(|reverse| reverse.excess == 0);
        // Otherwise neither of the two could ever be cut first.
        if are_counts && were_always_equal {
            return true;
        }
        // What has never been above the field stays so, and what has never reached it stays below.
        let keeps_its_side = known.excess > 0 || own.excess <= known.excess.max(-1);
        // Two fields of a line that have always differed, as the ends of an edge do, still differ.
        let is_beside =
            column.part == field.part && column.kind == ColumnKind::Field && !are_counts;
        keeps_its_side && (!is_beside || known.was_equal || !own.was_equal)
    }

    /// If `column` has always been from 0 or 1 up to `field`: its least, and how far it stays below.
    pub fn bound(&self, column: Column, field: Column) -> Option<Bound> {
        let excess = self.relations.get(&(column, field))?.excess;
        let least = *self.by_column.get(&column)?.numbers.as_ref()?.start();
        (excess <= 0 && least >= 0)
            .then(|| Bound { least: u8::from(least > 0), margin: u8::from(excess < 0) })
    }
}

/// How a column names the items of a count.
#[derive(Clone, Copy)]
pub(in crate::format) struct Bound {
    /// The number of the first item, 0 or 1.
    pub least: u8,
    /// 1 if it has always stayed below the count, and 0 if it has reached it.
    pub margin: u8,
}

impl Domain {
    fn contains(&self, own: &Domain, kind: ColumnKind) -> bool {
        let contains_numbers = match (&own.numbers, &self.numbers) {
            (Some(own), Some(seen)) => *own.start() >= self.floor() && own.end() <= seen.end(),
            (own, _) => own.is_none(),
        };
        let contains_lengths = match (&own.lengths, &self.lengths) {
            (Some(own), Some(seen)) => {
                let may_be_shorter = kind == ColumnKind::Counted
                    || seen.start() < seen.end()
                    || *seen.end() > LONGEST_FIXED;
                own == seen || may_be_shorter && own.end() <= seen.end()
            }
            (own, _) => own.is_none(),
        };
        contains_numbers
            && contains_lengths
            && own.letters.is_subset(&self.letters)
            && self.single_letters.is_subset(&own.single_letters)
    }

    fn absorb(&mut self, other: &Domain) {
        widen(&mut self.numbers, other.numbers.clone());
        widen(&mut self.lengths, other.lengths.clone());
        self.letters.extend(&other.letters);
        self.single_letters.retain(|letter| other.single_letters.contains(letter));
        self.is_in_every_text &= other.is_in_every_text;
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

fn domains(tree: &Tree) -> Vec<Domain> {
    let blank = Domain { is_in_every_text: true, ..Domain::default() };
    let mut domains = vec![(blank, [0_u32; 256]); tree.columns.len()];
    for token in 0..tree.input.token_count() {
        let (domain, tally) = &mut domains[tree.column_index(token)];
        if let Some(number) = tree.number(token) {
            widen(&mut domain.numbers, Some(number..=number));
        } else {
            let word = tree.input.word(token);
            widen(&mut domain.lengths, Some(word.len()..=word.len()));
            word.iter().for_each(|&letter| tally[usize::from(letter)] += 1);
        }
    }
    for token in tree.counts.iter().filter_map(|count| count.token) {
        domains[tree.column_index(token)].0.is_count = true;
    }
    let finish = |(domain, tally): (Domain, [u32; 256])| {
        let seen = |times: RangeInclusive<u32>| {
            (0..=u8::MAX).filter(|&letter| times.contains(&tally[usize::from(letter)])).collect()
        };
        Domain { letters: seen(1..=u32::MAX), single_letters: seen(1..=1), ..domain }
    };
    domains.into_iter().map(finish).collect()
}

/// Compares each number with the fields that are in scope where it stands.
fn relations(tree: &Tree) -> BTreeMap<(Column, Column), Relation> {
    let width = tree.columns.len();
    if width > MOST_COLUMNS {
        return BTreeMap::new();
    }
    let mut table: Vec<Option<Relation>> = vec![None; width * width];
    // Each field's column and value, and the line where it leaves the scope.
    let mut in_scope: Vec<(usize, i64, usize)> = Vec::new();
    for line in 0..tree.input.line_count() {
        while in_scope.pop_if(|(.., end)| *end <= line).is_some() {}
        let numbers = tree
            .input
            .tokens_on(line)
            .filter_map(|token| Some((tree.column_index(token), tree.number(token)?)));
        let fields = numbers
            .clone()
            .take(MOST_COMPARED)
            .filter(|(column, _)| tree.columns[*column].kind == ColumnKind::Field);
        in_scope.extend(fields.map(|(column, number)| (column, number, tree.scope_end(line))));
        for (column, number) in numbers {
            for &(field, bound, _) in
                in_scope.iter().rev().take(MOST_COMPARED).filter(|(field, ..)| *field != column)
            {
                let relation =
                    Relation { excess: number.saturating_sub(bound), was_equal: number == bound };
                table[column * width + field].get_or_insert(relation).absorb(relation);
            }
        }
    }
    let pair = |at: usize| (tree.columns[at / width], tree.columns[at % width]);
    table.into_iter().enumerate().filter_map(|(at, relation)| Some((pair(at), relation?))).collect()
}
