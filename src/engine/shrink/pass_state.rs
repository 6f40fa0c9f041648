//! One pass's part in a descent: the failure that it works on, how far it is, and what it has spent.

use std::sync::Arc;

use super::order::{Rank, rank};
use super::trials::Trials;
use crate::engine::{Failure, OnSuccess, Pass, Proposal, Target};

/// A turn is charged at least this many runs, since even a quick gain makes every pass begin anew.
const LEAST_CHARGE: usize = 3;
/// The price doubles with each turn in a row that did not pay, this many times at most.
const MOST_DOUBLINGS: u32 = 3;
/// In a case below this size any gain pays. In a larger one, it takes this share of the size.
const SMALL: usize = 200;
const PAYING_SHARE: usize = 50;

type Numbered<'a, C> = Box<dyn Iterator<Item = (usize, Proposal<'a, C>)> + 'a>;

pub(super) struct PassState<'p, 'a, T: Target> {
    target: &'p T,
    pass: &'p Pass<'a, T::Case>,
    /// The smallest failure that this pass can work on.
    failure: Option<(Arc<Failure<T>>, Rank)>,
    /// What is left to try on it.
    proposals: Option<Numbered<'a, T::Case>>,
    /// How far it has come in its proposals.
    place: usize,
    /// Its runs so far, each at the price that it had then.
    spent: usize,
    /// How many turns in a row did not pay.
    misses: u32,
}

impl<'p, 'a, T: Target<Case: 'a>> PassState<'p, 'a, T> {
    pub fn new(target: &'p T, pass: &'p Pass<'a, T::Case>) -> Self {
        PassState { target, pass, failure: None, proposals: None, place: 0, spent: 0, misses: 0 }
    }

    pub fn failure(&self) -> Option<&Arc<Failure<T>>> {
        self.failure.as_ref().map(|(failure, _)| failure)
    }

    /// What it would have spent after trying `length` more proposals.
    pub fn spent_after(&self, length: usize) -> usize {
        self.spent.saturating_add(length.saturating_mul(self.price()))
    }

    pub fn is_done(&self) -> bool {
        self.proposals.is_none()
    }

    /// Begins as if it had had no turn yet.
    pub fn forget(&mut self) {
        if self.pass.on_success != OnSuccess::Continue {
            (self.spent, self.misses, self.place) = (0, 0, 0);
        }
    }

    /// Turns to `failure`, if that is smaller than its own and the pass can work on it.
    pub fn offer(&mut self, failure: &Arc<Failure<T>>) {
        let rank = rank(self.target, &failure.case);
        if self.failure.as_ref().is_some_and(|(_, own)| *own <= rank) {
            return;
        }
        let numbered = || (self.pass.propose)(&failure.case).map(Iterator::enumerate);
        let Some(all) = numbered() else { return };
        self.proposals = Some(match self.pass.on_success {
            OnSuccess::StartOver => Box::new(all),
            OnSuccess::Continue => Box::new(all.skip(self.place)),
            OnSuccess::Resume | OnSuccess::Advance => {
                let earlier = numbered().into_iter().flatten().take(self.place);
                Box::new(all.skip(self.place).chain(earlier))
            }
        });
        self.failure = Some((failure.clone(), rank));
    }

    /// Tries its next `length` proposals. Gives what that cost in runs, and the failure if one came.
    pub fn take_turn(
        &mut self,
        trials: &mut Trials<'_, T>,
        length: usize,
    ) -> (usize, Option<Arc<Failure<T>>>) {
        let (Some(proposals), Some((_, bound))) = (&mut self.proposals, &self.failure) else {
            return (0, None);
        };
        let (places, proposals): (Vec<usize>, Vec<_>) = proposals.take(length).unzip();
        let batch = trials.first_failing(proposals.into_iter(), Some(bound));
        let cost = batch.runs + if self.pass.is_costly { batch.made } else { 0 };

        let size = bound.0;
        let gain = batch.failure.as_ref().map(|failure| size - self.target.size(&failure.case));
        let has_paid = gain.is_some_and(|gain| size < SMALL || gain * PAYING_SHARE >= size);
        self.misses = if has_paid { 0 } else { self.misses + 1 };
        self.spent += cost.max(LEAST_CHARGE) * self.price();
        if let Some(&last) = places[..batch.taken].last() {
            // Where a proposal worked, the list for the smaller case has the next one in its place.
            let moves_on = matches!(self.pass.on_success, OnSuccess::Continue | OnSuccess::Advance);
            self.place = last + usize::from(gain.is_none() || moves_on);
        }
        if gain.is_none() && places.len() < length {
            self.proposals = None;
        }
        (cost, batch.failure)
    }

    fn price(&self) -> usize {
        self.pass.price << self.misses.min(MOST_DOUBLINGS)
    }
}
