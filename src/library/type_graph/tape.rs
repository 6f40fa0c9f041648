//! The bytes that a type reads: most from the front, and lengths from the back.

use arbitrary::Unstructured;

/// Which of `Arbitrary`'s two methods turns bytes into a value.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    /// As our own cases are read. Every string has its length, at the back.
    #[default]
    Arbitrary,
    /// As a fuzz target reads them. A string that comes last is all the remaining bytes.
    TakeRest,
}

/// What a type made of some bytes.
pub(crate) struct Consumed {
    /// How many it read from each end.
    pub front: usize,
    pub back: usize,
    /// The value's `Debug` text, unless it turned the bytes down.
    pub text: Option<String>,
}

impl Consumed {
    pub const NOTHING: Consumed = Consumed { front: 0, back: 0, text: None };

    /// Runs `read` on `bytes`, and sees what it took.
    pub fn of(
        bytes: &[u8],
        read: impl FnOnce(&mut Unstructured<'_>) -> Option<String>,
    ) -> Consumed {
        let mut source = Unstructured::new(bytes);
        let text = read(&mut source);
        let rest = source.take_rest();
        // What is left is a part of `bytes`, unless it is nothing.
        let start = rest.as_ptr().addr().checked_sub(bytes.as_ptr().addr());
        let front = start.filter(|&start| start <= bytes.len()).unwrap_or(bytes.len());
        Consumed { front, back: bytes.len().saturating_sub(front + rest.len()), text }
    }

    pub fn used(&self) -> usize {
        self.front + self.back
    }
}

pub(crate) type Decode<'a> = &'a dyn Fn(&[u8]) -> Consumed;

/// Gives the `Debug` text of the value that [`Reading::TakeRest`] makes of some bytes.
pub(crate) type ShowRest<'a> = &'a dyn Fn(&[u8]) -> Option<String>;

/// What a list of bytes reads as `bytes`: a flag before each, that keeps the list going.
pub(crate) fn as_a_list(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|&byte| [1, byte]).collect()
}

#[derive(Clone, Default)]
pub(super) struct Tape {
    pub front: Vec<u8>,
    /// Each length, after how many bytes of the front it is read.
    pub lengths: Vec<(usize, usize)>,
}

impl Tape {
    pub fn push_length(&mut self, len: usize) {
        self.lengths.push((self.front.len(), len));
    }

    pub fn push_text(&mut self, text: &str) {
        self.push_length(text.len());
        self.front.extend_from_slice(text.as_bytes());
    }

    /// The same with `more` at the end of its front.
    pub fn and(&self, more: &[u8]) -> Tape {
        Tape { front: [&self.front, more].concat(), lengths: self.lengths.clone() }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.front;
        for (at, len) in self.lengths.into_iter().rev() {
            let width = length_width(bytes.len() - at + 1);
            bytes.extend_from_slice(&(len as u32).to_be_bytes()[4 - width..]);
        }
        bytes
    }
}

/// How many bytes `arbitrary` takes for a length, when `left` are unread.
fn length_width(left: usize) -> usize {
    match left {
        ..=0x100 => 1,
        0x101..=0x1_0001 => 2,
        _ => 4,
    }
}

/// Takes a string as `arbitrary` does: a length from the back, and as much of it as is UTF-8.
pub(super) fn take_text<'a>(bytes: &mut &'a [u8]) -> &'a str {
    let mut source = Unstructured::new(bytes);
    let text = source.arbitrary().unwrap_or_default();
    *bytes = source.take_rest();
    text
}

/// Takes all the bytes for a string, which ends where they stop being UTF-8.
pub(super) fn take_last_text<'a>(bytes: &mut &'a [u8]) -> &'a str {
    std::mem::take(bytes).utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
