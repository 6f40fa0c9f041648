//! A value's `Debug` text, which is all that can be seen of it.

use std::borrow::Cow;
use std::iter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TokenKind {
    Number,
    Char,
    Text,
    /// A type's, a field's or a variant's.
    Name,
    /// Any other one character.
    Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

/// Characters from the plainest to the oddest. Any others follow by their codes.
const PLAINEST: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ \
                        !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n";

/// A character's place in the order of plainness.
pub(crate) fn char_rank(symbol: char) -> u32 {
    PLAINEST.find(symbol).map_or(PLAINEST.len() as u32 + u32::from(symbol), |at| at as u32)
}

pub(crate) fn char_of_rank(char_rank: u32) -> char {
    let plain = PLAINEST.as_bytes().get(char_rank as usize).map(|&byte| char::from(byte));
    plain.or_else(|| char::from_u32(char_rank - PLAINEST.len() as u32)).unwrap_or(char::MAX)
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let (kind, len) = first_token(rest)?;
        let text;
        (text, rest) = rest.split_at(len);
        Some(Token { kind, text })
    })
}

fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let end = |goes_on: &dyn Fn(usize) -> bool| {
        let mut at = 1;
        while at < bytes.len() && (bytes[at].is_ascii_alphanumeric() || goes_on(at)) {
            at += 1;
        }
        at
    };
    Some(match *bytes.first()? {
        b'"' => (TokenKind::Text, quoted_len(bytes).unwrap_or(bytes.len())),
        b'\'' => quoted_len(&bytes[..bytes.len().min(r"'\u{10ffff}'".len())])
            .map_or((TokenKind::Mark, 1), |len| (TokenKind::Char, len)),
        first
            if first.is_ascii_digit()
                || first == b'-' && is_digit(1)
                || text.starts_with("-inf") =>
        {
            let is_inner = |at: usize| matches!(bytes[at - 1..=at], [_, b'.'] | [b'e', b'-']);
            (TokenKind::Number, end(&|at| is_inner(at) && is_digit(at + 1)))
        }
        first if first.is_ascii_alphabetic() => {
            let len = end(&|at| bytes[at] == b'_');
            (
                if matches!(&text[..len], "NaN" | "inf") {
                    TokenKind::Number
                } else {
                    TokenKind::Name
                },
                len,
            )
        }
        _ => (TokenKind::Mark, text.chars().next()?.len_utf8()),
    })
}

/// Up to and including the quote that closes the first byte.
fn quoted_len(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// The characters between a token's quotes. Of the escapes, only a code is worked out.
pub(crate) fn characters(token: Token<'_>) -> impl Iterator<Item = char> {
    let mut rest = token.text.get(1..token.text.len() - 1).unwrap_or_default().chars();
    iter::from_fn(move || match rest.next()? {
        '\\' => match rest.next()? {
            'u' => {
                let digits = rest.by_ref().skip(1).map_while(|digit| digit.to_digit(16));
                char::from_u32(digits.fold(0, |code, digit| code << 4 | digit))
            }
            escape => "n\nt\tr\r0\0"
                .split_once(escape)
                .map_or(Some(escape), |halves| halves.1.chars().next()),
        },
        plain => Some(plain),
    })
}

/// The text with the entries of each map and set in order, since a hash table's order is chance.
pub(crate) fn in_order(text: &str) -> Cow<'_, str> {
    if !text.match_indices('{').any(|(at, _)| !is_after_a_name(&text[..at])) {
        return text.into();
    }
    // For each open bracket: the text up to it, whether its entries are to be sorted, and those.
    let mut open: Vec<(String, bool, Vec<String>)> = Vec::new();
    let (mut current, mut done) = (String::new(), 0);
    for token in tokens(text) {
        let start = token.text.as_ptr().addr() - text.as_ptr().addr();
        let spaced = &text[if current.is_empty() { start } else { done }..start + token.text.len()];
        done = start + token.text.len();
        match (token.text, open.last_mut()) {
            (",", Some((_, _, entries))) => entries.push(std::mem::take(&mut current)),
            ("(" | "[" | "{", _) => {
                let is_table = token.text == "{" && !is_after_a_name(&text[..start]);
                open.push((std::mem::take(&mut current) + spaced, is_table, Vec::new()));
            }
            (")" | "]" | "}", Some((before, is_table, entries))) => {
                entries.push(current);
                if *is_table {
                    entries.sort();
                }
                current = std::mem::take(before) + &entries.join(", ") + token.text;
                open.pop();
            }
            _ => current.push_str(spaced),
        }
    }
    if open.is_empty() { current.into() } else { text.into() }
}

