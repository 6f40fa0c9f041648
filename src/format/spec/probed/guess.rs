//! What is believed of a validator so far, and the spec that says it.

use std::rc::Rc;

use bytes::Bytes;

use crate::format::spec::columns::kind_of;
use crate::format::spec::generate::sizes_of;
use crate::format::spec::interval::Interval;
use crate::format::spec::shape::Kind;
use crate::format::spec::stated::Spec;
use crate::format::spec::term::{Value, VariableId};

/// Each pair of variables may be related, so more would take too many questions.
const MOST_VARIABLES: usize = 24;

#[derive(Clone)]
pub(super) struct Guess {
    /// The format, with its strings and decimals declared but no alphabet.
    pub format: Rc<Spec>,
    /// By their place in the format.
    pub variables: Vec<Belief>,
    pub relations: Vec<Relation>,
}

/// What is believed of one variable.
#[derive(Clone)]
pub(super) struct Belief {
    /// Such as `A_i`.
    pub name: String,
    pub role: Role,
    /// Of its values, or for a string its length. An end that a relation sets is left open.
    pub range: Interval,
    /// The high end of its range in the examples.
    pub most_seen: i128,
    /// The letters of a string, in any order and number.
    pub letters: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Integer,
    /// An integer that says how long a list or a string is.
    Count,
    /// A string of any length.
    FreeString,
    /// One whose length is a count.
    CountedString,
    Decimal,
    /// It tells the kinds of a query apart.
    Tag,
}

/// Something that has held in every legal input so far.
#[derive(Clone)]
pub(super) struct Relation {
    /// The lines that state it. Those of a graph end in a colon, and its property comes after that.
    pub lines: String,
    pub meaning: Meaning,
    /// The format, with only this relation.
    pub test: Rc<Spec>,
}

/// What a relation says of the ranges of its variables.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// The first is at most the second. An index or a negated value is no variable.
    Order([Option<VariableId>; 2]),
    Graph {
        property: &'static str,
        ends: [VariableId; 2],
        vertices: VariableId,
    },
    Other,
}

impl Relation {
    pub fn property(&self) -> Option<&'static str> {
        match self.meaning {
            Meaning::Graph { property, .. } => Some(property),
            _ => None,
        }
    }

    pub fn is(&self, other: &Relation) -> bool {
        Rc::ptr_eq(&self.test, &other.test)
    }
}

impl Belief {
    pub fn is_a_size(&self) -> bool {
        matches!(self.role, Role::Count | Role::FreeString)
    }

    pub fn is_an_integer(&self) -> bool {
        matches!(self.role, Role::Count | Role::Integer)
    }

    /// What its range is of.
    pub fn measure(&self) -> String {
        if self.role == Role::FreeString { format!("|{}|", self.name) } else { self.name.clone() }
    }

    fn lines(&self) -> String {
        let (Interval { low, high }, measure, mut lines) =
            (self.range, self.measure(), String::new());
        if matches!(self.role, Role::FreeString | Role::CountedString) {
            let words = Vec::from_iter(self.letters.chars().map(String::from));
            lines += &format!("{}: {}\n", self.name, kind_of(&words));
        }
        if !matches!(self.role, Role::Tag | Role::CountedString) {
            lines.extend(self.range.has_a_low_end().then(|| format!("{low} <= {measure}\n")));
            lines.extend(self.range.has_a_high_end().then(|| format!("{measure} <= {high}\n")));
        }
        lines
    }
}

