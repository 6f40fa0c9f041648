//! Finds the relations that all the examples have, and then gives up those that the validator does not demand.

use std::rc::Rc;

use bytes::Bytes;

use super::guess::{Guess, Relation, Role};
use crate::format::bisect::{Accepts, NoAnswer};
use crate::format::spec::generate::{Dictionary, Pattern, Request, Scale};
use crate::format::spec::interval::Interval;
use crate::format::spec::stated::Spec;
use crate::format::spec::term::VariableId;

/// How many small cases are drawn in search of some that break one relation,
const MOST_DRAWN: u64 = 60;
/// and how many of those the validator must reject for the relation to stay.
const REJECTIONS: usize = 3;
const SCALE: Scale = Scale::Small(5);

/// A relation before it is tested: its lines, its graph property and its order.
type Candidate = (String, Option<&'static str>, [Option<VariableId>; 2]);

pub(super) fn shared_by(guess: &Guess, examples: &[Bytes]) -> Vec<Relation> {
    let integers = Vec::from_iter(
        (0..guess.variables.len()).filter(|&it| guess.variables[it].is_an_integer()),
    );
    let mut candidates = Vec::new();
    for (place, &own) in integers.iter().enumerate() {
        candidates.extend(of_one(guess, own));
        for &earlier in &integers[..place] {
            candidates.extend(of_two(guess, own, earlier));
            candidates.extend(of_a_graph(guess, own, earlier));
        }
    }
    let tested = |(lines, property, order): Candidate| {
        let text = format!("{}{lines} {}\n", guess.format, property.unwrap_or_default());
        let test = Rc::new(Spec::parse(&text).ok()?);
        let holds = examples.iter().all(|example| test.validate(example).is_ok());
        holds.then_some(Relation { lines, property, order, test })
    };
    candidates.into_iter().filter_map(tested).collect()
}

fn of_one(guess: &Guess, variable: VariableId) -> Vec<Candidate> {
    let own = &guess.format.rules.shape.variables[variable];
    let (item, next) = (own.in_general(), format!("{}_{{i+1}}", own.name));
    let unordered = [
        format!("{item} <= {next}"),
        format!("{item} >= {next}"),
        format!("{item}: distinct"),
        format!("{item} != i"),
    ];
    let all = unordered.map(|lines| (lines, None, [None; 2])).into_iter();
    all.chain([(format!("{item} <= i"), None, [Some(variable), None])])
        .filter(|_| own.rank == 1)
        .collect()
}

fn of_two(guess: &Guess, later: VariableId, earlier: VariableId) -> Vec<Candidate> {
    let shape = &guess.format.rules.shape;
    let ([own, other], scopes) = (
        [later, earlier].map(|it| &guess.variables[it]),
        [later, earlier].map(|it| shape.variables[it].scope),
    );
    let (x, y) = (&own.name, &other.name);
    let (is_beside, is_by_a_count) = (scopes[0] == scopes[1], other.role == Role::Count);
    let (below, above) = ([Some(later), Some(earlier)], [Some(earlier), Some(later)]);
    let all = [
        (is_by_a_count, format!("{x} <= {y} - 1"), below),
        (true, format!("{x} <= {y}"), below),
        (is_beside, format!("{x} >= {y}"), above),
        (is_by_a_count && own.role == Role::Count, format!("{x} >= {y} - 1"), above),
        (own.range.low < 0 && !is_beside, format!("{x} >= -{y}"), [None, Some(later)]),
        (is_beside && !is_by_a_count, format!("{x} != {y}"), [None; 2]),
        (is_beside && shape.variables[later].rank == 1, format!("({y}, {x}): distinct"), [None; 2]),
    ];
    let wanted = all
        .into_iter()
        .filter(|(is_wanted, ..)| *is_wanted && shape.is_within(scopes[0], scopes[1]));
    wanted.map(|(_, lines, order)| (lines, None, order)).collect()
}

/// With `second` and the variable before it as the ends of its edges.
fn of_a_graph(guess: &Guess, second: VariableId, vertices: VariableId) -> Vec<Candidate> {
    let shape = &guess.format.rules.shape;
    let [from, to] = [second - 1, second].map(|end| &shape.variables[end]);
    let first = guess.variables[second - 1].range.low.min(guess.variables[second].range.low);
    if from.scope != to.scope
        || to.rank != 1
        || shape.variables[vertices].rank > 0
        || !(0..=1).contains(&first)
    {
        return Vec::new();
    }
    let (from, to, count) = (&from.name, &to.name, &guess.variables[vertices].name);
    let last = if first == 0 { format!("{count} - 1") } else { count.clone() };
    let lines = format!("{first} <= {from}_i, {to}_i <= {last}\ngraph {from} {to}:");
    ["connected", "no multi-edges", "no loops"]
        .map(|it| (lines.clone(), Some(it), [None; 2]))
        .into()
}

/// Whether the validator accepts any new input in this format. The first tries keep few of the relations,
/// so one that is accepted disproves many.
pub(super) fn is_plausible(
    guess: &mut Guess,
    examples: &[Bytes],
    accepts: Accepts<'_>,
) -> Result<bool, NoAnswer> {
    let mut strict = guess.clone();
    for belief in strict.variables.iter_mut().filter(|belief| belief.role == Role::Count) {
        belief.range = Interval::new(belief.range.low, belief.range.high + 1);
    }
    let mut loose = strict.clone();
    loose.relations.retain(|it| {
        it.property.is_some() || it.order[1].is_some_and(|upper| guess.variables[upper].is_a_size())
    });
    let mut is_plausible = false;
    for spec in [loose, strict].iter().filter_map(Guess::spec) {
        for text in drawn(&spec).filter(|text| !examples.contains(text)).take(REJECTIONS + 1) {
            if accepts(&text)? {
                guess.admit(&text);
                is_plausible = true;
            }
        }
        if is_plausible {
            break;
        }
    }
    Ok(is_plausible)
}

/// Asks the validator about inputs that break one relation and keep the others. A relation that follows
/// from the others cannot be broken alone, so it is asked about again once some of those are gone.
pub(super) fn weed_out(guess: &mut Guess, accepts: Accepts<'_>) -> Result<(), NoAnswer> {
    let mut unsettled = guess.relations.clone();
    loop {
        let (before, mut implied) = (guess.relations.len(), Vec::new());
        for relation in unsettled {
            let mut without = guess.clone();
            without.relations.retain(|other| !relation.says_the_same_as(other));
            let is_left = without.relations.len() < guess.relations.len();
            let Some(spec) = without.spec().filter(|_| is_left) else { continue };
            let breaches = drawn(&spec).filter(|text| relation.test.validate(text).is_err());
            let breaches = Vec::from_iter(breaches.take(REJECTIONS));
            for breach in &breaches {
                if accepts(breach)? {
                    guess.admit(breach);
                    break;
                }
            }
            implied.extend(breaches.is_empty().then_some(relation));
        }
        if guess.relations.len() == before {
            return Ok(());
        }
        unsettled = implied;
    }
}

/// Small cases, up to the first that cannot be drawn.
fn drawn(spec: &Spec) -> impl Iterator<Item = Bytes> {
    let draw = |seed| {
        spec.draw(
            Request { scale: SCALE, pattern: Pattern::Random, seed },
            &Dictionary::default(),
            &|| false,
        )
    };
    (0..MOST_DRAWN).map_while(draw).map(|drawn| drawn.text)
}
