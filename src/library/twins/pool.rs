//! The inputs that are worth mutating: a few for each kind of answer.
//!
//! There is no coverage to go by, but the answers show a little of where an input got to. Picking by kind
//! gives the one input that parsed as many turns as the thousands that did not.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::answers::{is_a_rejection, variant};
use super::case::Case;
use crate::draws::boundaries::TYPE_ENDS;
use crate::engine::seed::Rng;
use crate::library::debug_text::{TokenKind, tokens};

const MOST_VARIANTS: usize = 32;
const MOST_KINDS: usize = 512;
/// How much of an answer tells its kind, in tokens.
const TELLING: usize = 12;
/// In a longer input, an edit is unlikely to meet the part that matters.
const MOST_BYTES: usize = 1024;
/// How many bytes an input may have beyond twice those of the shortest of its kind.
const SLACK: usize = 16;

#[derive(Default)]
pub(super) struct Pool {
    /// By the answer's outer variant, and then by its kind.
    variants: BTreeMap<String, Vec<Kind>>,
}

struct Kind {
    outline: String,
    answers: u64,
    shortest: Case,
    latest: Case,
}

impl Pool {
    pub fn add(&mut self, case: Case, answer: &str) {
        let outer = variant(answer)[0];
        if case.bytes.len() > MOST_BYTES
            || self.variants.len() == MOST_VARIANTS && !self.variants.contains_key(outer)
        {
            return;
        }
        let (kinds, outline) =
            (self.variants.entry(outer.to_owned()).or_default(), outline(answer));
        match kinds.binary_search_by(|kind| kind.outline.cmp(&outline)) {
            Ok(place) => {
                let kind = &mut kinds[place];
                kind.answers += 1;
                if case.bytes.len() < kind.shortest.bytes.len() {
                    kind.shortest = case.clone();
                }
                // Or repeats would pile up, from one mutation to the next.
                if case.bytes.len() <= 2 * kind.shortest.bytes.len() + SLACK {
                    kind.latest = case;
                }
            }
            Err(place) if kinds.len() < MOST_KINDS => {
                kinds.insert(
                    place,
                    Kind { outline, answers: 1, shortest: case.clone(), latest: case },
                );
            }
            Err(_) => {}
        }
    }

    /// An input of any variant, and there of the rarer of two kinds.
    pub fn pick(&self, rng: &mut Rng) -> Option<&Case> {
        // An input that was rejected is seldom one edit from one that is not.
        let weight = |(name, _): &(&String, _)| if is_a_rejection(name) { 1 } else { 4 };
        let (_, kinds) = *Vec::from_iter(&self.variants).choose_weighted(rng, weight).ok()?;
        let kind =
            [kinds.choose(rng)?, kinds.choose(rng)?].into_iter().min_by_key(|kind| kind.answers)?;
        Some(if rng.random() { &kind.shortest } else { &kind.latest })
    }
}

/// An answer without its details: its first names, and how large its first number is.
fn outline(answer: &str) -> String {
    let mut outline = String::new();
    let mut has_a_number = false;
    for token in tokens(answer).take(TELLING) {
        match token.kind {
            TokenKind::Name if !outline.contains(token.text) => outline += token.text,
            // An error is often only its message.
            TokenKind::Text if answer.starts_with("Err") => {
                outline.extend(token.text.chars().take_while(|it| !it.is_ascii_digit()).take(8))
            }
            TokenKind::Number if !has_a_number => {
                has_a_number = true;
                outline += &magnitude(token.text);
            }
            _ => {}
        }
    }
    outline
}

/// The sign, and either the end of a type that the number is at, or about how many digits it has.
fn magnitude(number: &str) -> String {
    let unsigned = number.trim_start_matches('-');
    let whole = unsigned.split(|symbol: char| !symbol.is_ascii_digit()).next().unwrap_or_default();
    let sign = &number[..number.len() - unsigned.len()];
    match whole.parse::<u128>() {
        Ok(value) if TYPE_ENDS.iter().any(|end| value == end - 1) => {
            format!("{sign}={}", unsigned.len())
        }
        _ => format!("{sign}~{}", whole.len().max(1).ilog2()),
    }
}
