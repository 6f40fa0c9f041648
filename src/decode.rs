//! From a file's bytes to its text.

use std::io::{self, Read};

use crate::files;
use crate::strict::ZERO_BYTE;

/// The most bytes that one case may take: 1 MB.
pub(crate) const CASE_LIMIT: usize = 1 << 20;

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark. Other bytes become U+FFFD, which no
/// reader takes for a cell, so a title in a legacy code page does no harm.
pub fn text(bytes: &[u8]) -> String {
    // `encoding_rs` has this as one call, but would add six crates to the `twins` feature.
    let utf_16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = units.as_chunks();
        let text = String::from_utf16_lossy(&Vec::from_iter(pairs.iter().copied().map(unit)));
        text + if odd.is_empty() { "" } else { "\u{fffd}" }
    };
    match bytes {
        [0xff, 0xfe, units @ ..] => utf_16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf_16(units, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => String::from_utf8_lossy(text).into_owned(),
    }
}

/// Reads a text that twinsolve saved. Any zero byte in it is part of the case.
pub(crate) fn read_saved(source: impl Read) -> io::Result<String> {
    Ok(text(&files::read_at_most(source, CASE_LIMIT as u64)?))
}

/// Reads a text that a person wrote, in which a zero byte means that the encoding is wrong.
pub(crate) fn read_case(source: impl Read) -> io::Result<String> {
    read_typed(source, CASE_LIMIT as u64)
}

/// The same, for a text of up to `limit` bytes.
pub(crate) fn read_typed(source: impl Read, limit: u64) -> io::Result<String> {
    let text = text(&files::read_at_most(source, limit)?);
    if text.contains('\0') { Err(io::Error::other(ZERO_BYTE)) } else { Ok(text) }
}

#[cfg(test)]
#[test]
fn utf_16_is_read_with_its_mark_and_refused_without() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(to_bytes));
        assert_eq!(read_case(&utf_16("\u{feff}답: 3\n")[..]).unwrap(), "답: 3\n");
        assert_eq!(read_case(&utf_16("답: 3\n")[..]).unwrap_err().to_string(), ZERO_BYTE);
    }
    assert_eq!(read_saved(&b"\0\n"[..]).unwrap(), "\0\n");
}
