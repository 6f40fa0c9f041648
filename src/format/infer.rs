//! Finds the formats that explain some texts best.
//!
//! It is a beam search. A candidate is a list of parts that fits the start of every text; its cost is
//! what the parts leave unexplained. Of the candidates that have come equally far, the cheapest go on.

use std::collections::BTreeMap;

use super::grammar::{Amount, MOST_FIELDS, MOST_PARTS, Part, Times, any_lines};
use super::tokenized::Tokenized;
use super::walk::Cursor;

/// For each level of nesting, the most parts in a block and the most places to go on from.
type Nesting = &'static [(usize, usize)];

/// Plain formats are looked for first. They are quickly found, and their cost then rules out most others.
const NESTINGS: [Nesting; 3] = [
    &[(MOST_PARTS, 48), (1, 1)],
    &[(MOST_PARTS, 48), (4, 6), (1, 1)],
    &[(MOST_PARTS, 48), (8, 16), (3, 4), (1, 1)],
];
/// How many candidates go on from one place, at each level.
const BEAM: [usize; 4] = [4, 4, 3, 3];
/// A format is worth trying if it costs at most this much more than the best.
const MARGIN: u32 = 4;
const MOST_FORMATS: usize = 3;
/// The lines that one nesting may walk, for each line of the texts and in any case. So time is linear.
const STEPS_PER_LINE: usize = 60;
const LEAST_STEPS: usize = 300_000;
/// Only the latest fields are tried as counts.
const MOST_IN_SCOPE: usize = 16;
/// `N`, `N - 1`, `N + 1`, `2N` and `3N`, and what each costs.
const AMOUNTS: [(i8, u8, u32); 5] = [(0, 1, 0), (-1, 1, 3), (1, 1, 5), (0, 2, 5), (0, 3, 6)];

#[derive(Clone)]
struct Candidate<'a> {
    parts: Vec<Part>,
    cost: u32,
    cursors: Vec<Cursor<'a>>,
}

impl Candidate<'_> {
    fn is_whole(&self) -> bool {
        self.cursors.iter().all(Cursor::is_at_end)
    }
}

