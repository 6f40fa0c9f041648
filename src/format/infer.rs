//! Finds the grammars that explain some texts best.
//!
//! It is a beam search. A candidate is a list of parts that fits the start of every text; its cost is
//! what the parts leave unexplained. Of the candidates that have come equally far, the cheapest go on.

use std::collections::BTreeMap;
use std::ops::Range;

use super::costs;
use super::grammar::{Amount, MOST_FIELDS, MOST_PARTS, Part, Times, any_lines};
use super::tokenized::Tokenized;
use super::walk::Cursor;

/// For each level of nesting, the most parts in a block and the most places to go on from.
type Nesting = &'static [(usize, usize)];

/// Plain grammars are looked for first. They are quickly found, and their cost then rules out most others.
const NESTINGS: [Nesting; 3] = [
    &[(MOST_PARTS, 48), (1, 1)],
    &[(MOST_PARTS, 48), (4, 6), (1, 1)],
    &[(MOST_PARTS, 48), (8, 16), (3, 4), (1, 1)],
];
/// How many candidates go on from one place, at each level.
const BEAM: [usize; 4] = [4, 4, 3, 3];
/// A grammar is worth trying if it costs at most this much more than the best.
const MARGIN: u32 = 4;
const MOST_GRAMMARS: usize = 3;
/// The lines that one nesting may walk, for each line of the texts and in any case. So time is linear.
const STEPS_PER_LINE: usize = 60;
const LEAST_STEPS: usize = 300_000;
/// Only the latest fields are tried as counts.
const MOST_IN_SCOPE: usize = 16;
/// The most fields before a list on its line.
const MOST_LEAD: usize = 3;
/// An integer with more digits than this may be a word.
const SHORT_NUMBER: usize = 3;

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
    whole.into_iter().take(MOST_GRAMMARS).map(|candidate| candidate.parts).collect()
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
            .map(|(amount, cost)| (Times::Counted(amount), costs::COUNTED_BLOCK + cost))
            .collect();
        if depth == 0 {
            all.push((Times::ToTheEnd, costs::TO_THE_END));
            all.extend(
                has_sentinel(&candidate.cursors)
                    .then_some((Times::UpToSentinel, costs::UP_TO_SENTINEL)),
            );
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
            let doubt = if candidate.cursors.iter().all(is_single) && depth == 0 {
                costs::SINGLE_ROUND
            } else {
                0
            };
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
    let lines = candidate.cursors.iter().map(|at| Some((at, at.ahead()?)));
    let Some(lines) = lines.collect::<Option<Vec<Line<'_>>>>() else { return Vec::new() };
    let mut forms = vec![(Part::Tagged, costs::TAGGED_LINE), (Part::Free, costs::FREE_LINE)];
    forms.extend(as_fields(candidate, &lines));
    forms.extend((0..=MOST_LEAD).flat_map(|lead| as_list(candidate, &lines, lead)));
    forms.into_iter().map(|(form, cost)| (vec![form], cost)).collect()
}

/// The next line of one text: the cursor before it, and its tokens.
type Line<'a> = (&'a Cursor<'a>, Range<usize>);

/// The value of `amount`, whose field may be on the line itself.
fn value_on((at, tokens): &Line<'_>, amount: Amount) -> Option<usize> {
    let own = amount.field.checked_sub(at.fields.len()).map(|place| tokens.start + place);
    amount.of(at.input, own.unwrap_or_else(|| at.fields[amount.field]))
}

/// As plain fields, and with each field in turn as a word whose letters are counted.
fn as_fields(candidate: &Candidate<'_>, lines: &[Line<'_>]) -> Vec<(Part, u32)> {
    let width = lines.first().map_or(0, |(_, tokens)| tokens.len());
    if width > MOST_FIELDS || lines.iter().any(|(_, tokens)| tokens.len() != width) {
        return Vec::new();
    }
    let mut forms = vec![(Part::Fields(vec![None; width]), costs::fields(width))];
    for place in 0..width {
        let letters = |(at, tokens): &Line<'_>| at.input.word(tokens.start + place).len();
        let is_a_number = |(at, tokens): &Line<'_>| at.input.number(tokens.start + place).is_some();
        let is_a_word = lines.iter().any(|line| !is_a_number(line) || letters(line) > SHORT_NUMBER);
        for (length, cost) in amounts(candidate, place) {
            if lines.iter().all(|line| value_on(line, length) == Some(letters(line))) {
                let lengths = (0..width).map(|field| (field == place).then_some(length)).collect();
                forms.push((Part::Fields(lengths), costs::counted_word(width, cost, is_a_word)));
            }
        }
    }
    forms
}

fn as_list(candidate: &Candidate<'_>, lines: &[Line<'_>], lead: usize) -> Vec<(Part, u32)> {
    let counts_the_items = |length: Amount, line: &Line<'_>| {
        line.1.len().checked_sub(lead).is_some_and(|items| value_on(line, length) == Some(items))
    };
    let fitting = amounts(candidate, lead)
        .filter(|(length, _)| lines.iter().all(|line| counts_the_items(*length, line)));
    let form = |(length, cost)| {
        let list = Part::List { lead, length };
        let is_parallel = candidate.parts.last() == Some(&list);
        (list, if is_parallel { costs::PARALLEL_LIST } else { costs::list(lead, cost) })
    };
    fitting.map(form).collect()
}

/// Every amount of the fields in scope and of `more` to come, with its cost.
fn amounts<'a>(
    candidate: &'a Candidate<'_>,
    more: usize,
) -> impl Iterator<Item = (Amount, u32)> + 'a {
    let in_scope = candidate.cursors.first().map_or(0, |at| at.fields.len()) + more;
    (in_scope.saturating_sub(MOST_IN_SCOPE)..in_scope).flat_map(move |field| {
        let is_used = candidate.parts.iter().any(|part| part.is_counted_by(field));
        let reuse = if is_used { costs::SECOND_USE } else { 0 };
        costs::AMOUNTS
            .map(|(offset, factor, cost)| (Amount { field, offset, factor }, cost + reuse))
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
