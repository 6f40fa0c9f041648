//! Keeps the memory that a text takes to edit in proportion to its size.
//!
//! What is known of a token takes many bytes, and a token may take two. So the more tokens a text has
//! for its size, the fewer ways it is read and edited.

use super::grammar::{Items, Notes, Part, walk};
use super::page::Page;

/// A text may take this many times its size, and this much more.
const FACTOR: usize = 15;
const ALLOWANCE: usize = 16 << 20;

/// Bytes for each token: to hold the page and make one cut of it, and to hold the other passes too.
const TO_CUT: usize = 75;
const FOR_ALL_PASSES: usize = 400;
/// Bytes for each byte of the text, in the passes over letters.
const TO_RESPELL: usize = 10;
/// Bytes for each token and line of one reading, and for each list in it.
const TO_READ: usize = 14;
const PER_LIST: usize = 250;
/// If lists could take no more than this, they are not worth counting.
const NEGLIGIBLE: usize = 1 << 20;

/// What is left of the memory that one page may take.
pub(super) struct Memory(usize);

impl Memory {
    /// With enough set aside to cut the page, if there is that much.
    pub fn of(page: &Page) -> Memory {
        Memory(limit(page).saturating_sub(TO_CUT * page.token_count()))
    }

    /// Sets aside what a reading by `format` takes, if there is that much.
    pub fn take_a_reading(&mut self, page: &Page, format: &[Part]) -> bool {
        let Some(left) = self.0.checked_sub(TO_READ * (page.token_count() + page.line_count()))
        else {
            return false;
        };
        // At worst, each line is a list and so is each word.
        let lists = match PER_LIST * (page.token_count() + page.line_count()) {
            ..=NEGLIGIBLE => 0,
            _ => lists_in(page, format),
        };
        left.checked_sub(PER_LIST * lists).map(|left| self.0 = left).is_some()
    }
}

/// Whether the passes over values and letters can be afforded.
pub(super) fn affords_all_passes(page: &Page) -> bool {
    FOR_ALL_PASSES * page.token_count() + TO_RESPELL * page.text.len() <= limit(page)
}

fn limit(page: &Page) -> usize {
    ALLOWANCE + FACTOR * page.text.len()
}

fn lists_in(page: &Page, format: &[Part]) -> usize {
    struct Lists(usize);

    impl Notes for Lists {
        const ARE_KEPT: bool = false;

        fn list(&mut self, _: Items, _: Option<(usize, i8)>) {
            self.0 += 1;
        }
    }

    let is_a_word = |&token: &usize| page.word(token).len() > 1 && page.number(token).is_none();
    let mut lists = Lists((0..page.token_count()).filter(is_a_word).count());
    walk(page, format, &mut lists).map_or(0, |()| lists.0)
}
