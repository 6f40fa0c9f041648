//! Finds which variables are the edges of "the graph", and what the story says of it.

use super::document::{Document, Topic};
use super::pattern::regex;
use crate::format::spec::Column;

pub(super) struct Edges {
    /// Such as `u v`.
    ends: String,
    /// The next two variables of their list, which may be the ends if they have the same bounds.
    other_ends: Option<String>,
    is_directed: bool,
}

impl Edges {
    /// The first two variables of the first list that has two. If later ones are called `u` and `v`,
    /// it is not clear which are the edges.
    pub fn among(columns: &[Column], document: &Document) -> Option<Edges> {
        let named = |pair: &[Column]| format!("{} {}", pair[0].name, pair[1].name);
        let is_usual =
            |pair: &[Column]| pair[0].rank == 1 && named(pair).eq_ignore_ascii_case("u v");
        let mut lists = columns.chunk_by(|first, second| first.list == second.list);
        let list = lists.find(|list| list.len() > 1 && list[0].rank == 1)?;
        let says = |pattern: &regex_lite::Regex| {
            document.lines_on(Topic::Legend).any(|line| pattern.is_match(&line.text))
        };
        (is_usual(list) || !columns.windows(2).any(is_usual)).then(|| Edges {
            ends: named(list),
            other_ends: list.get(1..3).filter(|_| !is_usual(list)).map(named),
            is_directed: says(regex!(r"(?i)\b(directed|one-way|unidirectional)|有向|一方通行"))
                && !says(regex!(r"(?i)\bundirected|無向")),
        })
    }

    /// `graph u v: simple` for `graph simple`. Any other line stays as it is.
    pub fn named_in(&self, line: &str) -> String {
        match line.strip_prefix("graph ") {
            Some(properties) if self.is_directed && properties != "tree" => {
                format!("graph {}: directed, {properties}", self.ends)
            }
            Some(properties) => format!("graph {}: {properties}", self.ends),
            None => line.to_owned(),
        }
    }

    /// A line that is only valid if other variables could be the edges.
    pub fn rival(&self) -> Option<String> {
        self.other_ends.as_ref().map(|ends| format!("graph {ends}: simple"))
    }
}

/// What "You are given a simple graph" says, worded as a constraint. The Constraints may leave it out.
pub(super) fn in_the_story(document: &Document) -> Vec<String> {
    let given = regex!(concat!(
        r"(?i)\b(?:given|we have|there is) an? ((?:(?:simple|connected|undirected|directed|weighted|and),? )*(?:tree|graph))\b",
        r"|((?:単純|連結|無向|有向|な|かつ)*グラフ|木) ?(?:\$[A-Z]\$ ?)?が(?:与えられ|あり)",
    ));
    let words = document.lines_on(Topic::Legend).find_map(|line| {
        let found = given.captures(&line.text)?;
        Some(found.get(1).or(found.get(2))?.as_str().to_lowercase())
    });
    let properties = [
        ("tree", "木", "a tree"),
        ("simple", "単純", "simple"),
        ("connected", "連結", "connected"),
    ];
    let is_said = |(english, japanese, _): &(&str, &str, &str)| {
        words.as_ref().is_some_and(|words| words.contains(english) || words.contains(japanese))
    };
    properties
        .into_iter()
        .filter(is_said)
        .map(|(.., property)| format!("The graph is {property}"))
        .collect()
}
