//! The passes that make an input smaller, and what they may spend.

use super::case::Case;
use super::input_type::InputType;
use crate::draws::passes::*;
use crate::draws::{self, Draws, Plan, Recording};
use crate::engine::shrink::Budget;
use crate::engine::{Cancelled, OnSuccess, Pass, Shrinker, Source, Turn, lazily, ready};
use crate::library::type_graph::{Decoded, Reading, Scale, Walk};

const PASSES: [DrawPass; 8] = [DELETE, SHORTEN, FLATTEN, LOWER, SWEEP, TRADE, BISECT, PAIRS];
/// Bare bytes are edited blindly, so a pass on them is this many times dearer than on values.
const BLINDNESS: usize = 3;

pub(super) const BUDGET: Budget = Budget {
    runs: 20_000,
    patience: 3000,
    made_per_restart: 64,
    side_stall: 1000,
    ..Budget::DEFAULT
};

pub(super) fn shrinker<'a>(input_type: &'a InputType<'a>) -> Shrinker<'a, Case> {
    let on_values =
        |pass: DrawPass| pass.through(move |case| InputDraws::of_values(input_type, &case));
    let on_bytes = |pass: DrawPass| {
        let price = pass.price * BLINDNESS;
        Pass { price, ..pass.through(move |case| InputDraws::of_bytes(input_type, &case)) }
    };
    let mut passes = vec![into_our_own_form(input_type)];
    passes.extend(PASSES.map(on_values));
    passes.push(shorten_numerals(input_type));
    passes.extend(PASSES.into_iter().chain([WIDEN]).map(on_bytes));

    let mutate = move |case: &Case, turn: Turn, cancelled: Cancelled<'_>| {
        let input = InputDraws::of_values(input_type, case)
            .or_else(|| InputDraws::of_bytes(input_type, case))?;
        draws::mutated(&input, &mut turn.rng(), cancelled)
    };
    let small = |turn: Turn, _: Cancelled<'_>| {
        Ok(Some(input_type.generate(Scale::SMALL, turn.seed, &mut turn.rng())?))
    };
    let restarts = vec![Source::new(small)];
    Shrinker { passes, restarts, mutator: Box::new(mutate), enumeration: None }
}

/// The passes on values only work on a case like those that we generate. Whether an example or an
/// artifact is still the same in that form shows when it is run.
fn into_our_own_form<'a>(input_type: &'a InputType<'a>) -> Pass<'a, Case> {
    let propose = lazily(move |case: Case| {
        let converted = || input_type.converted(&case, Reading::Arbitrary);
        (!case.is_our_own()).then(converted).flatten().into_iter().map(ready)
    });
    Pass { propose, price: 1, is_costly: false, on_success: OnSuccess::StartOver }
}

fn shorten_numerals<'a>(input_type: &'a InputType<'a>) -> Pass<'a, Case> {
    let propose = lazily(move |case: Case| {
        let graph = input_type.graph();
        let walk = Walk::of(graph, &case.bytes, case.reading).unwrap_or_default();
        let shorter = walk.with_shorter_numerals().into_iter();
        shorter
            .filter_map(|walk| input_type.case(walk.to_bytes(graph, Reading::Arbitrary)?))
            .map(ready)
    });
    Pass { propose, price: 4, is_costly: false, on_success: OnSuccess::Resume }
}

/// An input as draws.
struct InputDraws<'a> {
    input_type: &'a InputType<'a>,
    reading: Reading,
    decoded: Decoded<'a>,
}

impl<'a> InputDraws<'a> {
    /// Nothing if the type's graph misreads this case.
    fn of_values(input_type: &'a InputType<'a>, case: &Case) -> Option<Self> {
        let case = Some(case).filter(|case| case.is_our_own())?;
        let decoded = Decoded::as_values(input_type.graph(), &case.bytes)?;
        let (bytes, _) =
            decoded.encode(&Vec::from_iter(decoded.draws.iter().map(|draw| draw.value)))?;
        let is_the_same =
            bytes == case.bytes || case.is_shown_by(&input_type.consume(&bytes).text?);
        is_the_same.then_some(InputDraws { input_type, reading: case.reading, decoded })
    }

    /// Nothing if the values are all that there is to edit.
    fn of_bytes(input_type: &'a InputType<'a>, case: &Case) -> Option<Self> {
        let graph = input_type.graph();
        let is_needed = !graph.is_complete() || InputDraws::of_values(input_type, case).is_none();
        (is_needed && case.example.is_none()).then(|| InputDraws {
            input_type,
            reading: case.reading,
            decoded: Decoded::as_bytes(graph, &case.bytes, case.back),
        })
    }
}

impl Recording for InputDraws<'_> {
    type Case = Case;

    fn draws(&self) -> &Draws {
        &self.decoded.draws
    }

    fn replay(&self, plan: Plan, _: Cancelled<'_>) -> Option<Case> {
        let (bytes, _) = self.decoded.encode(&plan)?;
        match self.reading {
            Reading::Arbitrary => self.input_type.case(bytes),
            Reading::TakeRest => self.input_type.given(&bytes, self.reading).ok()?,
        }
    }

    fn count_draws(&self, plan: &[u64]) -> Option<usize> {
        let (bytes, drawn) = self.decoded.encode(plan)?;
        drawn.or_else(|| Some(self.input_type.consume(&bytes).used()))
    }
}
