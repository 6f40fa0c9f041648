//! The pass for a size that is drawn before its items.
//!
//! When the size is lowered, the generator only drops its last items. One replay shows how many draws
//! it then no longer makes. Deleting that many further up drops other items in their place.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::change::Change;
use super::{Draw, Plan, Recording};
use crate::engine::{Cancelled, Proposal, Proposals};

/// Sizes come early, so only this many of the first draws are tried as one.
const MOST_SIZES: usize = 96;
/// At how many positions the lost draws are deleted.
const MOST_POSITIONS: usize = 10;

/// A draw that may be a size, with a lower value for it.
struct Shortening<R> {
    recording: Arc<R>,
    at: usize,
    value: u64,
    /// How many draws the generator makes with the lower size.
    draws_left: OnceLock<Option<usize>>,
}

pub(super) fn proposals<'a, R: Recording + 'a>(recording: Arc<R>) -> Proposals<'a, R::Case> {
    let draws = recording.draws().clone();
    let shortenings_at = move |at: usize| {
        let recording = recording.clone();
        let values = lower_sizes(recording.draws()[at], recording.draws().len() - at);
        values.into_iter().map(move |value| {
            Arc::new(Shortening {
                recording: recording.clone(),
                at,
                value,
                draws_left: OnceLock::new(),
            })
        })
    };
    let shortenings = (0..draws.len().min(MOST_SIZES)).flat_map(shortenings_at);
    Box::new(
        shortenings
            .flat_map(|shortening| (0..=MOST_POSITIONS).map(move |nth| proposal(&shortening, nth))),
    )
}

/// None, if there are too few `draws_from_here` for it to be a size.
fn lower_sizes(size: Draw, draws_from_here: usize) -> Vec<u64> {
    let value = size.value;
    // Of raw bits, a little less is fewer items after `%`, and a share less is fewer after scaling.
    let mut less = match size.is_raw() {
        true => vec![8, 2, 1, value / 2, value / 8],
        false if value < draws_from_here as u64 => vec![value, value / 2, value / 8, 1],
        false => Vec::new(),
    };
    less.retain(|less| (1..=value).contains(less));
    less.dedup();
    less.into_iter().map(|less| value - less).collect()
}

/// The first proposal only lowers the size. Each later one also deletes other items.
fn proposal<'a, R: Recording + 'a>(
    shortening: &Arc<Shortening<R>>,
    nth: usize,
) -> Proposal<'a, R::Case> {
    let shortening = shortening.clone();
    Box::new(move |cancelled: Cancelled<'_>| {
        let deleted = match nth.checked_sub(1) {
            None => 0..0,
            Some(nth) => shortening.deletions()?.nth(nth)?,
        };
        shortening.recording.replay(shortening.plan(deleted), cancelled)
    })
}

impl<R: Recording> Shortening<R> {
    fn plan(&self, deleted: Range<usize>) -> Plan {
        Change { set: vec![(self.at, self.value)], deleted }.applied_to(self.recording.draws())
    }

    /// The ways to delete as many draws as the lower size loses.
    fn deletions(&self) -> Option<impl Iterator<Item = Range<usize>>> {
        let draws = self.recording.draws();
        let count = || self.recording.count_draws(&self.plan(0..0));
        let lost = draws.len().checked_sub((*self.draws_left.get_or_init(count))?)?;
        let first = self.at + 1;
        let last = draws.len().checked_sub(lost).filter(|&last| lost > 0 && last >= first)?;
        let starts = (first..=last).step_by((last - first) / MOST_POSITIONS + 1);
        Some(starts.map(move |start| start..start + lost))
    }
}