/// The best first. Every text fits each of them.
pub(super) fn infer(inputs: &[&Tokenized]) -> Vec<Vec<Part>> {
    let lines: usize = inputs.iter().map(|input| input.line_count()).sum();
    let (mut whole, mut ceiling) = (Vec::<Candidate<'_>>::new(), u32::MAX);
    for nesting in NESTINGS {
        let mut search = BeamSearch { nesting, steps_left: LEAST_STEPS + STEPS_PER_LINE * lines };
        let cursors = inputs.iter().map(|input| Cursor::new(input)).collect();
        for candidate in search.blocks(cursors, 0, ceiling).into_iter().filter(Candidate::is_whole)
        {
            ceiling = ceiling.min(candidate.cost + MARGIN);
            if whole.iter().all(|other| other.parts != candidate.parts) {
                whole.push(candidate);
            }
        }
    }
    whole.retain(|candidate| candidate.cost <= ceiling);
    whole.sort_by_key(|candidate| candidate.cost);
    if whole.is_empty() {
        return vec![any_lines()];
    }
    whole.into_iter().take(MOST_FORMATS).map(|candidate| candidate.parts).collect()
}

struct BeamSearch {
    nesting: Nesting,
    steps_left: usize,
}

impl BeamSearch {
    /// Lists of parts that fit at the cursors, however far they reach, and cost at most `ceiling`.
    fn blocks<'a>(
        &mut self,
        cursors: Vec<Cursor<'a>>,
        depth: usize,
        mut ceiling: u32,
    ) -> Vec<Candidate<'a>> {
        let (most_parts, most_places) = self.nesting[depth];
        let mut frontier =
            BTreeMap::from([(Vec::new(), vec![Candidate { parts: Vec::new(), cost: 0, cursors }])]);
        let mut reached = Vec::new();
        for places in 0.. {
            let Some((_, mut candidates)) = frontier.pop_first() else { break };
            candidates.sort_by_key(|candidate| candidate.cost);
            narrow(&mut candidates, BEAM[depth]);
            // The bodies that fit here hardly depend on the way here, so only the best look for them.
            for (rank, candidate) in candidates.iter().enumerate() {
                if places >= most_places
                    || candidate.parts.len() >= most_parts
                    || candidate.cost >= ceiling
                    || candidate.is_whole()
                {
                    continue;
                }
                let mut next = lines_ahead(candidate);
                if depth + 1 < self.nesting.len() && (depth == 0 || rank == 0) {
                    next.extend(self.repeats_ahead(candidate, depth, ceiling - candidate.cost));
                }
                next.sort_by_key(|(_, cost)| *cost);
                for (parts, cost) in next {
                    let is_affordable = candidate.cost + cost <= ceiling;
                    let Some(longer) =
                        is_affordable.then(|| self.extended(candidate, parts, cost)).flatten()
                    else {
                        continue;
                    };
                    if depth == 0 && longer.is_whole() {
                        ceiling = ceiling.min(longer.cost + MARGIN);
                    }
                    let lines = Vec::from_iter(longer.cursors.iter().map(|cursor| cursor.line));
                    frontier.entry(lines).or_default().push(longer);
                }
            }
            reached.extend(candidates.into_iter().filter(|candidate| !candidate.parts.is_empty()));
        }
        reached
    }

    fn repeats_ahead(
        &mut self,
        candidate: &Candidate<'_>,
        depth: usize,
        ceiling: u32,
    ) -> Vec<(Vec<Part>, u32)> {
        let fits = |amount: &(Amount, u32)| {
            let has_room = |at: &Cursor<'_>| {
                at.value(amount.0).is_some_and(|times| times <= at.input.line_count() - at.line)
            };
            candidate.cursors.iter().all(has_room)
        };
        let mut all: Vec<(Times, u32)> = amounts(candidate, 0)
            .filter(fits)
            .map(|(amount, cost)| (Times::Counted(amount), 1 + cost))
            .collect();
        if depth == 0 {
            all.push((Times::ToTheEnd, 14));
            all.extend(has_sentinel(&candidate.cursors).then_some((Times::UpToSentinel, 6)));
        }
        all.retain(|(_, cost)| *cost < ceiling);
        all.sort_by_key(|(_, cost)| *cost);
        // A body is read off its first round, in the texts that have one.
        let mut bodies: BTreeMap<Vec<bool>, Vec<Candidate<'_>>> = BTreeMap::new();
        let mut repeats = Vec::new();
        for (times, cost) in all {
            let has_round = |at: &Cursor<'_>| match times {
                Times::Counted(amount) => at.value(amount) > Some(0),
                Times::UpToSentinel => !at.is_at_end() && !at.input.is_blank_from(at.line + 1),
                Times::ToTheEnd => !at.is_at_end(),
            };
            let bodies = bodies
                .entry(candidate.cursors.iter().map(has_round).collect())
                .or_insert_with(|| {
                    self.blocks(
                        candidate.cursors.iter().filter(|at| has_round(at)).cloned().collect(),
                        depth + 1,
                        ceiling - cost,
                    )
                });
            // One round in every text shows no repetition, and is as well explained without.
            let is_single = |at: &Cursor<'_>| matches!(times, Times::Counted(amount) if at.value(amount) <= Some(1));
            let doubt = if candidate.cursors.iter().all(is_single) && depth == 0 { 2 } else { 0 };
            for body in bodies {
                let repeat = Part::Repeat { times, body: body.parts.clone() };
                let sentinel = (times == Times::UpToSentinel).then_some(Part::Sentinel);
                repeats.push((
                    [repeat].into_iter().chain(sentinel).collect(),
                    cost + doubt + body.cost,
                ));
            }
        }
        repeats
    }

    fn extended<'a>(
        &mut self,
        candidate: &Candidate<'a>,
        parts: Vec<Part>,
        cost: u32,
    ) -> Option<Candidate<'a>> {
        (candidate.parts.len() + parts.len() <= MOST_PARTS).then_some(())?;
        let mut cursors = Vec::new();
        for start in &candidate.cursors {
            let mut cursor = start.clone();
            let mut numbered = (candidate.parts.len() as u32 + 1..).zip(&parts);
            self.steps_left = self.steps_left.checked_sub(1)?;
            let fits = numbered.try_for_each(|(id, part)| cursor.take(part, id, &mut ()));
            self.steps_left = self.steps_left.saturating_sub(cursor.line - start.line);
            cursors.push(fits.map(|()| cursor)?);
        }
        let has_moved =
            cursors.iter().zip(&candidate.cursors).any(|(now, before)| now.line > before.line);
        has_moved.then(|| Candidate {
            parts: [candidate.parts.clone(), parts].concat(),
            cost: candidate.cost + cost,
            cursors,
        })
    }
}

