//! The table of the passes that make a text smaller. In the examples, `/` ends a line.

use std::iter;
use std::sync::Arc;

use super::coarse::Outline;
use super::editor::{Detail, Editor};
use super::lazy::{Edit, Edits};
use super::values::{self, Values};
use super::{blind, cuts, letters};
use crate::draws::passes::{self as draws, DrawPass};
use crate::draws::pieces::in_turn;
use crate::engine::OnSuccess;
use crate::format::parsed::ParsedInput;

/// Keeps only a few items: `200000 / 5 8 …` → `1 / 5`.
pub(in crate::format) const COLLAPSE: TextPass =
    TextPass::new(1, Edited::Cuts(cuts::collapse, Outline::collapse));
/// Cuts halves, then quarters and so on: `4 / 5 8 1 9` → `2 / 5 8`.
pub(in crate::format) const HALVE: TextPass =
    TextPass::new(1, Edited::Cuts(cuts::halve, Outline::halve));
/// Cuts all records that hold a value, so that a removal goes with its insertion:
/// `3 / add 7 / add 3 / pop 7` → `1 / add 3`.
pub(in crate::format) const SIFT: TextPass = TextPass::new(4, Edited::Records);
/// Makes letters lower ones: `xyzx` → `ayza`.
pub(in crate::format) const LETTERS: TextPass = TextPass::new(5, Edited::Letters);
/// Keeps a few items, and ranks what is left from 1: `3 / 9 4 2 / 7 1 3 / 5 6 8` → `2 / 4 2 / 3 1`.
pub(in crate::format) const RERANK: TextPass = TextPass::new(6, Edited::CutsAndRanks);
/// Cuts any line or token, for what inference has missed: `9 x / a b / c` → `8 x / c`.
pub(in crate::format) const SNIP: TextPass = TextPass::new(8, Edited::Anything);

pub(crate) const PASSES: [TextPass; 10] = [
    COLLAPSE,
    HALVE,
    TextPass::on_values(draws::FLATTEN),
    SIFT,
    TextPass::on_values(draws::LOWER),
    LETTERS,
    RERANK,
    SNIP,
    TextPass::on_values(draws::BISECT),
    TextPass::on_values(draws::PAIRS),
];

/// One way to make a text smaller. The first two fields are those of the engine's `Pass`.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct TextPass {
    pub price: usize,
    pub on_success: OnSuccess,
    edited: Edited,
}

/// What a pass edits.
#[derive(Clone, Copy)]
enum Edited {
    /// With the cuts of a parse, and those of a text that is too large to parse.
    Cuts(fn(&Arc<ParsedInput>) -> Edits, fn(&Arc<Outline>) -> Edits),
    Records,
    Values(DrawPass),
    Letters,
    CutsAndRanks,
    Anything,
}

impl TextPass {
    const fn new(price: usize, edited: Edited) -> TextPass {
        TextPass { price, on_success: OnSuccess::Resume, edited }
    }

    pub(in crate::format) const fn on_values(pass: DrawPass) -> TextPass {
        TextPass { price: pass.price, on_success: pass.on_success, edited: Edited::Values(pass) }
    }
}

impl Editor {
    /// The edits that change the text, and that the model allows. Not all are smaller, or legal.
    pub fn edits(&self, pass: TextPass) -> Edits {
        let (model, text) = (self.model.clone(), self.text.clone());
        let lock = (!self.is_short()).then(|| self.one_at_a_time.clone());
        Box::new(self.all_edits(pass).map(move |edit| -> Edit {
            let (model, text, lock) = (model.clone(), text.clone(), lock.clone());
            Box::new(move |cancelled| {
                let _alone = lock.as_ref().map(|lock| lock.lock());
                edit(cancelled).filter(|new| *new != text && model.allows(new))
            })
        }))
    }

    /// Cuts are made under every format, and all else under the best one.
    fn all_edits(&self, pass: TextPass) -> Edits {
        match (pass.edited, self.detail()) {
            (Edited::Cuts(_, coarse_cuts), Detail::Coarse(Some(outline))) => coarse_cuts(outline),
            (Edited::Cuts(cuts, _), _) => {
                Box::new(in_turn(self.parses().iter().map(cuts).collect()))
            }
            (Edited::Records, Detail::Full(parses) | Detail::ForCuts(parses)) => {
                cuts::sift(&parses[0])
            }
            (Edited::Values(pass), Detail::Full(parses)) => pass.proposals(Values::of(&parses[0])),
            (Edited::Letters, Detail::Full(parses)) => letters::simplify(&parses[0]),
            (Edited::CutsAndRanks, Detail::Full(parses)) => {
                values::cut_and_rank(&self.model, &parses[0])
            }
            (Edited::Anything, Detail::Full(parses)) if self.model.has_validator => {
                blind::snip(&parses[0])
            }
            _ => Box::new(iter::empty()),
        }
    }
}
