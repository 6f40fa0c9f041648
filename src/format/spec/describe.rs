//! An input that is too long to read, in a few words: "N = 46342, all A_i equal to 1".

use std::collections::BTreeMap;

use bytes::Bytes;
use rustc_hash::FxHashSet;

use super::constraint::Rule;
use super::graph::Graph;
use super::stated::Spec;
use super::term::{Value, VariableId};
use super::tree::{Stored, Tree};

/// A list or a string counts as periodic if it repeats this many values or fewer.
const LONGEST_PERIOD: usize = 6;
const LONGEST_QUOTED: usize = 20;
/// Nearly all values are equal if at most one in this many is not.
const NEARLY_ALL: usize = 20;
const MOST_PARTS: usize = 12;

impl Spec {
    /// Nothing if the input does not have the format.
    pub fn describe(&self, input: &Bytes) -> Option<String> {
        let tree = self.read(input).ok()?;
        let graphs =
            self.rules.constraints.iter().filter_map(|constraint| match &constraint.rule {
                Rule::Graph(graph) if tree.spans[graph.edges].len() == 1 => Some(graph),
                _ => None,
            });
        let graphs = Vec::from_iter(graphs);
        let part = |variable: VariableId| {
            let name = |variable: VariableId| self.rules.shape.variables[variable].in_general();
            match graphs.iter().find(|graph| graph.ends.contains(&variable)) {
                Some(graph) if graph.ends[0] == variable => Some(format!(
                    "{} and {} form {}",
                    name(variable),
                    name(graph.ends[1]),
                    graph_in_words(graph, &tree)
                )),
                Some(_) => None,
                None => column_in_words(&name(variable), variable, &tree),
            }
        };
        Some(
            Vec::from_iter((0..self.rules.domains.len()).filter_map(part).take(MOST_PARTS))
                .join(", "),
        )
    }
}

fn column_in_words(name: &str, variable: VariableId, tree: &Tree) -> Option<String> {
    let (values, first) = (tree.stored(variable), tree.get(variable, 0)?);
    let shown = |row| tree.get(variable, row).map_or(String::new(), |value| value_in_words(&value));
    let is_text = values[0].as_text().is_some();
    let range = tree.extremes(variable, is_text);
    let (low, high) = (range.low, range.high);
    Some(match period_of(values) {
        _ if values.len() == 1 => format!("{name} = {}", value_in_words(&first)),
        Some(1) => format!("all {name} equal to {}", shown(0)),
        Some(period) => {
            format!("{name} repeating {}", Vec::from_iter((0..period).map(shown)).join(" "))
        }
        None if !range.has_a_high_end() => format!("{name} of several kinds"),
        None if is_text && low == high => format!("{name} of length {low}"),
        None if is_text => format!("{name} of lengths {low} to {high}"),
        None => {
            let integers = values.iter().filter_map(|value| match value {
                &Stored::Small(number) => Some(number),
                _ => None,
            });
            let integers = Vec::from_iter(integers);
            let are_all = integers.len() == values.len();
            let middle = values.len() / 2;
            let others = values.iter().filter(|value| **value != values[middle]).count();
            if others * NEARLY_ALL <= values.len() {
                format!("all but {others} of {name} equal to {}", shown(middle))
            } else if are_all && integers.is_sorted() {
                format!("{name} rising from {low} to {high}")
            } else if are_all && integers.iter().rev().is_sorted() {
                format!("{name} falling from {high} to {low}")
            } else if FxHashSet::from_iter(&integers).len() == values.len() {
                match high - low + 1 == values.len() as i128 {
                    true => format!("{name} a permutation of {low} to {high}"),
                    false => format!("{name} distinct between {low} and {high}"),
                }
            } else {
                format!("{name} between {low} and {high}")
            }
        }
    })
}

fn value_in_words(value: &Value) -> String {
    let quoted = |text: &[u8]| format!("\"{}\"", String::from_utf8_lossy(text));
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) if text.len() <= LONGEST_QUOTED => quoted(text),
        Value::Text(text) => match period_of(text) {
            Some(period) => {
                format!("{} repeated to length {}", quoted(&text[..period]), text.len())
            }
            None => {
                format!("{} and on to length {}", quoted(&text[..LONGEST_QUOTED / 2]), text.len())
            }
        },
    }
}

/// A period must come at least twice.
fn period_of<T: PartialEq>(values: &[T]) -> Option<usize> {
    (1..=LONGEST_PERIOD.min(values.len() / 2))
        .find(|&period| values[period..] == values[..values.len() - period])
}

fn graph_in_words(graph: &Graph, tree: &Tree) -> String {
    let mut neighbours: BTreeMap<i128, Vec<i128>> = BTreeMap::new();
    let [from, to] = graph.ends.map(|end| tree.column(end).filter_map(|end| end.as_integer()));
    for (from, to) in from.zip(to) {
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    let degree = neighbours.values().map(Vec::len).max().unwrap_or(0);
    let edges = tree.rows_in(graph.edges);
    match graph.is_connected && neighbours.len() == edges + 1 {
        true if degree <= 2 => "a path".to_owned(),
        true if degree == edges => "a star".to_owned(),
        true => format!("a tree of depth {} with degrees up to {degree}", depth(&neighbours)),
        false => format!("a graph with degrees up to {degree}"),
    }
}

/// From the first vertex.
fn depth(neighbours: &BTreeMap<i128, Vec<i128>>) -> usize {
    let root = Vec::from_iter(neighbours.keys().copied().take(1));
    let mut seen = FxHashSet::from_iter(root.clone());
    let below = |level: &Vec<i128>| {
        let all = level.iter().flat_map(|vertex| &neighbours[vertex]).copied();
        Some(Vec::from_iter(all.filter(|&vertex| seen.insert(vertex)))).filter(|it| !it.is_empty())
    };
    std::iter::successors(Some(root), below).count() - 1
}