impl Guess {
    /// It allows just the values that the `examples` have, in any combination.
    pub fn new(format: &Spec, examples: &[Bytes]) -> Option<Guess> {
        let (rules, mut text) = (&format.rules, format.to_string());
        (rules.domains.len() <= MOST_VARIABLES).then_some(())?;
        let columns_in = |format: &Spec| {
            let trees: Vec<_> =
                examples.iter().map(|it| format.read(it).ok()).collect::<Option<_>>()?;
            let column = |variable| Vec::from_iter(trees.iter().flat_map(|it| it.column(variable)));
            Some(Vec::from_iter((0..rules.domains.len()).map(column)))
        };
        for (variable, values) in columns_in(format)?.iter().enumerate() {
            let own = &rules.shape.variables[variable];
            if !own.is_text()
                && values.iter().any(|value| value.as_number().is_none())
                && rules.shape.tags_of(variable).is_empty()
            {
                text += &format!("{}: {}\n", own.in_general(), declared_kind(values));
            }
        }

        let format = Rc::new(Spec::parse(&text).ok()?);
        let (rules, sizes) = (&format.rules, sizes_of(&format.rules));
        let belief = |(variable, values): (VariableId, &Vec<Value>)| {
            let own = &rules.shape.variables[variable];
            let role = match (own.is_text(), sizes.contains(&variable)) {
                _ if !rules.shape.tags_of(variable).is_empty() => Role::Tag,
                (true, true) => Role::FreeString,
                (true, false) => Role::CountedString,
                (false, true) => Role::Count,
                _ if own.kind == Kind::Integer => Role::Integer,
                _ => Role::Decimal,
            };
            let range = values.iter().map(Interval::of_a_value).reduce(Interval::hull)?;
            let letters = values.iter().filter(|_| own.is_text()).map(Value::to_string).collect();
            Some(Belief { name: own.in_general(), role, range, most_seen: range.high, letters })
        };
        let variables =
            columns_in(&format)?.iter().enumerate().map(belief).collect::<Option<_>>()?;
        Some(Guess { format, variables, relations: Vec::new() })
    }

    pub fn spec(&self) -> Option<Spec> {
        let mut text = self.format.to_string();
        // A graph's vertices are the first bounds on its ends, so its lines come first.
        let (graphs, others): (Vec<&Relation>, Vec<_>) =
            self.relations.iter().partition(|it| it.property().is_some());
        for graph in graphs.chunk_by(|one, next| one.lines == next.lines) {
            let properties = Vec::from_iter(graph.iter().filter_map(|it| it.property()));
            text += &format!("{} {}\n", graph[0].lines, properties.join(", "));
        }
        text.extend(others.iter().map(|relation| format!("{}\n", relation.lines)));
        text.extend(self.variables.iter().map(Belief::lines));
        Spec::parse(&text).ok()
    }

    /// Gives up all that an input does not keep to, which the validator has accepted.
    pub fn admit(&mut self, legal: &Bytes) {
        self.relations.retain(|relation| relation.test.validate(legal).is_ok());
    }

    /// The vertices of a connected graph cannot change alone, so their number is probed as a count.
    pub fn count_the_vertices(&mut self) {
        for relation in &self.relations {
            if let Meaning::Graph { property: "connected", vertices, .. } = relation.meaning {
                self.variables[vertices].role = Role::Count;
            }
        }
    }

    /// Whether another variable has always had the value of this one.
    pub fn has_a_twin(&self, variable: VariableId) -> bool {
        let is_at_most = |lower, upper| {
            self.relations.iter().any(
                |it| matches!(it.meaning, Meaning::Order(own) if own == [Some(lower), Some(upper)]),
            )
        };
        (0..self.variables.len())
            .any(|other| is_at_most(variable, other) && is_at_most(other, variable))
    }

    /// Opens each end that only a relation kept the probes from passing, such as that of `K <= N`.
    pub fn let_relations_bound(&mut self) {
        let ranges = Vec::from_iter(self.variables.iter().map(|belief| belief.range));
        for relation in &self.relations {
            let [lower, upper] = match relation.meaning {
                Meaning::Order(order) => order,
                Meaning::Graph { ends, .. } => {
                    ends.into_iter().for_each(|end| self.variables[end].range = Interval::ALL);
                    continue;
                }
                Meaning::Other => continue,
            };
            let is_a_value =
                |variable: &VariableId| self.variables[*variable].role == Role::Integer;
            let [lower_value, upper_value] = [lower, upper].map(|it| it.filter(is_a_value));
            if let Some(lower) = lower_value
                && upper.is_none_or(|upper| ranges[lower].high <= ranges[upper].high)
            {
                self.variables[lower].range.high = Interval::ALL.high;
            }
            if let Some(upper) = upper_value
                && lower.is_none_or(|lower| ranges[upper].low >= ranges[lower].low)
            {
                self.variables[upper].range.low = Interval::ALL.low;
            }
        }
    }
}

/// A validator may demand that every decimal has as many places.
fn declared_kind(values: &[Value]) -> String {
    let words = Vec::from_iter(values.iter().map(Value::to_string));
    let places = |word: &String| word.split_once('.').map(|(_, fraction)| fraction.len());
    match kind_of(&words) {
        kind if kind.starts_with("string") => "string".to_owned(),
        kind if words.iter().all(|word| places(word) == places(&words[0])) => {
            kind.replace("up to ", "")
        }
        kind => kind,
    }
}
