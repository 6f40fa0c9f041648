//! Lists the legal inputs of a spec, the tiniest first.
//!
//! Each value is a choice among what the constraints leave for it, counted from the simplest: a size from
//! its least, a number from zero outwards, a letter from the first. Inputs come in the order of the sum
//! of their choices.

use std::collections::VecDeque;
use std::sync::Arc;

use super::inventor::{alphabet, bounded};
use super::request::Drawn;
use crate::format::spec::build::{Effort, Supply, finished, grow};
use crate::format::spec::interval::Interval;
use crate::format::spec::ratio::Ratio;
use crate::format::spec::rules::Rules;
use crate::format::spec::shape::Kind;
use crate::format::spec::term::{ScopeId, Value, VariableId};

const EFFORT: Effort = Effort { most_rows: 400, fuel: 20_000 };
/// Later choices are always the simplest.
const MOST_CHOICES: usize = 100;
/// The list ends after this many illegal inputs in a row.
const MOST_MISSES: usize = 2000;

pub(crate) struct Tiniest {
    rules: Arc<Rules>,
    /// Each has the choices up to the last that is not 0.
    waiting: VecDeque<Vec<u32>>,
    has_left_any_out: bool,
}

/// The supply that follows one list of choices.
struct Script<'a> {
    rules: &'a Rules,
    choices: &'a [u32],
    /// For each choice so far, whether it could have been higher.
    could_go_on: Vec<bool>,
}

impl Tiniest {
    pub(in crate::format::spec) fn new(rules: Arc<Rules>) -> Tiniest {
        Tiniest { rules, waiting: [Vec::new()].into(), has_left_any_out: false }
    }

    /// Whether it has given every legal input.
    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty() && !self.has_left_any_out
    }
}

impl Iterator for Tiniest {
    type Item = Drawn;

    fn next(&mut self) -> Option<Drawn> {
        for _ in 0..MOST_MISSES {
            let choices = self.waiting.pop_front()?;
            let mut script =
                Script { rules: &self.rules, choices: &choices, could_go_on: Vec::new() };
            let tree = grow(&self.rules, &mut script, EFFORT);
            let is_too_large = tree.as_ref().is_err_and(|stuck| stuck.0.is_none());
            self.has_left_any_out |= is_too_large || script.could_go_on.len() > MOST_CHOICES;
            // Only the last choice and later ones are raised, so each list is reached in one way.
            let places =
                choices.len().saturating_sub(1)..script.could_go_on.len().min(MOST_CHOICES);
            for place in places.filter(|&place| script.could_go_on[place] && !is_too_large) {
                let mut next = choices.clone();
                next.resize(place + 1, 0);
                next[place] += 1;
                self.waiting.push_back(next);
            }
            if let Ok((text, profile)) = tree.and_then(|tree| finished(&self.rules, &tree)) {
                return Some(Drawn { text, profile, items: 0 });
            }
        }
        (self.has_left_any_out, self.waiting) = (true, VecDeque::new());
        None
    }
}

impl Script<'_> {
    /// One of `count` options.
    fn choose(&mut self, count: i128) -> i128 {
        let choice = self.choices.get(self.could_go_on.len()).map_or(0, |&choice| choice.into());
        self.could_go_on.push(choice + 1 < count);
        choice
    }

    /// 0, 1, -1, 2, -2 and so on, as far as those are allowed.
    fn number(&mut self, Interval { low, high }: Interval) -> i128 {
        let (choice, centre) = (self.choose(high - low + 1), 0.clamp(low, high));
        let both_ways = (centre - low).min(high - centre);
        match choice {
            _ if choice > 2 * both_ways && high - centre > both_ways => centre + choice - both_ways,
            _ if choice > 2 * both_ways => centre - choice + both_ways,
            _ if choice % 2 == 1 => centre + (choice + 1) / 2,
            _ => centre - choice / 2,
        }
    }
}

impl Supply for Script<'_> {
    const TRIES_FOR_A_ROW: usize = 1;

    fn propose(&mut self, variable: VariableId, allowed: Interval, nth: usize) -> Option<Value> {
        (nth == 0).then_some(())?;
        let (rules, allowed) = (self.rules, bounded(allowed));
        let choices = &rules.domains[variable].choices;
        if !choices.is_empty() {
            return Some(choices[self.choose(choices.len() as i128) as usize].clone());
        }
        match rules.shape.variables[variable].kind {
            Kind::Integer => Some(Value::integer(self.number(allowed))),
            Kind::Decimal { places, .. } => {
                let scale = 10_i128.pow(places);
                Ratio::new(self.number(allowed.times(Interval::point(scale))), scale)
                    .map(Value::Number)
            }
            Kind::Text(_) => {
                let (len, alphabet) = (self.number(allowed), alphabet(rules, variable));
                (len <= EFFORT.fuel as i128).then_some(())?;
                let letter = |_| alphabet[self.choose(alphabet.len() as i128) as usize];
                Some(Value::Text((0..len).map(letter).collect()))
            }
        }
    }

    fn rows_before_a_sentinel(&mut self, _: ScopeId) -> usize {
        1 + self.choose(i128::MAX) as usize
    }
}
