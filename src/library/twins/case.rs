use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bytes::Bytes;

use crate::library::debug_text::{in_order, measure};
use crate::library::type_graph::{Consumed, Reading};

/// An input as its bytes. The value need not be `Clone` or `Send`, so each call reads them anew.
#[derive(Clone, Default)]
pub(super) struct Case {
    pub bytes: Bytes,
    pub reading: Reading,
    /// Which of the user's examples it is. Then that is the value, and the bytes only look like it.
    pub example: Option<usize>,
    /// How many of the bytes are read from the back.
    pub back: usize,
    /// The value's `Debug` text.
    pub text: Arc<str>,
    pub values: usize,
    /// What orders it among cases of as many values: first its value, and then its bytes.
    pub tie_break: (usize, Bytes),
}

impl Case {
    /// Unless the bytes were turned down.
    pub fn new(
        bytes: Vec<u8>,
        reading: Reading,
        Consumed { back, text, .. }: Consumed,
    ) -> Option<Case> {
        Some(
            Case { bytes: bytes.into(), reading, back, text: text?.into(), ..Case::default() }
                .measured(),
        )
    }

    /// `bytes` give a value with the same text, or are empty if none were found that do.
    pub fn example(nth: usize, text: String, bytes: Vec<u8>) -> Case {
        Case { bytes: bytes.into(), example: Some(nth), text: text.into(), ..Case::default() }
            .measured()
    }

    fn measured(self) -> Case {
        let measure = measure(&in_order(&self.text));
        let len = (self.bytes.len() as u64).to_be_bytes();
        let key = [&measure.key[..], &[u8::from(!self.is_our_own())], &len, &self.bytes].concat();
        Case { values: measure.values, tie_break: (measure.weight, key.into()), ..self }
    }

    /// Whether it is in the form of the cases that we generate.
    pub fn is_our_own(&self) -> bool {
        self.reading == Reading::Arbitrary && self.example.is_none()
    }

    /// Whether `text` shows the same value.
    pub fn is_shown_by(&self, text: &str) -> bool {
        in_order(self.text.trim()) == in_order(text.trim())
    }
}

impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.bytes, self.reading, self.example).hash(state);
    }
}
