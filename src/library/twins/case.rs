use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bytes::Bytes;

use crate::library::debug_text::{in_order, measure};
use crate::library::type_graph::Consumed;

/// An input as its bytes. The value need not be `Clone` or `Send`, so each call reads them anew.
#[derive(Clone, Default)]
pub(super) struct Case {
    pub bytes: Bytes,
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
    pub fn new(bytes: Vec<u8>, Consumed { back, text, .. }: Consumed) -> Option<Case> {
        let text = text?;
        let measure = measure(&in_order(&text));
        let key = [&measure.key[..], &(bytes.len() as u64).to_be_bytes(), &bytes].concat();
        let tie_break = (measure.weight, key.into());
        Some(Case {
            bytes: bytes.into(),
            back,
            text: text.into(),
            values: measure.values,
            tie_break,
        })
    }

    /// Whether `text` shows the same value.
    pub fn is_shown_by(&self, text: &str) -> bool {
        in_order(self.text.trim()) == in_order(text.trim())
    }
}

impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}
