//! Finds the relations that all the examples have, and then gives up those that the validator does not demand.

use std::rc::Rc;

use bytes::Bytes;

use super::guess::{Guess, Meaning, Relation, Role};
use crate::format::bisect::{Accepts, NoAnswer};
use crate::format::spec::generate::{Dictionary, Pattern, Request, Scale};
use crate::format::spec::stated::Spec;
use crate::format::spec::term::VariableId;

/// How many small cases are drawn in search of some that break one relation,
const MOST_DRAWN: u64 = 60;
/// and how many of those the validator must reject for the relation to stay.
const REJECTIONS: usize = 3;
/// A format is given up once the validator has rejected this many cases.
const MOST_ASKED: usize = 10;
const SCALE: Scale = Scale::Small(5);

/// A relation before it is tested.
type Candidate = (String, Meaning);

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
    // Graphs are tested first, while the bounds on their ends still stand by themselves.
    candidates.sort_by_key(|(_, meaning)| !matches!(meaning, Meaning::Graph { .. }));
    let tested = |(lines, meaning): Candidate| {
        let property = if let Meaning::Graph { property, .. } = meaning { property } else { "" };
        let test = Rc::new(Spec::parse(&format!("{}{lines} {property}\n", guess.format)).ok()?);
        let holds = examples.iter().all(|example| test.validate(example).is_ok());
        holds.then_some(Relation { lines, meaning, test })
    };
    candidates.into_iter().filter_map(tested).collect()
}

fn of_one(guess: &Guess, variable: VariableId) -> Vec<Candidate> {
    let own = &guess.format.rules.shape.variables[variable];
    let (item, next) = (own.in_general(), format!("{}_{{i+1}}", own.name));
    let all = [
        (format!("{item} <= {next}"), Meaning::Other),
        (format!("{item} >= {next}"), Meaning::Other),
        (format!("{item}: distinct"), Meaning::Other),
        (format!("{item} != i"), Meaning::Other),
        (format!("{item} <= i"), Meaning::Order([Some(variable), None])),
    ];
    if own.rank == 1 { all.into() } else { Vec::new() }
}

fn of_two(guess: &Guess, later: VariableId, earlier: VariableId) -> Vec<Candidate> {
    let shape = &guess.format.rules.shape;
    let [own, other] = [later, earlier].map(|it| &guess.variables[it]);
    let scopes = [later, earlier].map(|it| shape.variables[it].scope);
    let (x, y, is_beside) = (&own.name, &other.name, scopes[0] == scopes[1]);
    let is_by_a_count = other.role == Role::Count;
    let below = Meaning::Order([Some(later), Some(earlier)]);
    let above = Meaning::Order([Some(earlier), Some(later)]);
    let all = [
        (is_by_a_count || !is_beside, format!("{x} <= {y} - 1"), below),
        (true, format!("{x} <= {y}"), below),
        (is_beside, format!("{x} >= {y}"), above),
        (is_beside && own.role == Role::Count, format!("{x} >= {y} - 1"), above),
        (
            own.range.low < 0 && !is_beside,
            format!("{x} >= -{y}"),
            Meaning::Order([None, Some(later)]),
        ),
        (
            is_beside && !is_by_a_count && own.role != Role::Count,
            format!("{x} != {y}"),
            Meaning::Other,
        ),
        (
            is_beside && shape.variables[later].rank == 1,
            format!("({y}, {x}): distinct"),
            Meaning::Other,
        ),
    ];
    let is_in_scope = shape.is_within(scopes[0], scopes[1]);
    let wanted = all.into_iter().filter(|(is_wanted, ..)| *is_wanted && is_in_scope);
    wanted.map(|(_, lines, meaning)| (lines, meaning)).collect()
}

