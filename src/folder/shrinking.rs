//! The passes that make a folder's case smaller, and what they may spend.

use std::iter;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::case::{Case, Origin, Recipe};
use super::maker::CaseMaker;
use super::sources;
use crate::draws::{self, Draw, Plan, Shortening};
use crate::engine::shrink::Budget;
use crate::engine::{
    Cancelled, IsOver, OnSuccess, Pass, Proposal, Proposals, Provenance, Schedule, Shrinker, Turn,
};
use crate::format as text;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Text(text::Pass),
    ShortenDraws,
    LowerDraws,
    /// Other small cases, that owe nothing to this one.
    Afresh,
    /// Plain seeds. Where steered cases are unchecked, only these can make the verdict's case smaller.
    Seeds,
}

/// Each way with its price. What can take off the most is the cheapest.
pub(super) const WAYS: [(Way, usize); 13] = [
    (Way::Text(text::Pass::Collapse), 1),
    (Way::Text(text::Pass::Halve), 1),
    (Way::ShortenDraws, 2),
    (Way::LowerDraws, 2),
    (Way::Afresh, 3),
    (Way::Seeds, 3),
    (Way::Text(text::Pass::Flatten), 3),
    (Way::Text(text::Pass::Sift), 4),
    (Way::Text(text::Pass::Lower), 5),
    (Way::Text(text::Pass::Letters), 5),
    (Way::Text(text::Pass::Rerank), 6),
    (Way::Text(text::Pass::Snip), 8),
    (Way::Text(text::Pass::Bisect), 12),
];

const FRESH_CASES: u64 = 32;
const FRESH_SEEDS: u64 = 200;
/// Restarts end after fruitless runs worth about this many launches of a C program.
const PATIENCE_IN_LAUNCHES: usize = 2400;

pub(super) fn shrinker<'a>(maker: &'a CaseMaker, is_over: IsOver<'a>) -> Shrinker<'a, Case> {
    let pass = |(way, price)| Pass {
        propose: Box::new(move |case| maker.propose(way, case, is_over)),
        price,
        is_costly: !matches!(way, Way::Text(_)),
        on_success: if matches!(way, Way::Afresh | Way::Seeds) {
            OnSuccess::Continue
        } else {
            OnSuccess::Resume
        },
    };
    let mutate = |case: &Case, turn: Turn| {
        let study = maker.examples_so_far().study(case);
        Some(maker.edited(case, &study, study.nearby(&mut turn.rng())?))
    };
    Shrinker {
        passes: WAYS.map(pass).into(),
        restarts: sources::for_restarts(maker),
        mutator: Box::new(mutate),
        enumeration: None,
    }
}

fn first_cases<'a>(schedule: Schedule<'a, Case>, count: u64) -> Proposals<'a, Case> {
    let schedule = Arc::new(schedule);
    Box::new((0..count).map(move |index| {
        let schedule = schedule.clone();
        Box::new(move |cancelled: Cancelled<'_>| Some(schedule.case(index, cancelled).ok()?.case))
            as _
    }))
}

/// `run_cost` is what one run costs, in launches of a C program. Slow launches get less patience, so
/// that a small case takes a second or two in any language.
pub(super) fn budget(run_cost: usize) -> Budget {
    let patience = (PATIENCE_IN_LAUNCHES / run_cost).max(64);
    Budget {
        patience,
        made_per_restart: 32,
        slack: 200,
        stall: 400 + patience,
        side_stall: 64,
        idle: Duration::from_secs(3),
        ..Budget::DEFAULT
    }
}

