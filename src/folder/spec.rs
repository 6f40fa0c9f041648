//! A folder's spec as one of its validators.

use bytes::Bytes;

use crate::format::{Misfit, Spec};
use crate::text;

/// More doubts are only counted.
const MOST_SHOWN: usize = 3;

pub(super) struct FolderSpec {
    /// That of its file.
    pub name: String,
    pub spec: Spec,
    /// While there are any, it vouches for nothing.
    pub doubts: Vec<String>,
    /// Whether twinsolve read it from a statement.
    pub is_translated: bool,
}

impl FolderSpec {
    pub fn new(name: String, spec: Spec, is_translated: bool) -> FolderSpec {
        FolderSpec { name, doubts: spec.doubts(), spec, is_translated }
    }

    /// Why one of the user's own inputs is illegal, if it surely is.
    pub fn objection_to(&self, input: &Bytes) -> Option<String> {
        match self.spec.validate(input).err()? {
            Misfit::TooLarge { .. } => None,
            // An unfinished spec may have types that are only the samples'.
            Misfit::Format(_) if !self.doubts.is_empty() => None,
            misfit => {
                let way_out = match self.is_translated {
                    true => {
                        "\nIf the statement was misread, run `twinsolve init` and correct input.spec, or add --spec none"
                    }
                    false => "",
                };
                Some(format!(
                    "it does not fit {}: {}{way_out}",
                    self.name,
                    self.spec.in_words(&misfit)
                ))
            }
        }
    }

    /// For the table of roles.
    pub fn in_words(&self) -> String {
        match self.doubts.len() {
            0 => self.name.clone(),
            open => format!("{}, with {}", self.name, text::counted(open, "open line")),
        }
    }

    /// Why a failure on a case of ours is no verdict.
    pub fn question(&self) -> String {
        format!(
            "the input fits the rest of {}, but check it by eye against {}",
            self.name,
            self.listed_doubts()
        )
    }

    pub fn warning(&self) -> String {
        let way_out = if self.is_translated {
            "; `twinsolve init` writes a spec for you to finish"
        } else {
            ""
        };
        format!(
            "the cases from {} are unchecked, since it leaves open {}{way_out}",
            self.name,
            self.listed_doubts()
        )
    }

    fn listed_doubts(&self) -> String {
        let shown = self
            .doubts
            .iter()
            .take(MOST_SHOWN)
            .map(|doubt| format!("“{}”", doubt.trim_end_matches('.')));
        let more =
            self.doubts.len().checked_sub(MOST_SHOWN + 1).map(|more| format!("{} more", more + 1));
        Vec::from_iter(shown.chain(more)).join(" and ")
    }
}