/// With `second` and the variable before it as the ends of its edges. Those start their rows.
fn of_a_graph(guess: &Guess, second: VariableId, vertices: VariableId) -> Vec<Candidate> {
    let (shape, ends) = (&guess.format.rules.shape, [second - 1, second]);
    let [from, to] = ends.map(|end| &shape.variables[end]);
    let first = guess.variables[ends[0]].range.low.min(guess.variables[second].range.low);
    let start_a_row = shape.variables.iter().position(|own| own.scope == to.scope) == Some(ends[0]);
    // Where an earlier number may be the vertices, a count of the edges only equals that by chance.
    let counts_the_edges = shape
        .ends(to.scope)
        .is_some_and(|(_, last)| last.as_cell().is_some_and(|cell| cell.variable == vertices));
    if !start_a_row
        || counts_the_edges && vertices > 0
        || to.rank != 1
        || shape.variables[vertices].rank > 0
        || !(0..=1).contains(&first)
    {
        return Vec::new();
    }
    let (from, to, count) = (&from.name, &to.name, &guess.variables[vertices].name);
    let last = if first == 0 { format!("{count} - 1") } else { count.clone() };
    let lines = format!("{first} <= {from}_i, {to}_i <= {last}\ngraph {from} {to}:");
    let candidate = |property| (lines.clone(), Meaning::Graph { property, ends, vertices });
    ["connected", "no multi-edges", "no loops"].map(candidate).into()
}

/// Whether the validator accepts any new input in this format.
pub(super) fn is_plausible(
    guess: &Guess,
    examples: &[Bytes],
    accepts: Accepts<'_>,
) -> Result<bool, NoAnswer> {
    let Some(spec) = guess.spec() else { return Ok(false) };
    for text in drawn(&spec).filter(|text| !examples.contains(text)).take(MOST_ASKED) {
        if accepts(&text)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Asks the validator about inputs that break one relation and keep the others. One that cannot be broken
/// alone follows from the others, and is set aside. Once any is disproved, those may no longer follow.
pub(super) fn weed_out(guess: &mut Guess, accepts: Accepts<'_>) -> Result<(), NoAnswer> {
    let mut demanded: Vec<Relation> = Vec::new();
    loop {
        let (mut rest, before) = (guess.clone(), guess.relations.len());
        'next: for relation in guess.relations.clone() {
            let is_among = |others: &[Relation]| others.iter().any(|other| other.is(&relation));
            if is_among(&demanded) || !is_among(&guess.relations) {
                continue;
            }
            let Some(breaches) = breaches_of(&relation, rest.clone()) else { continue };
            for breach in &breaches {
                if accepts(breach)? {
                    guess.admit(breach);
                    rest = guess.clone();
                    continue 'next;
                }
            }
            match breaches.is_empty() {
                true => rest.relations.retain(|other| !other.is(&relation)),
                false => demanded.push(relation),
            }
        }
        if guess.relations.len() < before {
            continue;
        }
        // The others may only have seemed to follow, in cases this small. These help to draw a case.
        let helps = |relation: &Relation| match relation.meaning {
            Meaning::Graph { .. } => true,
            Meaning::Order([Some(lower), Some(upper)]) => {
                [lower, upper].iter().all(|&it| rest.variables[it].role == Role::Count)
            }
            _ => false,
        };
        guess.relations.retain(|it| helps(it) || rest.relations.iter().any(|other| other.is(it)));
        return Ok(());
    }
}

/// A few cases that break `relation`, and keep the rest of `guess`. Nothing if no case at all can be drawn.
fn breaches_of(relation: &Relation, mut guess: Guess) -> Option<Vec<Bytes>> {
    let before = guess.clone();
    guess.let_relations_bound();
    // Without its lower bound, a value would be illegal for that reason.
    for (own, before) in guess.variables.iter_mut().zip(&before.variables) {
        own.range.low = before.range.low;
    }
    if let Meaning::Order([None, Some(variable)]) = relation.meaning {
        guess.variables[variable].range.low *= 4;
    }
    guess.relations.retain(|other| !other.is(relation));
    let spec = guess.spec()?;
    let mut cases = drawn(&spec).peekable();
    cases.peek()?;
    Some(cases.filter(|text| relation.test.validate(text).is_err()).take(REJECTIONS).collect())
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
