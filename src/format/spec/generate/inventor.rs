//! The supply that draws the values of one case at random.

use std::collections::VecDeque;

use bytes::Bytes;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::column::{Arrangement, make_distinct, put_in_order};
use super::dictionary::Dictionary;
use super::habit::{Habit, Known, Preference};
use super::manner::{Manner, Style};
use super::sizes::{Scale, Sizer};
use super::spelling::Spelling;
use super::{bulk, edges};
use crate::engine::Cancelled;
use crate::engine::seed::{Rng, pick_weighted};
use crate::format::spec::build::{List, Supply};
use crate::format::spec::constraint::{Constraint, Rule};
use crate::format::spec::domain::Order;
use crate::format::spec::interval::Interval;
use crate::format::spec::partial::{LONG, Partial};
use crate::format::spec::ratio::Ratio;
use crate::format::spec::rules::Rules;
use crate::format::spec::shape::{Extent, Kind};
use crate::format::spec::term::{Binary, ScopeId, Term, Value, VariableId};
use crate::format::spec::tree::{Span, Stored};

/// A value is first drawn by its habit a few times. Then its neighbours are tried, which finds an even
/// or a prime one, and at last any values, or for a size ever smaller ones.
const BY_HABIT: usize = 3;
const BY_NEIGHBOURS: usize = BY_HABIT + 24;
const PROPOSALS: usize = BY_NEIGHBOURS + 16;

/// What stands in for a bound or an alphabet that the spec leaves open.
const GUESSED_WIDTH: i128 = 20;
const GUESSED_ALPHABET: &[u8] = b"abc";
/// Distinct values are planned if their range is at most this many times their number.
const CROWDED: i128 = 4;
/// Of a word or a plan.
const LONGEST: usize = 1 << 24;
/// Later values are not remembered for others to be near.
const MOST_REMEMBERED: usize = 4096;

pub(super) struct Inventor<'a> {
    rules: &'a Rules,
    dictionary: &'a Dictionary,
    rng: &'a mut Rng,
    pub sizer: Sizer,
    style: Option<Style>,
    /// Whether long lists are filled [whole](bulk), where they can be.
    pub fills_whole: bool,
    /// These three are by variable. The last has the values for the rest of a list that was planned.
    manners: Vec<Manner>,
    quoted: Vec<Vec<&'a [u8]>>,
    planned: Vec<VecDeque<i64>>,
    /// The numbers and the strings of the case so far.
    numbers: Vec<i128>,
    words: Vec<Bytes>,
    /// Whether each list has the values of the one before it in another order, or else distinct ones.
    rearranges: bool,
    /// The last number that was drawn by habit, whose neighbours come next.
    drawn: i128,
    /// Whether the row in hand has failed so often that habits are set aside.
    is_stuck: bool,
    pub cancelled: Cancelled<'a>,
}

impl<'a> Inventor<'a> {
    /// With no `style`, each variable gets a manner at random. Those do not depend on the size.
    pub fn new(
        rules: &'a Rules,
        dictionary: &'a Dictionary,
        scale: Scale,
        style: Option<Style>,
        rng: &'a mut Rng,
    ) -> Self {
        let (variables, is_short) = (0..rules.domains.len(), matches!(scale, Scale::Small(_)));
        let options =
            variables.clone().map(|variable| match rules.domains[variable].choices.len() {
                0 => alphabet(rules, variable).len(),
                choices => choices,
            });
        let mut manners = match style {
            Some(style) => options.map(|options| style.manner(options)).collect(),
            None => Manner::for_each(options, is_short, rng),
        };
        if style.map_or_else(|| rng.random_ratio(1, if is_short { 12 } else { 4 }), |it| it.is_wide)
        {
            for [left, right] in rules.constraints.iter().filter_map(|it| range_in(rules, it)) {
                manners[left].keep_to_an_end(false);
                manners[right].keep_to_an_end(true);
            }
        }
        let quoted = variables.clone().map(|variable| {
            let words =
                dictionary.words.iter().filter(|_| rules.shape.variables[variable].is_text());
            let fits = |word: &&[u8]| word.iter().all(|it| alphabet(rules, variable).contains(it));
            words.map(Vec::as_slice).filter(fits).collect()
        });
        Inventor {
            rules,
            dictionary,
            sizer: Sizer::new(rules, scale, rng),
            rearranges: style.is_none() && rng.random_ratio(1, 10),
            rng,
            style,
            fills_whole: true,
            manners,
            quoted: quoted.collect(),
            planned: variables.map(|_| VecDeque::new()).collect(),
            numbers: Vec::new(),
            words: Vec::new(),
            drawn: 0,
            is_stuck: false,
            cancelled: &|| false,
        }
    }

