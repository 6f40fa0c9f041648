//! Draws a random legal input.

use std::collections::VecDeque;

use bytes::Bytes;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::build::{Effort, Partial, Stuck, Supply, build};
use super::constraint::Rule;
use super::domain::Order;
use super::edges;
use super::habit::{Habit, Preference, Spelling};
use super::interval::Interval;
use super::ratio::Ratio;
use super::rules::Rules;
use super::shape::Kind;
use super::term::{ScopeId, Value, VariableId};
use super::tree::Span;
use crate::engine::seed::{Rng, pick_weighted};

/// Habits and sizes are drawn anew for each attempt. The later ones are smaller.
const ATTEMPTS: usize = 40;
const ATTEMPTS_AT_ONE_SCALE: usize = 4;
const SMALLEST_SCALE: usize = 4;
const USUAL_EFFORT: Effort = Effort { most_rows: 5000, fuel: 400_000 };
/// For a spec whose smallest input is large.
const GREATEST_EFFORT: Effort = Effort { most_rows: 1_000_000, fuel: 5_000_000 };

/// A value is first drawn by its habit a few times. Then its neighbours are tried, which finds an even
/// or a prime one, and at last any values.
const BY_HABIT: usize = 3;
const BY_NEIGHBOURS: usize = BY_HABIT + 24;
const PROPOSALS: usize = BY_NEIGHBOURS + 16;

/// What stands in for a bound or an alphabet that the spec leaves open.
const GUESSED_WIDTH: i128 = 20;
const GUESSED_ALPHABET: &[u8] = b"abc";
/// Distinct values are dealt from a shuffled range if that is at most this many times their number.
const CROWDED: i128 = 4;

/// Each size is at most `scale` above its least. An error has the line that most recently stood in the
/// way, unless only the size did.
pub(super) fn generate(rules: &Rules, mut scale: usize, rng: &mut Rng) -> Result<Bytes, Stuck> {
    let (mut blamed, mut effort) = (None, USUAL_EFFORT);
    for attempt in 1..=ATTEMPTS {
        match build(rules, &mut Inventor::new(rules, scale, rng), effort) {
            Ok(text) => return Ok(text),
            Err(Stuck(None)) if scale > 0 => scale /= 4,
            Err(Stuck(None)) if effort.fuel < GREATEST_EFFORT.fuel => effort = GREATEST_EFFORT,
            Err(Stuck(None)) => break,
            Err(Stuck(line)) => {
                blamed = line;
                if attempt % ATTEMPTS_AT_ONE_SCALE == 0 {
                    (scale, effort) = ((scale / 2).max(SMALLEST_SCALE), USUAL_EFFORT);
                }
            }
        }
    }
    Err(Stuck(blamed))
}

/// The supply of one attempt.
struct Inventor<'a> {
    rules: &'a Rules,
    scale: usize,
    rng: &'a mut Rng,
    manners: Vec<Manner>,
    /// The numbers and the strings of the case so far.
    numbers: Vec<i128>,
    words: Vec<Bytes>,
    /// Whether each list has the values of the one before it in another order, or else distinct ones.
    rearranges: bool,
    /// The last number that was drawn by habit, whose neighbours come next.
    drawn: i128,
}

/// All that one variable keeps to.
struct Manner {
    habit: Habit,
    preference: Preference,
    spelling: Spelling,
    /// The values for the rest of a list that had to be planned as a whole.
    planned: VecDeque<i128>,
}

impl<'a> Inventor<'a> {
    fn new(rules: &'a Rules, scale: usize, rng: &'a mut Rng) -> Self {
        // Ties between variables need them all to be alike, so half of the cases have one habit for all.
        let shared = rng.random::<bool>().then(|| Habit::any(rng));
        let manner = |variable: VariableId| {
            let options = rules.domains[variable].choices.len();
            let options = if options > 0 { options } else { alphabet(rules, variable).len() };
            Manner {
                habit: shared.unwrap_or_else(|| Habit::any(rng)),
                preference: Preference::among(options, rng),
                spelling: Spelling::any(rng),
                planned: VecDeque::new(),
            }
        };
        let manners = (0..rules.domains.len()).map(manner).collect();
        let rearranges = rng.random_ratio(1, 10);
        Inventor {
            rules,
            scale,
            rng,
            rearranges,
            manners,
            numbers: Vec::new(),
            words: Vec::new(),
            drawn: 0,
        }
    }

    /// A size near the least that is allowed. The largest at this scale is the likeliest.
    fn size(&mut self, allowed: Interval) -> i128 {
        let most = allowed.high.min(allowed.low + self.scale as i128);
        if self.rng.random_ratio(1, 4) { most } else { self.rng.random_range(allowed.low..=most) }
    }

