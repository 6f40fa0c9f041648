use std::cmp::Reverse;
use std::ops::Range;

use bytes::Bytes;

use super::page::Page;

/// Changes to a page. All else stays as it is, byte for byte.
pub(super) struct Patch<'a> {
    page: &'a Page,
    /// What goes, and which of `inserted` takes its place.
    splices: Vec<(Range<u32>, Range<u32>)>,
    inserted: Vec<u8>,
}

impl<'a> Patch<'a> {
    pub fn new(page: &'a Page) -> Self {
        Patch { page, splices: Vec::new(), inserted: Vec::new() }
    }

    pub fn delete(&mut self, bytes: Range<usize>) {
        self.splices.push((narrow(bytes), 0..0));
    }

    pub fn set_word(&mut self, token: usize, word: &[u8]) {
        let start = self.inserted.len();
        self.inserted.extend_from_slice(word);
        self.splices.push((narrow(self.page.bytes_of(token)), narrow(start..self.inserted.len())));
    }

    pub fn set(&mut self, token: usize, number: i64) {
        self.set_word(token, itoa::Buffer::new().format(number).as_bytes());
    }

    /// A change inside a deletion goes with it. Of two changes to one token, the first holds.
    pub fn apply(mut self) -> Bytes {
        self.splices.sort_unstable_by_key(|(old, new)| {
            (old.start, Reverse(old.end), !new.is_empty(), new.start)
        });
        let (mut text, mut done) = (Vec::new(), 0);
        for (old, new) in self.splices {
            let [old, new] = [old, new].map(|range| range.start as usize..range.end as usize);
            if old.start >= done {
                text.extend_from_slice(&self.page.text[done..old.start]);
                text.extend_from_slice(&self.inserted[new]);
            }
            done = done.max(old.end);
        }
        text.extend_from_slice(&self.page.text[done..]);
        text.into()
    }
}

/// A page is under 4 GB, and a cut of a large one may change most of its tokens.
fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

/// The page with these numbers in place of its own.
pub(super) fn with_numbers(page: &Page, numbers: impl IntoIterator<Item = (usize, i64)>) -> Bytes {
    let mut patch = Patch::new(page);
    numbers.into_iter().for_each(|(token, number)| patch.set(token, number));
    patch.apply()
}