fn is_after_a_name(before: &str) -> bool {
    before.trim_ascii_end().ends_with(char::is_alphanumeric)
}

/// How large and how plain a value is.
#[derive(Default)]
pub(crate) struct Measure {
    /// How many numbers, characters, bare names and empty collections it is made of.
    pub values: usize,
    /// How deeply its brackets nest.
    pub depth: usize,
    /// Its digits, signs and characters, counted. Names are free, since `true` is no plainer than `false`.
    pub weight: usize,
    /// Its numbers and characters, such that the plainer sort first.
    pub key: Vec<u8>,
}

pub(crate) fn measure(text: &str) -> Measure {
    let (mut measure, mut depth) = (Measure::default(), 0_usize);
    let mut previous = Token { kind: TokenKind::Mark, text: "" };
    for token in tokens(text) {
        match (token.kind, token.text.as_bytes()[0]) {
            (TokenKind::Number, _) => {
                measure.values += 1;
                measure.weight += token.text.len();
                measure.key.push(token.text.len() as u8);
                measure.key.extend_from_slice(token.text.as_bytes());
            }
            (TokenKind::Char | TokenKind::Text, _) => {
                for symbol in characters(token) {
                    measure.values += 1;
                    measure.weight += symbol.len_utf8();
                    measure.key.extend_from_slice(&char_rank(symbol).to_be_bytes());
                }
                measure.values += usize::from(token.text == "\"\"" && depth > 0);
            }
            (TokenKind::Name, _) => measure.values += 1,
            (_, mark @ (b'(' | b'[' | b'{' | b':')) => {
                // Such a name only labels what follows.
                measure.values -= usize::from(previous.kind == TokenKind::Name);
                depth += usize::from(mark != b':');
                measure.depth = measure.depth.max(depth);
            }
            (_, b')' | b']' | b'}') => {
                depth = depth.saturating_sub(1);
                measure.values += usize::from(matches!(previous.text, "[" | "{") && depth > 0);
            }
            _ => {}
        }
        previous = token;
    }
    measure
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_quotes_are_single_tokens() {
        let text = format!("{:?}", (-1.5e-9, f32::NEG_INFINITY, '\'', "a\", [", 0..3, Some(())));
        let all: Vec<_> =
            tokens(&text).map(|token| token.text).filter(|&token| token != ",").collect();
        let expected = r#"(|-1.5e-9|-inf|'\''|"a\", ["|0|.|.|3|Some|(|(|)|)|)"#;
        assert_eq!(all.join("|"), expected);
    }

    #[test]
    fn only_maps_and_sets_are_put_in_order() {
        assert_eq!(
            in_order("S { z: [{2: (9, 8), 1: {b, a}}], a: 1 }"),
            "S {z: [{1: {a, b}, 2: (9, 8)}], a: 1}"
        );
        for same in ["S { z: 1, a: [2, 1] }", "\"{2, 1}\"", "{2, 1", "{} ) '"] {
            assert_eq!(in_order(same), same);
        }
    }

    #[test]
    fn values_are_counted_and_plainer_ones_come_first() {
        let values = |text| measure(text).values;
        assert_eq!(
            ["[]", "[7, 8]", "[[], \"\"]", "[Put { key: 1 }, Pop]"].map(values),
            [0, 2, 2, 2]
        );
        assert_eq!(values(r#""a\n\u{301}é""#), 4);
        let rank = |text| (measure(text).weight, measure(text).key);
        let rising = ["[0, 9]", "[9, 0]", "[5, 10]", "[10, 5]", "[-10, 5]"];
        assert!(rising.is_sorted_by_key(|text| rank(text)));
        assert!(["'a'", "'0'", "' '", r"'\n'", r"'\0'", "'é'"].is_sorted_by_key(|text| rank(text)));
        assert!(
            ['a', '~', '\0', 'é', char::MAX]
                .iter()
                .all(|&symbol| char_of_rank(char_rank(symbol)) == symbol)
        );
    }
}
