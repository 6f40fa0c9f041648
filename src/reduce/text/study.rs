//! One text, and the passes that make it smaller.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::view::{Edits, View};
use super::{Knowledge, blind, cuts, letters, values};
use crate::reduce::pieces::in_turn;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pass {
    Collapse,
    Halve,
    Sift,
    Rerank,
    Flatten,
    Lower,
    Letters,
    Snip,
    Bisect,
}

pub(crate) struct Study {
    pub(super) knowledge: Arc<Knowledge>,
    text: Bytes,
    /// Most texts pass, and are never read.
    views: OnceLock<Vec<Arc<View>>>,
}

impl Study {
    pub fn new(knowledge: Arc<Knowledge>, text: Bytes) -> Study {
        Study { knowledge, text, views: OnceLock::new() }
    }

    #[cfg(feature = "cli")]
    pub fn is_of(&self, knowledge: &Arc<Knowledge>, text: &Bytes) -> bool {
        Arc::ptr_eq(&self.knowledge, knowledge) && self.text == text
    }

    pub(super) fn views(&self) -> &[Arc<View>] {
        self.views.get_or_init(|| self.knowledge.views(&self.text).collect())
    }

    /// Not all of these are smaller, or legal.
    pub fn edits(&self, pass: Pass) -> Edits {
        let under_each = |edits: fn(&Arc<View>) -> Edits| -> Edits {
            Box::new(in_turn(self.views().iter().map(edits).collect()))
        };
        let Some(best) = self.views().first() else { return Box::new(std::iter::empty()) };
        let edits = match pass {
            Pass::Collapse => under_each(cuts::collapse),
            Pass::Halve => under_each(cuts::halve),
            Pass::Sift => cuts::sift(best),
            Pass::Rerank => {
                let knowledge = self.knowledge.clone();
                Box::new(cuts::collapse(best).map(move |cut| {
                    let knowledge = knowledge.clone();
                    Box::new(move || values::reranked(&*knowledge.views(&cut()?).next()?)) as _
                }))
            }
            Pass::Flatten => values::flatten(best),
            Pass::Lower => values::lower(best),
            Pass::Letters => letters::simplify(best),
            Pass::Snip if self.knowledge.has_validator() => blind::snip(best),
            Pass::Snip => Box::new(std::iter::empty()),
            Pass::Bisect => values::bisect(best),
        };
        let (knowledge, text) = (self.knowledge.clone(), self.text.clone());
        Box::new(edits.map(move |edit| {
            let (knowledge, text) = (knowledge.clone(), text.clone());
            Box::new(move || edit().filter(|new| *new != text && knowledge.allows(new))) as _
        }))
    }
}
