//! The passes that delete draws.

use std::ops::Range;

use super::change::{Change, Changes, FEW};
use super::draw::{Draw, Draws, grouped};
use super::pieces::levels;

/// Where places are not known, an item is taken to be at most this many draws.
const LONGEST_ITEM: usize = 16;

pub(super) fn items(draws: Draws) -> Changes {
    Box::new(runs_of_items(&draws).into_iter().map(|run| Change::deleting([run])))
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

pub(super) fn splices(draws: Draws) -> Changes {
    let (len, mut changes) = (draws.len(), Vec::new());
    if len <= 2 * FEW {
        changes.extend(stretches(len, len).map(|stretch| Change::deleting([stretch])));
    }
    if len <= FEW {
        let short = short_stretches(&draws);
        for deleted in &short {
            changes.extend(with_a_lower_index(&draws, deleted));
            let later = short.iter().filter(|other| other.start > deleted.end);
            changes.extend(later.map(|other| Change::deleting([deleted.clone(), other.clone()])));
        }
    }
    Box::new(changes.into_iter())
}

/// Every stretch of up to `longest` of `len` draws, the longest first.
fn stretches(len: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let of_length = move |length| (0..=len - length).map(move |start| start..start + length);
    (1..=longest.min(len)).rev().flat_map(of_length)
}

/// Short items, where places are known, and then any one or two draws.
fn short_stretches(draws: &[Draw]) -> Vec<Range<usize>> {
    let has_places = draws.iter().any(|draw| draw.place != draws[0].place);
    let mut short = if has_places { runs_of_items(draws) } else { Vec::new() };
    short.retain(|run| run.len() <= LONGEST_ITEM / 2);
    short.extend(stretches(draws.len(), 2));
    short
}

/// A draw may be the index of an item behind the deleted one. So this takes 1 from each of the other
/// draws in turn, and then from all of them.
fn with_a_lower_index(draws: &[Draw], deleted: &Range<usize>) -> Vec<Change> {
    let others = (0..draws.len()).filter(|at| !deleted.contains(at) && draws[*at].value > 0);
    let one_less = |at: usize| (at, draws[at].value - 1);
    let all = others.clone().filter(|&at| !draws[at].is_a_flag()).map(one_less).collect();
    let sets = others.map(|at| vec![one_less(at)]).chain([all]);
    sets.map(|set| Change { set, deleted: vec![deleted.clone()] }).collect()
}
