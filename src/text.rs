//! Text that others wrote: comparing it, cutting it, and keeping it plain.

use std::ops::Range;
use std::path::Path;

use bytes::Bytes;

/// How much of a long text is shown.
const SHOWN_CHARACTERS: usize = 2000;
const SHOWN_LINES: usize = 50;

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// Whether two texts differ in nothing but spacing.
pub(crate) fn same_tokens(first: &[u8], second: &[u8]) -> bool {
    tokens(first).eq(tokens(second))
}

#[cfg(feature = "cli")]
pub(crate) fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

/// Where `piece` is in `text`, of which it is a part. With none, the end of the last token.
#[cfg(feature = "cli")]
pub(crate) fn range_of(piece: Option<&[u8]>, text: &[u8]) -> Range<usize> {
    let end = text.trim_ascii_end().len();
    piece.map_or(end..end, |piece| {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        start..start + piece.len()
    })
}

#[cfg(feature = "cli")]
pub(crate) fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// An answer as a string, without the spacing around it.
pub(crate) fn lossy(answer: &[u8]) -> String {
    String::from_utf8_lossy(answer.trim_ascii()).into_owned()
}

pub(crate) fn ending_a_line(text: Bytes) -> Bytes {
    if text.ends_with(b"\n") { text } else { [&text[..], b"\n"].concat().into() }
}

/// The two ends of a text that is too long to show.
pub(crate) fn excerpt(text: &str) -> String {
    match hidden_part(text) {
        Some(hidden) => format!("{}\n[…]\n{}", &text[..hidden.start], &text[hidden.end..]),
        None => text.to_owned(),
    }
}

#[cfg(feature = "cli")]
pub(crate) fn is_too_long(text: &str) -> bool {
    hidden_part(text).is_some()
}

fn hidden_part(text: &str) -> Option<Range<usize>> {
    let starts = || text.char_indices().map(|(at, _)| at);
    let head = [
        starts().nth(SHOWN_CHARACTERS / 2),
        text.match_indices('\n').nth(SHOWN_LINES / 2 - 1).map(|(at, _)| at),
    ];
    let tail = [
        starts().nth_back(SHOWN_CHARACTERS / 2 - 1),
        text.rmatch_indices('\n').nth(SHOWN_LINES / 2).map(|(at, _)| at + 1),
    ];
    let hidden = head.into_iter().flatten().min()?..tail.into_iter().flatten().max()?;
    (hidden.start + 1 < hidden.end).then_some(hidden)
}

/// Spells out what would steer a terminal or reorder a line. Newlines and tabs stay.
pub(crate) fn inert(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for symbol in text.replace("\r\n", "\n").chars() {
        match symbol {
            '\n' | '\t' => plain.push(symbol),
            _ if is_active(symbol) => plain.extend(symbol.escape_default()),
            _ => plain.push(symbol),
        }
    }
    plain
}

/// An answer with everything spelled out that cannot be seen, or that only looks like a space.
#[cfg(feature = "cli")]
pub(crate) fn visible(answer: &str) -> String {
    const BLANK_LETTERS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];
    let is_hidden = |symbol: char| {
        !symbol.is_ascii() && (symbol.escape_debug().len() > 1 || BLANK_LETTERS.contains(&symbol))
    };
    let spell = |symbol: char| {
        if is_hidden(symbol) { symbol.escape_unicode().to_string() } else { symbol.into() }
    };
    inert(answer).chars().map(spell).collect()
}

/// "32 MB", "0.5 MB".
pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes as f64 / f64::from(1 << 20))
}

/// Control characters, direction overrides, and the two characters that XML forbids.
pub(crate) fn is_active(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A path for a message, on one line.
pub(crate) fn path(path: &Path) -> String {
    inert(&path.to_string_lossy().replace('\n', "\\n"))
}

/// The same, without a leading `./`.
#[cfg(feature = "cli")]
pub(crate) fn short_path(whole: &Path) -> String {
    path(whole.strip_prefix(".").unwrap_or(whole))
}

/// One word for a shell, quoted if it has to be.
#[cfg(feature = "harness")]
pub(crate) fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_./:=+,@".contains(symbol);
    match str::from_utf8(bytes) {
        Ok(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        Ok(word) if !word.chars().any(is_active) => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}

/// "1 case", "2 cases".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(
            inert("a\x1b[2J\r\n\tb\r\u{9b}\u{202e}한"),
            "a\\u{1b}[2J\n\tb\\r\\u{9b}\\u{202e}한"
        );
        assert_eq!(path(Path::new("a\nb\x07")), "a\\nb\\u{7}");
    }

    #[test]
    #[cfg(feature = "harness")]
    fn words_are_quoted_for_a_shell() {
        assert_eq!(quoted("corpus/puyo/a-1.in"), "corpus/puyo/a-1.in");
        assert_eq!(quoted(""), "''");
        assert_eq!(quoted("it's $HOME"), r"'it'\''s $HOME'");
        assert_eq!(quoted("a\x1b'b"), r"$'a\x1b\'b'");
    }
}
