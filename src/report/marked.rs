//! An answer with its first difference marked, for the page.

use std::ops::Range;

use serde::Serialize;

use crate::text;

/// How much is shown on each side of the mark.
const BYTES_AROUND: usize = 600;
const LINES_AROUND: usize = 12;

#[derive(Serialize)]
pub(crate) struct Marked {
    before: String,
    /// It is empty where the answer has ended too soon.
    mark: String,
    after: String,
}

impl Marked {
    pub fn new(answer: &[u8], mark: Range<usize>) -> Marked {
        let end = answer.trim_ascii_end().len().max(mark.end);
        let (before, after) = (&answer[..mark.start], &answer[mark.end..end]);
        let (kept_before, kept_after) =
            (within_reach(before.iter().rev()), within_reach(after.iter()));
        let shown = |part: &[u8]| text::visible(&String::from_utf8_lossy(part));
        let cut = |is_cut| if is_cut { "[…]" } else { "" };
        Marked {
            before: cut(kept_before < before.len()).to_owned()
                + &shown(&before[before.len() - kept_before..]),
            mark: text::excerpt(&shown(&answer[mark])),
            after: shown(&after[..kept_after]) + cut(kept_after < after.len()),
        }
    }
}

/// How many of these bytes are shown, from the mark outwards.
fn within_reach<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    let mut lines = 0;
    let is_near = |&&byte: &&u8| {
        lines += usize::from(byte == b'\n');
        lines <= LINES_AROUND
    };
    bytes.take(BYTES_AROUND).take_while(is_near).count()
}
