//! Cuts for a text whose parse tree would take too much memory.
//!
//! They correct the count of the list that they cut, but no index that refers to its items.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use super::lazy::{Edit, Edits};
use crate::draws::pieces::pieces;
use crate::format::grammar::Part;
use crate::format::patch::Patch;
use crate::format::tokenized::Tokenized;
use crate::format::walk::{Items, Visitor, walk};

/// A count is cut if it is among this many first tokens of the text,
const HEADER: usize = 16;
/// or if it has a list that takes one byte in this many.
const LEAST_SHARE: usize = 64;
/// How many tokens of a count's line are looked at for numbers that must stay below it.
const MOST_NEIGHBOURS: usize = 16;
/// Lists are halved this many times, down to sixty-fourths.
const LEVELS: u32 = 6;
/// How many items a collapse keeps.
const FEW: [usize; 3] = [1, 3, 40];

/// What says how long a list is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Token(usize),
    /// Nothing counts the list that starts at this byte.
    Uncounted(usize),
}

/// A text, and its few long lists.
pub(super) struct Outline {
    input: Arc<Tokenized>,
    grammar: Vec<Part>,
    /// Each with the value of its count. Those whose lists have the most bytes come first.
    lengths: Vec<(Length, usize)>,
}

/// What is known of all the lists of one length.
struct Lists {
    count: usize,
    bytes: usize,
}

/// Calls a function with each list of a text, its length and how many more items it has than that says.
struct EachList<'a, F>(&'a Tokenized, F);

impl<F: FnMut(Items, Length, isize)> Visitor for EachList<'_, F> {
    fn list(&mut self, items: Items, count: Option<(usize, i8)>) {
        let (length, offset) = match count {
            Some((token, offset)) => (Length::Token(token), offset.into()),
            None => (Length::Uncounted(items.bytes(self.0, 0..items.len(self.0)).start), 0),
        };
        self.1(items, length, offset);
    }
}

impl Outline {
    pub fn new(input: Arc<Tokenized>, grammar: &[Part]) -> Option<Outline> {
        let mut found: BTreeMap<Length, Lists> = BTreeMap::new();
        let note = |items: Items, length, offset: isize| {
            let len = items.len(&input);
            let bytes = items.bytes(&input, 0..len).len();
            if len > 1
                && (matches!(length, Length::Token(..HEADER))
                    || bytes * LEAST_SHARE >= input.text.len())
            {
                let count = len.saturating_add_signed(-offset);
                found.entry(length).or_insert(Lists { count, bytes: 0 }).bytes += bytes;
            }
        };
        walk(&input, grammar, &mut EachList(&input, note))?;
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|(_, lists)| Reverse(lists.bytes));
        let lengths = found.into_iter().map(|(length, lists)| (length, lists.count)).collect();
        Some(Outline { input, grammar: grammar.to_vec(), lengths })
    }

    /// Keeps only the first few items of a list, or the last few.
    pub fn collapse(self: &Arc<Self>) -> Edits {
        let mut edits = Vec::new();
        for few in FEW {
            for &(length, len) in self.lengths.iter().filter(|(_, len)| *len > few) {
                edits.extend(
                    [few..len, 0..len - few]
                        .into_iter()
                        .flat_map(|items| self.cuts(length, len, items)),
                );
            }
        }
        Box::new(edits.into_iter())
    }

    /// Takes out halves, then quarters and so on.
    pub fn halve(self: &Arc<Self>) -> Edits {
        let mut edits = Vec::new();
        for level in 1..=LEVELS {
            for &(length, len) in &self.lengths {
                edits.extend(pieces(len, level).flat_map(|items| self.cuts(length, len, items)));
            }
        }
        Box::new(edits.into_iter())
    }

    /// Two edits: the plain cut, and one that also lowers the numbers on the count's line that lie between
    /// the new count and the old, to keep a constraint such as `K < N`.
    fn cuts(self: &Arc<Self>, length: Length, len: usize, items: Range<usize>) -> [Edit; 2] {
        [false, true].map(|clamps| -> Edit {
            let (outline, items) = (self.clone(), items.clone());
            Box::new(move |_| outline.cut(length, len, items, clamps))
        })
    }

    fn cut(&self, length: Length, len: usize, items: Range<usize>, clamps: bool) -> Option<Bytes> {
        let (input, remaining) = (&*self.input, (len - items.len()) as i64);
        let mut patch = Patch::new(input);
        let mut too_large = Vec::new();
        if let Length::Token(count) = length {
            patch.set(count, remaining);
            let is_too_large = |&token: &usize| {
                self.lengths.iter().all(|(length, _)| *length != Length::Token(token))
                    && input
                        .number(token)
                        .is_some_and(|number| (remaining..=len as i64).contains(&number))
            };
            too_large.extend(
                input.tokens_on(input.line_of(count)).take(MOST_NEIGHBOURS).filter(is_too_large),
            );
        }
        if clamps && too_large.is_empty() {
            // It would be the plain cut again.
            return None;
        } else if clamps {
            too_large.into_iter().for_each(|token| patch.set(token, (remaining - 1).max(1)));
        }
        let delete = |list: Items, own_length, offset: isize| {
            let start = items.start.saturating_add_signed(offset);
            if own_length == length && start + items.len() <= list.len(input) {
                patch.delete(list.bytes(input, start..start + items.len()));
            }
        };
        walk(input, &self.grammar, &mut EachList(input, delete))?;
        Some(patch.apply())
    }
}

#[cfg(test)]
#[test]
fn a_coarse_cut_repairs_its_count() {
    for (input, wanted) in [
        ("4 3/5 8 1 9/", "2 3/5 8/"),
        ("4 3/5 8 1 9/", "2 1/1 9/"),
        ("2 4/5 8 1 9/6 7 2 3/", "2 2/5 8/6 7/"),
        ("4/15 18 11/", "2/15/"),
        ("15 18/11 19/12 13/14 17/0 0/", "12 13/14 17/0 0/"),
    ] {
        let input = Tokenized::new(&input.replace('/', "\n").into());
        let grammar = &crate::format::infer::infer(&[&input])[0];
        let edits = Arc::new(Outline::new(input.clone(), grammar).unwrap()).halve();
        let edits: Vec<Bytes> = edits.filter_map(|edit| edit(&|| false)).collect();
        assert!(edits.contains(&wanted.replace('/', "\n").into()), "{wanted} {edits:?}");
    }
}
