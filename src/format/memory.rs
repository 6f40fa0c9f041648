//! Keeps the memory that a text takes to edit in proportion to its size.
//!
//! What is known of a token takes many bytes, and a token may take two. So the more tokens a text has
//! for its size, the fewer ways it is read and edited.

use super::grammar::Part;
use super::tokenized::Tokenized;
use super::walk::{Items, Visitor, walk};

/// A text may take this many times its size, and this much more.
const FACTOR: usize = 15;
const ALLOWANCE: usize = 16 << 20;

/// Bytes for each token: to hold the text and make one cut of it, and to hold the other passes too.
const TO_CUT: usize = 75;
const FOR_ALL_PASSES: usize = 400;
/// Bytes for each byte of the text, in the passes over letters.
const FOR_LETTERS: usize = 10;
/// Bytes for each token and line of one tree, and for each list in it.
const TO_PARSE: usize = 14;
const PER_LIST: usize = 250;
/// If lists could take no more than this, they are not worth counting.
const NEGLIGIBLE: usize = 1 << 20;

/// What is left of the memory that one text may take.
pub(super) struct Memory(usize);

impl Memory {
    /// With enough set aside to cut the text, if there is that much.
    pub fn of(input: &Tokenized) -> Memory {
        Memory(limit(input).saturating_sub(TO_CUT * input.token_count()))
    }

    /// Sets aside what a tree under `grammar` takes, if there is that much.
    pub fn take_a_tree(&mut self, input: &Tokenized, grammar: &[Part]) -> bool {
        let Some(left) = self.0.checked_sub(TO_PARSE * (input.token_count() + input.line_count()))
        else {
            return false;
        };
        // At worst, each line is a list and so is each word.
        let lists = match PER_LIST * (input.token_count() + input.line_count()) {
            ..=NEGLIGIBLE => 0,
            _ => lists_in(input, grammar),
        };
        left.checked_sub(PER_LIST * lists).map(|left| self.0 = left).is_some()
    }
}

/// Whether the passes over values and letters can be afforded.
pub(super) fn affords_all_passes(input: &Tokenized) -> bool {
    FOR_ALL_PASSES * input.token_count() + FOR_LETTERS * input.text.len() <= limit(input)
}

fn limit(input: &Tokenized) -> usize {
    ALLOWANCE + FACTOR * input.text.len()
}

fn lists_in(input: &Tokenized, grammar: &[Part]) -> usize {
    struct Lists(usize);

    impl Visitor for Lists {
        const NEEDS_ITEMS: bool = false;

        fn list(&mut self, _: Items, _: Option<(usize, i8)>) {
            self.0 += 1;
        }
    }

    let is_a_word = |&token: &usize| input.word(token).len() > 1 && input.number(token).is_none();
    let mut lists = Lists((0..input.token_count()).filter(is_a_word).count());
    walk(input, grammar, &mut lists).map_or(0, |()| lists.0)
}