impl CaseMaker {
    pub fn propose<'a>(
        &'a self,
        way: Way,
        case: &Case,
        is_over: IsOver<'a>,
    ) -> Option<Proposals<'a, Case>> {
        let (once, is_legal) = (iter::once(case.clone()), case.provenance != Provenance::Unchecked);
        let needs_seeds =
            self.steered_provenance() == Provenance::Unchecked && !self.generators.is_empty();
        Some(match (way, &case.origin) {
            (Way::Text(pass), _) => Box::new(once.flat_map(move |case| self.edits(pass, &case))),
            // One turn of so slow a generator would leave the text passes no time. Restarts still use it.
            _ if !self.examples_so_far().is_complete => return None,
            (Way::Afresh, _) if is_legal => {
                first_cases(Schedule::new(1, sources::for_restarts(self)), FRESH_CASES)
            }
            (Way::Seeds, _) if is_legal && needs_seeds => {
                first_cases(Schedule::new(2, sources::seeds::random_for_all(self)), FRESH_SEEDS)
            }
            (Way::ShortenDraws, Origin::Generated(recipe)) => {
                let recipe = recipe.clone();
                let shortenings =
                    once.flat_map(move |case| draws::shortenings(self.draws_of(&case, is_over)));
                Box::new(
                    shortenings.flat_map(move |it| self.shortened(recipe.clone(), it, is_over)),
                )
            }
            (Way::LowerDraws, Origin::Generated(recipe)) => {
                let recipe = recipe.clone();
                let plans =
                    once.flat_map(move |case| draws::lowered(self.draws_of(&case, is_over)));
                Box::new(plans.map(move |plan| {
                    let recipe = recipe.clone();
                    Box::new(move |cancelled: Cancelled<'_>| {
                        self.replanned(&recipe, plan, cancelled)
                    }) as _
                }))
            }
            _ => return None,
        })
    }

    fn edits(&self, pass: text::Pass, case: &Case) -> Proposals<'_, Case> {
        let (case, study) = (case.clone(), self.examples_so_far().study(case));
        Box::new(study.edits(pass).map(move |edit| {
            let (case, study) = (case.clone(), study.clone());
            Box::new(move |_: Cancelled<'_>| Some(self.edited(&case, &study, edit()?))) as _
        }))
    }

    /// None, unless running its recipe again prints the same.
    fn draws_of(&self, case: &Case, is_over: IsOver<'_>) -> Arc<[Draw]> {
        let Origin::Generated(recipe) = &case.origin else { return Arc::default() };
        let generator = &self.generators[recipe.generator];
        let record = || {
            generator.can_be_steered(is_over).ok()?.then_some(())?;
            let (input, draws) = generator.record(recipe.seed, &recipe.plan, is_over).ok()?;
            (input == case.input).then(|| draws.into())
        };
        recipe.draws.get_or_init(|| record().unwrap_or_default()).clone()
    }

    fn replanned(&self, recipe: &Recipe, plan: Plan, cancelled: Cancelled<'_>) -> Option<Case> {
        self.printed(recipe.generator, recipe.seed, plan, cancelled).ok()
    }

    /// A shortening as it is, and then with each deletion that one run of it suggests.
    fn shortened<'a>(
        &'a self,
        recipe: Arc<Recipe>,
        shortening: Shortening,
        is_over: IsOver<'a>,
    ) -> impl Iterator<Item = Proposal<'a, Case>> {
        let shared = Arc::new((recipe, shortening, OnceLock::new()));
        (0..=Shortening::MOST_DELETIONS).map(move |nth| {
            let shared = shared.clone();
            Box::new(move |cancelled: Cancelled<'_>| {
                let (recipe, shortening, drawn) = &*shared;
                let Some(nth) = nth.checked_sub(1) else {
                    return self.replanned(recipe, shortening.plan(), cancelled);
                };
                let count_draws = || {
                    let generator = &self.generators[recipe.generator];
                    Some(generator.record(recipe.seed, &shortening.plan(), is_over).ok()?.1.len())
                };
                self.replanned(
                    recipe,
                    shortening.deletion((*drawn.get_or_init(count_draws))?, nth)?,
                    cancelled,
                )
            }) as _
        })
    }
}
