//! What each part of a grammar costs in inference. A part is cheap if it is usual in contest inputs,
//! and if a text is unlikely to fit it by chance.

/// The offset, the factor and the cost of `N`, `N - 1`, `N + 1`, `2N` and `3N`.
pub(super) const AMOUNTS: [(i8, u8, u32); 5] =
    [(0, 1, 0), (-1, 1, 3), (1, 1, 5), (0, 2, 5), (0, 3, 6)];
/// Most fields count only one thing.
pub(super) const SECOND_USE: u32 = 2;

/// A repeated block costs one of these, and what its body does.
pub(super) const COUNTED_BLOCK: u32 = 1;
pub(super) const UP_TO_SENTINEL: u32 = 6;
pub(super) const TO_THE_END: u32 = 14;
/// For a block that no text repeats.
pub(super) const SINGLE_ROUND: u32 = 2;

/// These two fit almost any line, so they cost more than any line of fields.
pub(super) const TAGGED_LINE: u32 = 22;
pub(super) const FREE_LINE: u32 = 26;
/// A list under another that has the same count.
pub(super) const PARALLEL_LIST: u32 = 1;

const FIELD: u32 = 4;
const MOST_CHARGED_FIELDS: usize = 5;

pub(super) fn fields(width: usize) -> u32 {
    FIELD * width.min(MOST_CHARGED_FIELDS) as u32
}

/// A count explains a word, which is then free. That a short number has as many digits as another
/// says is more likely chance.
pub(super) fn counted_word(width: usize, amount: u32, is_a_word: bool) -> u32 {
    let explained = if is_a_word { FIELD } else { 0 };
    fields(width) + 1 + amount / 2 - explained
}

/// The whole list costs as much as one field, and each field before it a little more.
pub(super) fn list(lead: usize, amount: u32) -> u32 {
    FIELD + (FIELD + 1) * lead as u32 + amount
}