/// Keeps the first `width` candidates, and the first to end in each of the plain kinds of line. A body is
/// read off one round, where chance makes cheaper lines fit that the next round refutes.
fn narrow(candidates: &mut Vec<Candidate<'_>>, width: usize) {
    let (mut rank, mut has_kind) = (0, [false; 3]);
    candidates.retain(|candidate| {
        let kind = match candidate.parts.last() {
            Some(Part::Fields(lengths)) if lengths.iter().all(Option::is_none) => Some(0),
            Some(Part::Tagged) => Some(1),
            Some(Part::Free) => Some(2),
            _ => None,
        };
        rank += 1;
        let is_first = kind.is_some_and(|kind| !std::mem::replace(&mut has_kind[kind], true));
        rank <= width || is_first
    });
}

/// What the next line may be, and at which cost.
fn lines_ahead(candidate: &Candidate<'_>) -> Vec<(Vec<Part>, u32)> {
    let Some(lines) = candidate.cursors.iter().map(Cursor::ahead).collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    let width = lines.first().map_or(0, |line| line.len());
    // Whether `amount` measures each line, once its first `lead` tokens are in scope too.
    let measures =
        |amount: Amount,
         lead: usize,
         measure: &dyn Fn(&Tokenized, std::ops::Range<usize>) -> usize| {
            candidate.cursors.iter().zip(&lines).all(|(at, line)| {
                let own = amount.field.checked_sub(at.fields.len()).map(|place| line.start + place);
                let field = own.unwrap_or_else(|| at.fields[amount.field]);
                line.len() >= lead
                    && amount.of(at.input, field) == Some(measure(at.input, line.clone()))
            })
        };
    let mut forms = vec![(Part::Tagged, 22), (Part::Free, 26)];
    if width <= MOST_FIELDS && lines.iter().all(|line| line.len() == width) {
        let cost = 4 * width.min(5) as u32;
        forms.push((Part::Fields(vec![None; width]), cost));
        for place in 0..width {
            // A number that is as long as another says is more likely chance, unless it is long.
            let is_word = |(at, line): (&Cursor<'_>, &std::ops::Range<usize>)| {
                at.input.number(line.start + place).is_none()
                    || at.input.word(line.start + place).len() > 3
            };
            let discount = if candidate.cursors.iter().zip(&lines).any(is_word) { 3 } else { 0 };
            let letters = |input: &Tokenized, line: std::ops::Range<usize>| {
                input.word(line.start + place).len()
            };
            for (length, extra) in
                amounts(candidate, place).filter(|(length, _)| measures(*length, place, &letters))
            {
                let lengths = (0..width).map(|field| (field == place).then_some(length)).collect();
                forms.push((Part::Fields(lengths), cost + 1 + extra / 2 - 2 * discount.min(2)));
            }
        }
    }
    for lead in 0..=3 {
        let fitting = amounts(candidate, lead)
            .filter(|(length, _)| measures(*length, lead, &|_, line| line.len() - lead));
        for (length, extra) in fitting {
            let list = Part::List { lead, length };
            // Arrays of one length mostly share their count.
            let cost =
                if candidate.parts.last() == Some(&list) { 1 } else { 4 + 5 * lead as u32 + extra };
            forms.push((list, cost));
        }
    }
    forms.into_iter().map(|(form, cost)| (vec![form], cost)).collect()
}

/// Every amount of the fields in scope and of `more` to come, with its cost. Most fields count one
/// thing, and are used in the order that they came.
fn amounts<'a>(
    candidate: &'a Candidate<'_>,
    more: usize,
) -> impl Iterator<Item = (Amount, u32)> + 'a {
    let in_scope = candidate.cursors.first().map_or(0, |at| at.fields.len()) + more;
    (in_scope.saturating_sub(MOST_IN_SCOPE)..in_scope).flat_map(move |field| {
        let reuse = 2 * u32::from(candidate.parts.iter().any(|part| part.is_counted_by(field)));
        AMOUNTS.map(|(offset, factor, cost)| (Amount { field, offset, factor }, cost + reuse))
    })
}

/// Whether all texts end in one line, which looks like no data.
fn has_sentinel(cursors: &[Cursor<'_>]) -> bool {
    let last_line = |input: &Tokenized| {
        let last = input.token_count().checked_sub(1)?;
        Some(Vec::from_iter(
            input
                .tokens_on(input.line_of(last))
                .take(MOST_FIELDS)
                .map(|token| input.word(token).to_vec()),
        ))
    };
    let Some(first) = cursors.first().and_then(|at| last_line(at.input)) else { return false };
    let is_marker = |word: &Vec<u8>| {
        [&b"0"[..], b"-1"].contains(&&word[..])
            || word.len() <= 5 && !word.iter().any(u8::is_ascii_digit)
    };
    first.iter().all(is_marker)
        && cursors.iter().all(|at| last_line(at.input).as_ref() == Some(&first))
}
