//! The pass that deletes whole items.

use std::ops::Range;

use super::change::{Change, Changes};
use super::draw::{Draw, Draws, grouped};
use super::pieces::levels;

/// Where places are not known, an item is taken to be at most this many draws.
const LONGEST_ITEM: usize = 16;

pub(super) fn items(draws: Draws) -> Changes {
    Box::new(runs_of_items(&draws).into_iter().map(Change::deleting))
}

/// Stretches that hold whole items, the longest first. An item reaches from one draw to the next one
/// of the same place. Each stretch has a power of two of them, which keeps what follows it aligned.
fn runs_of_items(draws: &[Draw]) -> Vec<Range<usize>> {
    let mut starts_by_place = grouped(draws, |draw| Some(draw.place));
    let item_lengths = 1..=if starts_by_place.len() == 1 { LONGEST_ITEM } else { 1 };
    starts_by_place.iter_mut().for_each(|starts| starts.push(draws.len()));

    let mut runs = Vec::new();
    for items in (0..=levels(draws.len())).rev().map(|level| 1 << level) {
        for starts in &starts_by_place {
            for span in item_lengths.clone().map(|length| items * length) {
                // A long run is tried at fewer positions, but any draw may begin a single item.
                let step = if items == 1 { 1 } else { span };
                let windows = starts.windows(span + 1).step_by(step).rev();
                runs.extend(windows.map(|window| window[0]..window[span]));
            }
        }
    }
    runs
}
