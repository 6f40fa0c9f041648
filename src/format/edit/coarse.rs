//! Cuts for a text with too many tokens to read one by one. They repair a count, and renumber nothing.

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

/// A count is cut if it is among this many first tokens, or has a list that is this share of the text.
const HEADER: usize = 16;
const SHARE: usize = 64;
/// Lists are halved this many times, down to sixty-fourths.
const LEVELS: u32 = 6;
/// How many items a collapse keeps.
const FEW: [usize; 3] = [1, 3, 40];

/// What says how long a list is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Token(usize),
    /// Nothing counts the list that starts at this byte.
    Open(usize),
}

/// A text, and its few long lists.
pub(super) struct Outline {
    input: Arc<Tokenized>,
    grammar: Vec<Part>,
    /// Each with its number of items. Those with the most bytes come first.
    lengths: Vec<(Length, usize)>,
}

/// Calls a function with each list of a text, its length and how many more items it has than that says.
struct EachList<'a, F>(&'a Tokenized, F);

impl<F: FnMut(Items, Length, isize)> Visitor for EachList<'_, F> {
    fn list(&mut self, items: Items, count: Option<(usize, i8)>) {
        let (length, offset) = match count {
            Some((token, offset)) => (Length::Token(token), offset.into()),
            None => (Length::Open(items.bytes(self.0, 0..items.len(self.0)).start), 0),
        };
        self.1(items, length, offset);
    }
}

impl Outline {
    pub fn new(input: Arc<Tokenized>, grammar: &[Part]) -> Option<Outline> {
        let mut found: BTreeMap<Length, (usize, usize)> = BTreeMap::new();
        let note = |items: Items, length, offset: isize| {
            let len = items.len(&input);
            let bytes = items.bytes(&input, 0..len).len();
            if len > 1
                && (matches!(length, Length::Token(..HEADER)) || bytes * SHARE >= input.text.len())
            {
                found.entry(length).or_insert((len.saturating_add_signed(-offset), 0)).1 += bytes;
            }
        };
        walk(&input, grammar, &mut EachList(&input, note))?;
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|(_, (_, bytes))| Reverse(*bytes));
        let lengths = found.into_iter().map(|(length, (len, _))| (length, len)).collect();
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

    /// The cut as it is, and with the numbers beside its count kept below that, as in `K < N`.
    fn cuts(self: &Arc<Self>, length: Length, len: usize, items: Range<usize>) -> [Edit; 2] {
        [false, true].map(|clamps| -> Edit {
            let (outline, items) = (self.clone(), items.clone());
            Box::new(move |_| outline.cut(length, len, items, clamps))
        })
    }

    fn cut(&self, length: Length, len: usize, items: Range<usize>, clamps: bool) -> Option<Bytes> {
        let (input, left) = (&*self.input, (len - items.len()) as i64);
        let mut patch = Patch::new(input);
        let mut too_large = Vec::new();
        if let Length::Token(count) = length {
            patch.set(count, left);
            let is_too_large = |&token: &usize| {
                self.lengths.iter().all(|(length, _)| *length != Length::Token(token))
                    && input
                        .number(token)
                        .is_some_and(|number| (left..=len as i64).contains(&number))
            };
            too_large
                .extend(input.tokens_on(input.line_of(count)).take(HEADER).filter(is_too_large));
        }
        if clamps {
            too_large.first()?;
            too_large.into_iter().for_each(|token| patch.set(token, (left - 1).max(1)));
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
