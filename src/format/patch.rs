//! Replaces and deletes ranges of bytes in a text, all in one pass.

use std::cmp::Reverse;
use std::ops::Range;

use bytes::Bytes;

use super::tokenized::Tokenized;

/// Changes to a text. All else stays as it is, byte for byte.
pub(super) struct Patch<'a> {
    input: &'a Tokenized,
    /// What goes, and which of `inserted` takes its place.
    splices: Vec<(Range<u32>, Range<u32>)>,
    inserted: Vec<u8>,
}

impl<'a> Patch<'a> {
    pub fn new(input: &'a Tokenized) -> Self {
        Patch { input, splices: Vec::new(), inserted: Vec::new() }
    }

    pub fn delete(&mut self, bytes: Range<usize>) {
        self.splices.push((narrow(bytes), 0..0));
    }

    pub fn set(&mut self, token: usize, number: i64) {
        let start = self.inserted.len();
        self.inserted.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.splices.push((narrow(self.input.bytes_of(token)), narrow(start..self.inserted.len())));
    }

    /// A change inside a deletion goes with it. Of two changes to one token, the first holds.
    pub fn apply(mut self) -> Bytes {
        // Of those that start at one byte: the longest, then a deletion, then the first that was made.
        self.splices.sort_unstable_by_key(|(old, new)| {
            (old.start, Reverse(old.end), !new.is_empty(), new.start)
        });
        let (mut text, mut done) = (Vec::new(), 0);
        for (old, new) in self.splices {
            let [old, new] = [old, new].map(|range| range.start as usize..range.end as usize);
            if old.start >= done {
                text.extend_from_slice(&self.input.text[done..old.start]);
                text.extend_from_slice(&self.inserted[new]);
            }
            done = done.max(old.end);
        }
        text.extend_from_slice(&self.input.text[done..]);
        text.into()
    }
}

/// A text is under 4 GB, and a cut of a large one may change most of its tokens.
fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}
