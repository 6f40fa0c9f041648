//! The pass that knows no format, for what inference has missed. Only a validator can sort its results.

use std::ops::Range;
use std::sync::Arc;

use super::lazy::Edits;
use crate::format::parsed::ParsedInput;
use crate::format::patch::Patch;
use crate::format::tokenized::Tokenized;

/// On a longer text there would be too many to try.
const MOST_TOKENS: usize = 60;
/// How many of the first numbers, and of those just before a cut, are tried as its count.
const NEAR: usize = 3;

/// Takes out a line or two, a token, or one place of every line, and perhaps 1 from a number before it.
pub(super) fn snip(parsed: &Arc<ParsedInput>) -> Edits {
    let input = &parsed.tree.input;
    let cuts = if input.token_count() <= MOST_TOKENS { cuts(input) } else { Vec::new() };
    let one_less = |token| Some((token, input.number(token).filter(|&count| count > 0)? - 1));
    let mut edits = Vec::new();
    for (bytes, first) in cuts {
        let mut counts: Vec<_> = (0..first).filter_map(one_less).collect();
        if counts.len() > 2 * NEAR {
            counts.drain(NEAR..counts.len() - NEAR);
        }
        for count in counts.into_iter().map(Some).chain([None]) {
            let bytes = bytes.clone();
            edits.push(parsed.edit(move |parsed| {
                let mut patch = Patch::new(&parsed.tree.input);
                bytes.into_iter().for_each(|bytes| patch.delete(bytes));
                count.into_iter().for_each(|(token, less)| patch.set(token, less));
                Some(patch.apply())
            }));
        }
    }
    Box::new(edits.into_iter())
}

/// The bytes that each cut takes, and its first token.
fn cuts(input: &Tokenized) -> Vec<(Vec<Range<usize>>, usize)> {
    let lines = input.line_count().min(MOST_TOKENS);
    let mut cuts = Vec::new();
    for start in (0..lines).rev() {
        for end in start + 1..=lines.min(start + 2) {
            cuts.push((vec![input.bytes_of_lines(start..end)], input.tokens_on(start).start));
        }
    }
    let bytes_of = |token: usize| input.bytes_of_tokens(token..token + 1);
    for line in (0..lines).rev().filter(|&line| input.tokens_on(line).len() > 1) {
        // The last place of this line and all that follow, and then each token alone.
        let last_tokens = (line..lines).filter_map(|line| input.tokens_on(line).last());
        cuts.push((last_tokens.map(bytes_of).collect(), input.tokens_on(line).start));
        cuts.extend(input.tokens_on(line).rev().map(|token| (vec![bytes_of(token)], token)));
    }
    cuts
}
