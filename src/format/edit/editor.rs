//! One text that is being edited, parsed in as much detail as there is memory for.

use std::sync::{Arc, Mutex, OnceLock};

use bytes::Bytes;

use super::coarse::Outline;
use crate::format::parsed::ParsedInput;
use crate::format::tokenized::Tokenized;
use crate::format::{InputModel, memory};

/// The edits of a longer text are made one at a time, so that their memory does not add up.
const LONGEST_IN_PARALLEL: usize = 64 << 10;

pub(crate) struct Editor {
    pub model: Arc<InputModel>,
    pub(super) text: Bytes,
    /// Most texts pass, and are never parsed.
    detail: OnceLock<Detail>,
    /// Held while an edit of a long text is made.
    pub(super) one_at_a_time: Arc<Mutex<()>>,
}

pub(super) enum Detail {
    /// A parse under each format that fits, the best first.
    Full(Vec<Arc<ParsedInput>>),
    /// The same, with no memory left to edit values or letters.
    ForCuts(Vec<Arc<ParsedInput>>),
    /// Only where its few long lists are, if a grammar fits.
    Coarse(Option<Arc<Outline>>),
}

impl Editor {
    pub fn new(model: Arc<InputModel>, text: Bytes) -> Editor {
        Editor { model, text, detail: OnceLock::new(), one_at_a_time: Arc::default() }
    }

    pub(super) fn detail(&self) -> &Detail {
        self.detail.get_or_init(|| {
            let input = Tokenized::new(&self.text);
            let parses: Vec<_> = self.model.parses(input.clone()).collect();
            if parses.is_empty() {
                let mut formats = self.model.formats.iter();
                let outline =
                    formats.find_map(|format| Outline::new(input.clone(), &format.grammar));
                Detail::Coarse(outline.map(Arc::new))
            } else if memory::affords_all_passes(&input) {
                Detail::Full(parses)
            } else {
                Detail::ForCuts(parses)
            }
        })
    }

    pub(super) fn parses(&self) -> &[Arc<ParsedInput>] {
        match self.detail() {
            Detail::Full(parses) | Detail::ForCuts(parses) => parses,
            Detail::Coarse(_) => &[],
        }
    }

    /// Whether many edits of it may be made at once.
    pub(super) fn is_short(&self) -> bool {
        self.text.len() <= LONGEST_IN_PARALLEL
    }
}
