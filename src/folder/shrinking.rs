//! The passes that make a folder's case smaller, and what they may spend.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::case::{Case, Drawing, Origin};
use super::maker::CaseMaker;
use super::recording::GeneratorRun;
use super::sources;
use crate::draws::{self, passes};
use crate::engine::shrink::Budget;
use crate::engine::{
    Cancelled, IsOver, OnSuccess, Pass, Proposal, Proposals, Provenance, Schedule, Shrinker, Turn,
    lazily,
};
use crate::format::{self, ParsedCase, Pattern, Request, Scale, TextPass};

const GENERATOR_PASSES: [passes::DrawPass; 3] = [passes::SHORTEN, passes::FLATTEN, passes::LOWER];
const SPEC_PASSES: [passes::DrawPass; 2] = [passes::FLATTEN, passes::LOWER];
const PRICE_OF_CUTS: usize = 1;
/// Each edit of a tree copies it, so a larger case is first cut as text.
const LARGEST_TREE: usize = 64 << 10;
const PRICE_OF_NEW_CASES: usize = 3;
const NEW_SMALL_CASES: u64 = 32;
const NEW_SEEDS: u64 = 200;
/// Restarts end after fruitless runs worth about this many launches of a C program.
const PATIENCE_IN_LAUNCHES: usize = 2400;

pub(super) fn shrinker<'a>(maker: &'a CaseMaker, is_over: IsOver<'a>) -> Shrinker<'a, Case> {
    let mut passes = Vec::new();
    if maker.spec_so_far().is_some() {
        passes.push(by_size(maker));
        passes.push(through_the_spec(PRICE_OF_CUTS, maker, ParsedCase::cuts));
        let lowering = |pass: passes::DrawPass| {
            through_the_spec(pass.price, maker, move |case| pass.proposals(case.values()))
        };
        passes.extend(SPEC_PASSES.map(lowering));
    }
    passes.extend(format::PASSES.map(|pass| through_the_text(pass, maker)));
    // One turn of a generator too slow for its examples would leave the text no time. Restarts still use it.
    if maker.examples_so_far().is_complete {
        let record = move |case: Case| GeneratorRun::of(&case, maker, is_over);
        let is_generated = |case: &Case| matches!(case.origin, Origin::Generated(_));
        passes.extend(GENERATOR_PASSES.map(|pass| pass.through(record).only_on(is_generated)));
        passes.push(new_cases(Schedule::new(1, sources::for_restarts(maker)), NEW_SMALL_CASES));
        // Where steered cases are unchecked, only plain seeds can make the verdict's case smaller.
        if maker.steered_provenance() == Provenance::Unchecked {
            passes.push(new_cases(
                Schedule::new(2, sources::seeds::random_for_all(maker)),
                NEW_SEEDS,
            ));
        }
    }
    let mutate = move |case: &Case, turn: Turn, cancelled: Cancelled<'_>| {
        let rng = &mut turn.rng();
        if let Some(run) = GeneratorRun::of(case, maker, is_over) {
            return draws::mutated(&run, rng, cancelled);
        }
        let editor = maker.examples_so_far().editor(case);
        Some(maker.edited(case, &editor, editor.mutated(rng)?))
    };
    let restarts = sources::for_restarts(maker);
    Shrinker { passes, restarts, mutator: Box::new(mutate), enumeration: None }
}

/// Draws a large case again with plain values, or with fewer items. A step that keeps the failure is
/// taken again, so this bisects the size.
fn by_size(maker: &CaseMaker) -> Pass<'_, Case> {
    let requests = move |case: &Case| -> Option<Proposals<'_, Case>> {
        let Drawing { request, items, .. } = *case.drawing()?;
        let request @ Request { scale: Scale::Items(_, focus), .. } = request? else { return None };
        let sized = move |items| Request { scale: Scale::Items(items, focus), ..request };
        let fewer = [items / 4096, items / 64, items / 8]
            .into_iter()
            .chain((1..24).map(move |bits| items - (items >> bits).max(1).min(items)));
        let requests = [Request { pattern: Pattern::Plain, ..sized(items) }]
            .into_iter()
            .chain(fewer.map(sized));
        Some(Box::new(requests.map(move |request| -> Proposal<'_, Case> {
            Box::new(move |cancelled| maker.drawn(request, cancelled))
        })))
    };
    Pass {
        propose: Box::new(requests),
        price: PRICE_OF_CUTS,
        is_costly: false,
        on_success: OnSuccess::Resume,
    }
}

fn through_the_spec<'a>(
    price: usize,
    maker: &'a CaseMaker,
    edits_of: impl Fn(ParsedCase) -> Proposals<'static, Bytes> + Copy + Send + Sync + 'a,
) -> Pass<'a, Case> {
    let edits = move |case: Case| {
        let parsed = maker.spec_so_far().and_then(|spec| spec.parsed(&case.input));
        parsed.into_iter().flat_map(edits_of).map(move |edit| -> Proposal<'a, Case> {
            let case = case.clone();
            Box::new(move |cancelled| {
                Some(case.edited(None, edit(cancelled)?, maker.validators.provenance()))
            })
        })
    };
    let pass =
        Pass { propose: lazily(edits), price, is_costly: false, on_success: OnSuccess::Resume };
    pass.only_on(|case| case.input.len() <= LARGEST_TREE)
}

fn through_the_text(pass: TextPass, maker: &CaseMaker) -> Pass<'_, Case> {
    let edits = move |case: Case| {
        let editor = maker.examples_so_far().editor(&case);
        editor.edits(pass).map(move |edit| -> Proposal<'_, Case> {
            let (case, editor) = (case.clone(), editor.clone());
            Box::new(move |cancelled| Some(maker.edited(&case, &editor, edit(cancelled)?)))
        })
    };
    let TextPass { price, on_success, .. } = pass;
    Pass { propose: lazily(edits), price, is_costly: false, on_success }
}

/// A pass that tries the first `count` cases of `schedule` in place of a legal one.
fn new_cases<'a>(schedule: Schedule<'a, Case>, count: u64) -> Pass<'a, Case> {
    let schedule = Arc::new(schedule);
    let propose = move |_: &Case| -> Option<Proposals<'a, Case>> {
        let schedule = schedule.clone();
        Some(Box::new((0..count).map(move |index| -> Proposal<'a, Case> {
            let schedule = schedule.clone();
            Box::new(move |cancelled| Some(schedule.case(index, cancelled).ok()?.case))
        })))
    };
    let (price, on_success) = (PRICE_OF_NEW_CASES, OnSuccess::Continue);
    let pass = Pass { propose: Box::new(propose), price, is_costly: true, on_success };
    pass.only_on(|case| case.provenance != Provenance::Unchecked)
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
