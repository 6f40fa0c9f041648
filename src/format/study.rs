//! One text, and the passes that make it smaller.

use std::iter;
use std::sync::{Arc, Mutex, OnceLock};

use bytes::Bytes;

use super::coarse::Outline;
use super::page::Page;
use super::view::{Edits, View};
use super::{Knowledge, blind, cuts, letters, memory, values};
use crate::draws::pieces::in_turn;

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

/// The edits of a longer text are made one at a time, so that their memory does not add up.
const LONGEST_IN_PARALLEL: usize = 64 << 10;

pub(crate) struct Study {
    pub knowledge: Arc<Knowledge>,
    text: Bytes,
    /// Most texts pass, and are never read.
    parsed: OnceLock<Parsed>,
    turn: Arc<Mutex<()>>,
}

/// A text, in as much detail as there is memory for.
enum Parsed {
    ForAllPasses(Vec<Arc<View>>),
    ForCuts(Vec<Arc<View>>),
    Outlined(Option<Arc<Outline>>),
}

impl Study {
    pub fn new(knowledge: Arc<Knowledge>, text: Bytes) -> Study {
        Study { knowledge, text, parsed: OnceLock::new(), turn: Arc::default() }
    }

    fn parsed(&self) -> &Parsed {
        self.parsed.get_or_init(|| {
            let page = Arc::new(Page::new(self.text.clone()));
            let views: Vec<_> = self.knowledge.views_of(page.clone()).collect();
            if views.is_empty() {
                Parsed::Outlined(self.knowledge.outline(&page).map(Arc::new))
            } else if memory::affords_all_passes(&page) {
                Parsed::ForAllPasses(views)
            } else {
                Parsed::ForCuts(views)
            }
        })
    }

    pub(super) fn views(&self) -> &[Arc<View>] {
        match self.parsed() {
            Parsed::ForAllPasses(views) | Parsed::ForCuts(views) => views,
            Parsed::Outlined(_) => &[],
        }
    }

    /// Whether many edits of it may be made at once.
    pub(super) fn is_short(&self) -> bool {
        self.text.len() <= LONGEST_IN_PARALLEL
    }

    /// Not all of these are smaller, or legal.
    pub fn edits(&self, pass: Pass) -> Edits {
        let edits = match (self.parsed(), pass) {
            (Parsed::Outlined(Some(outline)), Pass::Collapse) => outline.collapse(),
            (Parsed::Outlined(Some(outline)), Pass::Halve) => outline.halve(),
            (Parsed::ForAllPasses(views), _)
            | (Parsed::ForCuts(views), Pass::Collapse | Pass::Halve | Pass::Sift) => {
                self.edits_of(views, pass)
            }
            _ => Box::new(iter::empty()),
        };
        let (knowledge, text) = (self.knowledge.clone(), self.text.clone());
        let turn = (!self.is_short()).then(|| self.turn.clone());
        Box::new(edits.map(move |edit| {
            let (knowledge, text, turn) = (knowledge.clone(), text.clone(), turn.clone());
            Box::new(move || {
                let _alone = turn.as_ref().map(|turn| turn.lock());
                edit().filter(|new| *new != text && knowledge.allows(new))
            }) as _
        }))
    }

    fn edits_of(&self, views: &[Arc<View>], pass: Pass) -> Edits {
        let under_each = |edits: fn(&Arc<View>) -> Edits| -> Edits {
            Box::new(in_turn(views.iter().map(edits).collect()))
        };
        let best = &views[0];
        match pass {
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
            Pass::Snip => Box::new(iter::empty()),
            Pass::Bisect => values::bisect(best),
        }
    }
}
