//! The passes that make an input smaller, and what they may spend.

use std::iter;
use std::sync::{Arc, OnceLock};

use super::case::Case;
use super::input_type::InputType;
use crate::draws::{self, Shortening, Thorough};
use crate::engine::shrink::Budget;
use crate::engine::{Cancelled, OnSuccess, Pass, Proposal, Proposals, Shrinker, Turn};
use crate::library::type_graph::{Scale, View};

#[derive(Clone, Copy)]
enum Way {
    Shorten,
    Lower,
    Thorough(Thorough),
}

/// Each way with its price. There is a pass for each on the values, and then one on the bare bytes.
const WAYS: [(Way, usize); 9] = [
    (Way::Thorough(Thorough::Delete), 1),
    (Way::Thorough(Thorough::Flatten), 2),
    (Way::Shorten, 3),
    (Way::Lower, 3),
    (Way::Thorough(Thorough::Together), 3),
    (Way::Thorough(Thorough::Bisect), 4),
    (Way::Thorough(Thorough::Splice), 8),
    (Way::Thorough(Thorough::Trade), 8),
    (Way::Thorough(Thorough::Widen), 12),
];
/// Bare bytes are edited blindly, so their passes cost this many times more.
const BLINDNESS: usize = 3;

pub(super) const BUDGET: Budget = Budget {
    runs: 20_000,
    patience: 3000,
    made_per_restart: 64,
    side_stall: 1000,
    ..Budget::DEFAULT
};

pub(super) fn shrinker<'a>(input_type: &'a InputType<'_>) -> Shrinker<'a, Case> {
    let pass = |(way, price): (Way, usize), factor: usize| {
        let deletes = matches!(way, Way::Shorten | Way::Thorough(Thorough::Delete));
        let on_success = if deletes { OnSuccess::Resume } else { OnSuccess::Advance };
        let propose = Box::new(move |case: &Case| Some(input_type.propose(way, factor > 1, case)));
        Pass { propose, price: price * factor, is_costly: true, on_success }
    };
    Shrinker {
        passes: [1, BLINDNESS]
            .into_iter()
            .flat_map(|factor| WAYS.map(|way| pass(way, factor)))
            .collect(),
        restarts: vec![input_type.source(|_| Scale::SMALL)],
        mutator: Box::new(|case, turn| input_type.nearby(case, turn)),
        enumeration: None,
    }
}

impl InputType<'_> {
    fn propose(&self, way: Way, is_on_bytes: bool, case: &Case) -> Proposals<'_, Case> {
        let view = move |case: Case| {
            if is_on_bytes { self.bytes_of(&case) } else { self.values_of(&case) }
        };
        Box::new(
            iter::once(case.clone()).filter_map(view).flat_map(move |view| self.edits(way, view)),
        )
    }

    fn nearby(&self, case: &Case, turn: Turn) -> Option<Case> {
        let view = self.values_of(case).or_else(|| self.bytes_of(case))?;
        self.followed(&view, &draws::varied(&view.draws, &mut turn.rng()))
    }

    /// Unless the layout misreads this case.
    fn values_of(&self, case: &Case) -> Option<View<'_>> {
        let view = View::of_values(self.layout(), &case.bytes)?;
        let (bytes, _) = view.follow(&Vec::from_iter(view.draws.iter().map(|it| it.value)))?;
        (bytes == case.bytes || case.is_shown_by(&self.reading(&bytes).text?)).then_some(view)
    }

    /// Unless the values are all that there is to edit.
    fn bytes_of(&self, case: &Case) -> Option<View<'_>> {
        let is_needed = !self.layout().is_complete() || self.values_of(case).is_none();
        is_needed.then(|| View::of_bytes(self.layout(), &case.bytes, case.back))
    }

    fn followed(&self, view: &View<'_>, plan: &[u64]) -> Option<Case> {
        self.case(view.follow(plan)?.0)
    }

    fn edits<'a>(&'a self, way: Way, view: View<'a>) -> Proposals<'a, Case> {
        let draws = view.draws.clone();
        match way {
            Way::Shorten => {
                Box::new(draws::shortenings(draws).flat_map(move |it| self.shortened(&view, it)))
            }
            Way::Lower => Box::new(
                draws::lowered(draws).map(move |plan| self.proposal(&view, |_| Some(plan))),
            ),
            Way::Thorough(Thorough::Widen) if !view.is_of_bytes() => Box::new(iter::empty()),
            Way::Thorough(pass) => Box::new(pass.edits(&draws, &view.places).map(move |edit| {
                self.proposal(&view, move |view| Some(edit.applied_to(&view.draws)))
            })),
        }
    }

    /// A shortening as it is, and then with each deletion that it suggests.
    fn shortened<'a>(&'a self, view: &View<'a>, shortening: Shortening) -> Vec<Proposal<'a, Case>> {
        let shared = Arc::new((shortening, OnceLock::new()));
        let proposal = |nth: usize| {
            let shared = shared.clone();
            self.proposal(view, move |view| {
                let (shortening, drawn) = &*shared;
                let Some(nth) = nth.checked_sub(1) else { return Some(shortening.plan()) };
                let count_draws = || {
                    let (bytes, drawn) = view.follow(&shortening.plan())?;
                    drawn.or_else(|| Some(self.reading(&bytes).used()))
                };
                shortening.deletion((*drawn.get_or_init(count_draws))?, nth)
            })
        };
        (0..=Shortening::MOST_DELETIONS).map(proposal).collect()
    }

    fn proposal<'a>(
        &'a self,
        view: &View<'a>,
        plan: impl FnOnce(&View<'a>) -> Option<draws::Plan> + Send + 'a,
    ) -> Proposal<'a, Case> {
        let view = view.clone();
        Box::new(move |_: Cancelled<'_>| self.followed(&view, &plan(&view)?))
    }
}
