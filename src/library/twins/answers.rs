//! What the twins answered. Two parsers that reject every input agree, and that shows nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use crate::library::debug_text::{TokenKind, in_order, tokens};
use crate::text;

/// How many different answers are told apart.
const MOST_DIFFERENT: usize = 1000;
/// How many variants are kept, and how many of them are shown at each level.
const MOST_VARIANTS: usize = 1000;
const SHOWN: usize = 5;
/// What a property that holds answers every time.
const HOLDS: [&str; 3] = ["true", "()", "Ok(())"];

/// Whether an answer of this variant says that the input was turned down.
pub(super) fn is_a_rejection(variant: &str) -> bool {
    matches!(variant, "Err" | "None")
}

/// The name that an answer's text begins with, and the name just inside that. Either may be empty.
pub(super) fn variant(answer: &str) -> [&str; 2] {
    let mut tokens = tokens(answer);
    let mut name =
        || tokens.next().filter(|it| it.kind == TokenKind::Name).map_or("", |it| it.text);
    let outer = name();
    let is_a_wrapper = !outer.is_empty() && answer[outer.len()..].starts_with('(');
    [outer, if is_a_wrapper { (name(), name()).1 } else { "" }]
}

#[derive(Default)]
pub(super) struct Answers {
    /// For each outer name, the count of each inner one.
    counts: BTreeMap<String, BTreeMap<String, u64>>,
    digests: HashSet<u64>,
    hasher: RandomState,
    first: Option<String>,
}

impl Answers {
    pub fn add(&mut self, answer: &str) {
        let [outer, inner] = variant(answer);
        *count_of(count_of(&mut self.counts, outer), inner) += 1;
        if self.digests.len() < MOST_DIFFERENT {
            self.digests.insert(self.hasher.hash_one(in_order(answer)));
        }
        self.first.get_or_insert_with(|| text::inert(&text::excerpt(answer)));
    }

    /// Such as "9810 Err (9000 BadDigit, 810 Empty), 190 Ok".
    pub fn summary(&self) -> String {
        let different = match self.digests.len() {
            1 => return format!("all {}", self.first.as_deref().unwrap_or_default()),
            MOST_DIFFERENT => format!("at least {MOST_DIFFERENT} different ones"),
            count => format!("{count} different ones"),
        };
        if self.counts.keys().all(String::is_empty) {
            return different;
        }
        let described = |(outer, inner): (&String, &BTreeMap<String, u64>)| {
            let parts = || most_frequent(inner.iter().map(|(name, &count)| (count, named(name))));
            let name = if inner.len() > 1 {
                format!("{} ({})", named(outer), parts())
            } else {
                named(outer)
            };
            (inner.values().sum(), name)
        };
        format!("{}; {different}", most_frequent(self.counts.iter().map(described)))
    }

    /// Why agreement on these answers says little, and what to do about that.
    pub fn sameness(&self, has_examples: bool) -> Option<String> {
        let first = self
            .first
            .as_deref()
            .filter(|first| !HOLDS.contains(first) || self.digests.len() > 1)?;
        let what = match Vec::from_iter(self.counts.keys())[..] {
            [only] if is_a_rejection(only) => only,
            _ if self.digests.len() == 1 => first,
            _ => return None,
        };
        let advice = if has_examples {
            "See that the examples are valid"
        } else {
            "Give a few valid inputs with `.examples([…])`"
        };
        Some(format!(
            "every answer was {what}, so the twins may differ on all the inputs that matter. \
             {advice}, or build such inputs from a narrower type"
        ))
    }
}

/// Names past the limit share the empty one.
fn count_of<'a, C: Default>(counts: &'a mut BTreeMap<String, C>, name: &str) -> &'a mut C {
    let is_kept = counts.len() < MOST_VARIANTS || counts.contains_key(name);
    counts.entry(if is_kept { name } else { "" }.to_owned()).or_default()
}

fn named(name: &str) -> String {
    if name.is_empty() { "other" } else { name }.to_owned()
}

fn most_frequent(counts: impl Iterator<Item = (u64, String)>) -> String {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(count, _)| Reverse(*count));
    if counts.len() > SHOWN + 1 {
        let rest = counts.drain(SHOWN..).map(|(count, _)| count).sum();
        counts.push((rest, "of other kinds".to_owned()));
    }
    Vec::from_iter(counts.iter().map(|(count, name)| format!("{count} {name}"))).join(", ")
}