    fn number(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> i128 {
        let is_a_size = self.rules.domains[variable].is_a_size || self.sizer.chooses(variable);
        let planned = if nth == 0 { self.planned[variable].pop_front() } else { None };
        let habit = match nth {
            0..BY_HABIT if !self.is_stuck => self.manners[variable].habit,
            BY_HABIT..BY_NEIGHBOURS => {
                let step = (nth - BY_HABIT) as i128 / 2 + 1;
                return (self.drawn + if nth.is_multiple_of(2) { -step } else { step })
                    .clamp(allowed.low, allowed.high);
            }
            _ => Habit::UNIFORM,
        };
        let known = Known { earlier: &self.numbers, constants: &self.dictionary.numbers };
        self.drawn = match planned.map(i128::from).filter(|&planned| allowed.contains(planned)) {
            Some(planned) => planned,
            None if is_a_size && nth >= BY_NEIGHBOURS && self.drawn > LONG as i128 => {
                (self.drawn * 3 / 5).clamp(allowed.low, allowed.high)
            }
            None if is_a_size => self.sizer.size(variable, allowed, self.rng),
            None => habit.draw(allowed, known, self.rng),
        };
        self.drawn
    }

    fn word(&mut self, variable: VariableId, lengths: Interval, nth: usize) -> Option<Value> {
        let alphabet = alphabet(self.rules, variable);
        let len = self.sizer.size(variable, lengths, self.rng);
        let len = usize::try_from(len).ok().filter(|&len| len <= LONGEST)?;
        if nth >= BY_HABIT {
            self.manners[variable].preference = Preference::among(alphabet.len(), self.rng);
        }
        let Manner { preference, spelling, .. } = &self.manners[variable];
        let letter = |rng: &mut Rng| alphabet[preference.pick(rng)];
        let spelling = if len > 1 && nth < BY_HABIT { *spelling } else { Spelling::Random };
        let mut word = spelling.spell(len, &self.words, &self.quoted[variable], letter, self.rng);
        if matches!(spelling, Spelling::LikeAnother) {
            let strangers = word.iter_mut().filter(|own| !alphabet.contains(own));
            strangers.for_each(|own| *own = letter(self.rng));
        }
        Some(Value::Text(word.into()))
    }

    /// Whether a list of integers is better planned whole. One at a time, sorted or crowded values get
    /// stuck, and no shape comes by chance.
    fn wants_a_plan(&mut self, variable: VariableId, len: usize) -> bool {
        let domain = &self.rules.domains[variable];
        let has_a_shape = self.style.is_some_and(|style| style.is_distinct)
            || self.manners[variable].arrangement != Arrangement::AsDrawn && len > 2;
        let is_free = !domain.is_a_size && domain.choices.is_empty();
        self.rules.shape.variables[variable].kind == Kind::Integer
            && (domain.order.is_some()
                || domain.is_distinct
                || is_free && (has_a_shape || self.rearranges))
    }

    /// All the values of `variable` in one list. Nothing if there cannot be as many.
    fn plan(&mut self, variable: VariableId, allowed: Interval, len: usize) -> Option<Vec<i64>> {
        let domain = &self.rules.domains[variable];
        let Manner { mut habit, mut arrangement, .. } = self.manners[variable];
        let mut allowed = allowed.intersection(Interval::new(i64::MIN.into(), i64::MAX.into()));
        if len >= LONG && starts_a_key(self.rules, variable) {
            (habit, arrangement) = (Habit::UNIFORM, Arrangement::AsDrawn);
            let ranges = self.rules.constraints.iter().filter_map(|it| range_in(self.rules, it));
            if ranges.into_iter().any(|[left, _]| left == variable) {
                allowed.high = allowed.low.midpoint(allowed.high);
            }
        }
        let has_room = allowed.high - allowed.low + 1 >= len as i128;
        let is_strict = domain.is_distinct
            || domain.order.is_some_and(|order| order.is_strict)
            || has_room && self.style.is_some_and(|style| style.is_distinct);
        let room =
            Interval::new(allowed.low, allowed.high - if is_strict { len as i128 - 1 } else { 0 });
        (!room.is_empty()).then_some(())?;
        let known = Known { earlier: &self.numbers, constants: &self.dictionary.numbers };
        let mut values = habit.draw_many(len, room, known, self.rng);
        if let Some(order) = domain.order {
            put_in_order(&mut values, Order { is_strict, ..order });
            return Some(values);
        } else if self.rearranges && !is_strict {
            let start = self.numbers.len().checked_sub(len).filter(|&start| start > 0);
            for (place, value) in values.iter_mut().enumerate() {
                let other =
                    start.map_or(allowed.low + place as i128, |start| self.numbers[start + place]);
                *value = other.clamp(allowed.low, allowed.high) as i64;
            }
            values.shuffle(self.rng);
            return Some(values);
        } else if is_strict {
            make_distinct(&mut values, self.rng);
        }
        arrangement.apply(&mut values, is_strict, self.rng);
        Some(values)
    }

    fn plan_the_graphs(&mut self, list: ScopeId, span: Span, so_far: &Partial<'_>) -> Option<()> {
        for constraint in &self.rules.constraints {
            let Rule::Graph(graph) = &constraint.rule else { continue };
            if graph.edges != list {
                continue;
            }
            let [first, last] =
                graph.vertices.each_ref().map(|end| so_far.evaluator().integer(end).ok());
            let (first, last) = (i64::try_from(first?).ok()?, i64::try_from(last?).ok()?);
            let vertices = u64::try_from(last.checked_sub(first)? + 1).ok()?;
            let shape = self.style.and_then(|style| style.tree);
            let edges = edges::random(graph, vertices, span.len, shape, self.rng)?;
            for (side, variable) in graph.ends.into_iter().enumerate() {
                self.planned[variable] =
                    edges.iter().map(|edge| edge[side] as i64 + first).collect();
            }
        }
        Some(())
    }

    fn fill_whole(
        &mut self,
        columns: &[bulk::Column<'_>],
        (list, span): (ScopeId, Span),
        so_far: &mut Partial<'_>,
    ) -> Option<()> {
        // Backwards, so that `L_i < R_i <= N` leaves `R_i` room.
        let mut ranges = self.rules.ranges.clone();
        for &bulk::Column { variable, .. } in columns.iter().rev() {
            ranges[variable] = so_far.allowed_in_any_row(variable, list, &ranges);
        }
        for column in columns {
            let (variable, own) = (column.variable, &self.rules.shape.variables[column.variable]);
            let allowed = Some(bounded(ranges[variable])).filter(|allowed| !allowed.is_empty())?;
            let len = so_far.tree.rows_in(own.scope) - so_far.tree.len_of(variable);
            let choices = Vec::from_iter(
                self.rules.domains[variable].choices.iter().cloned().map(Stored::from),
            );
            if !choices.is_empty() {
                let Manner { preference, arrangement, .. } = &self.manners[variable];
                let mut places = Vec::from_iter((0..len).map(|_| preference.pick(self.rng) as i64));
                arrangement.apply(&mut places, false, self.rng);
                so_far
                    .tree
                    .extend(variable, places.into_iter().map(|it| choices[it as usize].clone()));
                open_the_kinds(variable, span, so_far);
            } else if own.kind == Kind::Integer {
                if self.planned[variable].len() < len {
                    let total = distinct_values(variable, so_far).unwrap_or(0).max(len);
                    self.planned[variable] = self.plan(variable, allowed, total)?.into();
                }
                let values = Vec::from_iter(self.planned[variable].drain(..len));
                let room = MOST_REMEMBERED.saturating_sub(self.numbers.len());
                self.numbers.extend(values.iter().take(room).map(|&value| i128::from(value)));
                column.fill(values, allowed, span, so_far, self.rng)?;
            } else {
                for _ in 0..len {
                    let value = self.propose(variable, allowed, 0)?;
                    self.note(&value);
                    so_far.tree.push(variable, value);
                }
            }
        }
        Some(())
    }
}

impl Supply for Inventor<'_> {
    const TRIES_FOR_A_ROW: usize = 6;
    const SHARES_SUMS: bool = true;

    fn propose(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> Option<Value> {
        (nth < PROPOSALS && !(self.cancelled)()).then_some(())?;
        let (choices, allowed) = (&self.rules.domains[variable].choices, bounded(allowed));
        if !choices.is_empty() {
            if nth == 0 {
                self.drawn = self.manners[variable].preference.pick(self.rng) as i128;
            }
            return (nth < choices.len())
                .then(|| choices[(self.drawn as usize + nth) % choices.len()].clone());
        }
        match self.rules.shape.variables[variable].kind {
            Kind::Integer => Some(Value::integer(self.number(variable, allowed, nth))),
            Kind::Text(_) => self.word(variable, allowed, nth),
            Kind::Decimal { places, .. } => {
                // Most decimals are round, or they would never tie.
                let places = pick_weighted(&[(1, 0), (1, places.min(1)), (2, places)], self.rng);
                let scale = 10_i128.pow(places);
                let units = self.number(variable, allowed.times(Interval::point(scale)), nth);
                Ratio::new(units, scale).map(Value::Number)
            }
        }
    }

    fn rows_before_a_sentinel(&mut self, _: ScopeId) -> usize {
        self.sizer.rows_before_a_sentinel(self.rng)
    }

    fn prepare(&mut self, list: ScopeId, span: Span, so_far: &mut Partial<'_>) -> Option<List> {
        let rules = self.rules;
        let own = || (0..rules.domains.len()).filter(|&it| rules.shape.variables[it].scope == list);
        // Values that are distinct across several lists are planned for them all.
        let total = |variable| distinct_values(variable, so_far).unwrap_or(0).max(span.len);
        let totals = Vec::from_iter(own().map(|variable| (variable, total(variable))));
        for &(variable, _) in totals.iter().filter(|(_, total)| *total == span.len) {
            self.planned[variable].clear();
        }
        self.plan_the_graphs(list, span, so_far)?;
        if span.len >= LONG
            && self.fills_whole
            && let Some(columns) = bulk::columns(rules, list)
        {
            return self.fill_whole(&columns, (list, span), so_far).map(|()| List::Filled);
        }
        for (variable, len) in totals {
            if len > 1 && self.planned[variable].is_empty() && self.wants_a_plan(variable, len) {
                let allowed = bounded(so_far.allowed_in_any_row(variable, list, &rules.ranges));
                // With room to spare, distinct values may as well follow their habit.
                let is_roomy = allowed.high - allowed.low >= len as i128 * CROWDED
                    && rules.domains[variable].order.is_none()
                    && self.manners[variable].arrangement == Arrangement::AsDrawn;
                if !(is_roomy && rules.domains[variable].is_distinct && self.rng.random_ratio(3, 4))
                {
                    self.planned[variable] =
                        self.plan(variable, allowed, len).unwrap_or_default().into();
                }
            }
        }
        Some(List::Empty)
    }

    fn begin_a_row(&mut self, failures: usize) {
        self.is_stuck = failures >= Self::TRIES_FOR_A_ROW / 2;
    }

    fn note(&mut self, kept: &Value) {
        match kept {
            _ if self.numbers.len() + self.words.len() >= MOST_REMEMBERED => {}
            Value::Number(number) => self.numbers.push(number.floor()),
            Value::Text(word) => self.words.push(word.clone()),
        }
    }
}

/// Gives each row of `span` the kind that its value of `tag` says, if that variable tells kinds apart.
fn open_the_kinds(tag: VariableId, span: Span, so_far: &mut Partial<'_>) {
    for (kind, scope) in so_far.rules.shape.scopes.iter().enumerate() {
        let Extent::Kind { tag: own, value } = &scope.extent else { continue };
        let (value, tree) = (Stored::from(value.clone()), &mut so_far.tree);
        for row in span.rows().filter(|_| *own == tag) {
            tree.open(kind, 0, usize::from(tree.stored(tag)[row] == value));
        }
    }
}

/// How many values of `variable` must be distinct, if each list is as long as the one in hand.
fn distinct_values(variable: VariableId, so_far: &Partial<'_>) -> Option<usize> {
    let (rules, len) =
        (so_far.rules, |list: ScopeId| so_far.tree.spans[list].last().map_or(1, |it| it.len));
    rules.domains[variable].watches.iter().find_map(|watch| {
        match &rules.constraints[watch.constraint].rule {
            Rule::Distinct { among, key } if key.len() == 1 => Some(
                among
                    .iter()
                    .map(|list| len(list.index.scope))
                    .fold(1, usize::saturating_mul)
                    .min(LONGEST),
            ),
            _ => None,
        }
    })
}

/// The two variables of a constraint such as `L_i <= R_i`.
fn range_in(rules: &Rules, constraint: &Constraint) -> Option<[VariableId; 2]> {
    let (Binary::Less | Binary::AtMost, Term::Cell(left), Term::Cell(right)) =
        constraint.plain_test()?.as_binary()?
    else {
        return None;
    };
    let ends = [left.variable, right.variable];
    let [left, right] = ends.map(|end| rules.shape.variables[end].scope);
    let are_values = ends.iter().all(|&end| !rules.domains[end].is_a_size);
    (left == right && ends[0] != ends[1] && are_values).then_some(ends)
}

/// Whether it is any but the last part of a key that must be distinct. Equal values would crowd that one.
fn starts_a_key(rules: &Rules, variable: VariableId) -> bool {
    rules.domains[variable].watches.iter().any(|watch| {
        matches!(&rules.constraints[watch.constraint].rule, Rule::Distinct { key, .. }
            if key.iter().flat_map(Term::cells).any(|cell| cell.variable > variable))
    })
}

pub(super) fn alphabet(rules: &Rules, variable: VariableId) -> &[u8] {
    match &rules.shape.variables[variable].kind {
        Kind::Text(Some(alphabet)) if !alphabet.is_empty() => alphabet,
        _ => GUESSED_ALPHABET,
    }
}

/// Guesses the ends that an interval lacks.
pub(super) fn bounded(allowed: Interval) -> Interval {
    let low = if allowed.has_a_low_end() { allowed.low } else { allowed.high.min(1) };
    Interval::new(low, if allowed.has_a_high_end() { allowed.high } else { low + GUESSED_WIDTH })
}
