//! One pass's part in a descent: the case that it works on, how far it is, and what it owes.

use std::sync::Arc;

use super::observation::digest;
use super::order::{Rank, rank};
use super::trials::Trials;
use crate::engine::{AfterAGain, Failure, IsOver, Pass, Proposal, Spec};

/// A turn is charged at least this many runs, since even a quick gain makes every pass begin anew.
const LEAST_CHARGE: usize = 3;
/// The price doubles with each turn in a row that did not pay, this many times at most.
const MOST_DOUBLINGS: u32 = 3;
/// In a case below this size any gain pays. In a larger one, it takes this share of the size.
const SMALL: usize = 200;
const PAYING_SHARE: usize = 50;

type Numbered<'a, C> = Box<dyn Iterator<Item = (usize, Proposal<'a, C>)> + 'a>;

pub(super) struct Lane<'a, S: Spec> {
    spec: &'a S,
    is_over: IsOver<'a>,
    number: usize,
    pass: Pass,
    /// The smallest failure that this pass can work on.
    target: Option<(Arc<Failure<S>>, Rank)>,
    /// What is left to try on it.
    proposals: Option<Numbered<'a, S::Case>>,
    place: usize,
    debt: usize,
    misses: u32,
}

impl<'a, S: Spec> Lane<'a, S> {
    pub fn new(spec: &'a S, is_over: IsOver<'a>, number: usize, pass: Pass) -> Self {
        Lane {
            spec,
            is_over,
            number,
            pass,
            target: None,
            proposals: None,
            place: 0,
            debt: 0,
            misses: 0,
        }
    }

    pub fn target(&self) -> Option<&Arc<Failure<S>>> {
        self.target.as_ref().map(|(failure, _)| failure)
    }

    /// Stands for this pass on this target, so that no descent does that work twice.
    pub fn task(&self) -> (usize, Option<u64>) {
        let target = self.target().filter(|_| self.pass.after_a_gain != AfterAGain::GoOn);
        (self.number, target.map(|failure| digest(&failure.case)))
    }

    /// What it would owe after a turn of `length`, if it has anything left to try.
    pub fn bid(&self, length: usize) -> Option<usize> {
        self.proposals
            .as_ref()
            .map(|_| self.debt.saturating_add(length.saturating_mul(self.price())))
    }

    pub fn is_done(&self) -> bool {
        self.proposals.is_none()
    }

    pub fn finish(&mut self) {
        self.proposals = None;
    }

    /// After a leap, the past says little of what will pay.
    pub fn forget(&mut self) {
        if self.pass.after_a_gain != AfterAGain::GoOn {
            (self.debt, self.misses, self.place) = (0, 0, 0);
        }
    }

    /// A lane that was idle has no credit for that time.
    pub fn owe_at_least(&mut self, debt: usize) {
        self.debt = self.debt.max(debt);
    }

    pub fn debt(&self) -> usize {
        self.debt
    }

    /// Turns to `failure`, if that is smaller than its target and the pass can work on it.
    pub fn offer(&mut self, failure: &Arc<Failure<S>>) -> bool {
        let rank = rank(self.spec, &failure.case);
        if self.target.as_ref().is_some_and(|(_, own)| *own <= rank) {
            return false;
        }
        let numbered = || {
            self.spec.proposals(self.number, &failure.case, self.is_over).map(Iterator::enumerate)
        };
        let Some(all) = numbered() else { return false };
        self.proposals = Some(match self.pass.after_a_gain {
            AfterAGain::StartOver => Box::new(all),
            AfterAGain::GoOn => Box::new(all.skip(self.place)),
            AfterAGain::Resume | AfterAGain::MoveOn => Box::new(
                all.skip(self.place).chain(numbered().into_iter().flatten().take(self.place)),
            ),
        });
        self.target = Some((failure.clone(), rank));
        true
    }

    /// Tries its next `length` proposals. Gives what that cost in runs, and the failure if one came.
    pub fn take_turn(
        &mut self,
        trials: &mut Trials<'_, S>,
        length: usize,
    ) -> (usize, Option<Arc<Failure<S>>>) {
        let (Some(proposals), Some((_, bound))) = (&mut self.proposals, &self.target) else {
            return (0, None);
        };
        let (places, proposals): (Vec<usize>, Vec<_>) = proposals.take(length).unzip();
        let turn = trials.first_failing(proposals.into_iter(), Some(bound));
        let cost = turn.runs + if self.pass.is_dear { turn.made } else { 0 };

        let size = bound.0;
        let gain = turn.failure.as_ref().map(|failure| size - self.spec.size(&failure.case));
        let has_paid = gain.is_some_and(|gain| size < SMALL || gain * PAYING_SHARE >= size);
        self.misses = if has_paid { 0 } else { self.misses + 1 };
        self.debt += cost.max(LEAST_CHARGE) * self.price();
        if let Some(&last) = places[..turn.taken].last() {
            // Where a proposal worked, the list for the smaller case has the next one.
            let goes_on = matches!(self.pass.after_a_gain, AfterAGain::GoOn | AfterAGain::MoveOn);
            self.place = last + usize::from(gain.is_none() || goes_on);
        }
        if gain.is_none() && places.len() < length {
            self.finish();
        }
        (cost, turn.failure)
    }

    fn price(&self) -> usize {
        self.pass.price << self.misses.min(MOST_DOUBLINGS)
    }
}