    fn number(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> i128 {
        let planned = if nth == 0 { self.manners[variable].planned.pop_front() } else { None };
        let habit = match nth {
            0..BY_HABIT => self.manners[variable].habit,
            BY_HABIT..BY_NEIGHBOURS => {
                let step = (nth - BY_HABIT) as i128 / 2 + 1;
                return (self.drawn + if nth.is_multiple_of(2) { -step } else { step })
                    .clamp(allowed.low, allowed.high);
            }
            _ => Habit::UNIFORM,
        };
        self.drawn = match planned.filter(|&planned| allowed.contains(planned)) {
            Some(planned) => planned,
            None if self.rules.domains[variable].is_a_size => self.size(allowed),
            None => habit.draw(allowed, &self.numbers, self.rng),
        };
        self.drawn
    }

    fn word(&mut self, variable: VariableId, lengths: Interval, nth: usize) -> Option<Value> {
        let alphabet = alphabet(self.rules, variable);
        let len = usize::try_from(self.size(lengths))
            .ok()
            .filter(|&len| len <= GREATEST_EFFORT.most_rows)?;
        if nth >= BY_HABIT {
            self.manners[variable].preference = Preference::among(alphabet.len(), self.rng);
        }
        let Manner { preference, spelling, .. } = &self.manners[variable];
        let letter = |rng: &mut Rng| alphabet[preference.pick(rng)];
        let is_long = len > 1 && nth < BY_HABIT;
        let mut word = if is_long { *spelling } else { Spelling::Random }.spell(
            len,
            &self.words,
            &letter,
            self.rng,
        );
        word.iter_mut()
            .filter(|own| !alphabet.contains(own))
            .for_each(|own| *own = letter(self.rng));
        Some(Value::Text(word.into()))
    }

    /// Plans a sorted list, or distinct values that have little room. One at a time, those get stuck.
    /// Nor would two lists have the same values by chance.
    fn plan_a_column(&mut self, variable: VariableId, allowed: Interval, len: usize) -> Option<()> {
        let (domain, count) = (&self.rules.domains[variable], len as i128);
        let mut values = Vec::new();
        if let Some(Order { is_rising, is_strict }) = domain.order {
            // Strictly rising values are sorted ones, each raised by its place.
            let step = i128::from(is_strict);
            let room = Some(Interval::new(allowed.low, allowed.high - step * (count - 1)))
                .filter(|room| !room.is_empty())?;
            values.extend(
                (0..len).map(|_| self.manners[variable].habit.draw(room, &self.numbers, self.rng)),
            );
            values.sort_unstable();
            values.iter_mut().zip(0..).for_each(|(value, place)| *value += step * place);
            if !is_rising {
                values.reverse();
            }
        } else if self.rearranges && self.numbers.len() > len {
            values.extend(&self.numbers[self.numbers.len() - len..]);
            values.shuffle(self.rng);
        } else if self.rearranges && !domain.is_distinct {
            values.extend((allowed.low..=allowed.high).take(len));
            values.shuffle(self.rng);
        } else if domain.is_distinct
            && (allowed.high - allowed.low < count * CROWDED || self.rng.random_ratio(1, 4))
        {
            values.extend((allowed.low..=allowed.high).take(len * CROWDED as usize));
            values.shuffle(self.rng);
            (values.len() >= len).then(|| values.truncate(len))?;
            arrange(&mut values, self.rng);
        }
        self.manners[variable].planned = values.into();
        Some(())
    }
}

/// Leaves most lists shuffled. The others become sorted, reversed, or sorted but for one swap.
fn arrange(values: &mut [i128], rng: &mut Rng) {
    let (len, arrangement) = (values.len(), rng.random_range(0..10));
    if arrangement < 3 {
        values.sort_unstable();
    }
    match arrangement {
        0 => values.reverse(),
        1 => values.swap(rng.random_range(0..len), rng.random_range(0..len)),
        _ => {}
    }
}

impl Supply for Inventor<'_> {
    const TRIES_FOR_A_ROW: usize = 6;

    fn propose(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> Option<Value> {
        (nth < PROPOSALS).then_some(())?;
        let (choices, allowed) = (&self.rules.domains[variable].choices, bounded(allowed));
        if !choices.is_empty() {
            let preferred = self.manners[variable].preference.pick(self.rng);
            return (nth < choices.len())
                .then(|| choices[(preferred + nth) % choices.len()].clone());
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
        self.rng.random_range(1..=self.scale.max(1))
    }

    fn prepare(&mut self, scope: ScopeId, span: Span, so_far: &Partial<'_>) -> Option<()> {
        let rules = self.rules;
        for (variable, own) in rules.shape.variables.iter().enumerate() {
            let domain = &rules.domains[variable];
            let needs_a_plan = domain.order.is_some()
                || domain.is_distinct
                || self.rearranges && !domain.is_a_size;
            if own.scope == scope && own.kind == Kind::Integer && needs_a_plan && span.len > 0 {
                self.plan_a_column(
                    variable,
                    bounded(so_far.allowed_in_any_row(variable)),
                    span.len,
                )?;
            }
        }
        for constraint in &rules.constraints {
            let Rule::Graph(graph) = &constraint.rule else { continue };
            if graph.edges == scope {
                let [first, last] =
                    graph.vertices.each_ref().map(|end| so_far.evaluator().integer(end).ok());
                let edges = edges::random(
                    graph,
                    u64::try_from(last? - first? + 1).ok()?,
                    span.len,
                    None,
                    self.rng,
                )?;
                for (side, variable) in graph.ends.into_iter().enumerate() {
                    self.manners[variable].planned = edges
                        .iter()
                        .map(|edge| Some(i128::from(edge[side]) + first?))
                        .collect::<Option<_>>()?;
                }
            }
        }
        Some(())
    }

    fn note(&mut self, kept: &Value) {
        match kept {
            Value::Number(number) => self.numbers.push(number.floor()),
            Value::Text(word) => self.words.push(word.clone()),
        }
    }
}

fn alphabet(rules: &Rules, variable: VariableId) -> &[u8] {
    match &rules.shape.variables[variable].kind {
        Kind::Text(Some(alphabet)) if !alphabet.is_empty() => alphabet,
        _ => GUESSED_ALPHABET,
    }
}

/// Guesses the ends that an interval lacks.
fn bounded(allowed: Interval) -> Interval {
    let low = if allowed.has_a_low_end() { allowed.low } else { allowed.high.min(1) };
    Interval::new(low, if allowed.has_a_high_end() { allowed.high } else { low + GUESSED_WIDTH })
}
