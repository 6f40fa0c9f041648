//! From a value's `Debug` text to bytes that give it. `Arbitrary` has no inverse, so they are searched for.
//!
//! The walk grows by one node at a time, and each gets the value that makes more of the text match. That
//! needs the text to show the fields in the order of their reading, which a set or a map does not.

use super::graph::{Choice, END, NodeId, Step, TypeGraph};
use super::number::{Number, NumberKind};
use super::tape::{Decode, Reading};
use super::walk::{Value, Visit, Walk};
use crate::library::debug_text::{Token, TokenKind, characters, in_order, tokens};

/// In characters of `Debug` text. It is enough for a list of about a thousand numbers.
const MOST_WORK: usize = 30_000_000;

/// Bytes whose value has this text, if any are found.
pub(crate) fn spell(graph: &TypeGraph, decode: Decode<'_>, text: &str) -> Option<Vec<u8>> {
    let goal = Vec::from_iter(tokens(text));
    let mut speller = Speller { graph, decode, goal, walk: Walk::default(), spent: 0 };
    let mut at = graph.root;
    while at != END && speller.spent < MOST_WORK {
        let (value, next) = match &graph.nodes[at].step {
            Step::Nothing => return None,
            Step::Choice(choice) => {
                let option = speller.option(at, choice)?;
                (Value::Option(option), choice.options[option].1)
            }
            Step::Number(number, next) => (Value::Number(speller.number(at, *number)?), *next),
            Step::Text(next) => (Value::Text(speller.text(at)), *next),
            Step::LastText => (Value::Text(speller.text(at)), END),
            Step::Hidden(len, next) => (Value::Hidden(vec![0; *len]), *next),
        };
        speller.walk.0.push(Visit { at, value });
        at = next;
    }
    let bytes = speller.walk.to_bytes(graph, Reading::Arbitrary)?;
    (in_order(&decode(&bytes).text?) == in_order(text)).then_some(bytes)
}

struct Speller<'a> {
    graph: &'a TypeGraph,
    decode: Decode<'a>,
    goal: Vec<Token<'a>>,
    walk: Walk,
    spent: usize,
}

impl<'a> Speller<'a> {
    /// The text of the walk so far, with `value` next.
    fn text_with(&mut self, at: NodeId, value: Value) -> Option<String> {
        self.walk.0.push(Visit { at, value });
        let bytes = self.walk.to_bytes(self.graph, Reading::Arbitrary);
        self.walk.0.pop();
        let text = bytes.and_then(|bytes| (self.decode)(&bytes).text);
        self.spent += self.walk.0.len() + text.as_ref().map_or(0, String::len);
        text
    }

    fn option(&mut self, at: NodeId, choice: &Choice) -> Option<usize> {
        let closes = |token: Option<Token<'_>>| token.is_none_or(|it| ")]}".contains(it.text));
        let likeness = |option: usize| {
            let text = self.text_with(at, Value::Option(option))?;
            let alike =
                tokens(&text).zip(&self.goal).take_while(|(own, goal)| own == *goal).count();
            // Neither `[]` nor `[0]` matches `[5]` past its bracket, but only one goes on as that does.
            let goes_on_alike =
                closes(tokens(&text).nth(alike)) == closes(self.goal.get(alike).copied());
            Some(((alike, goes_on_alike), option))
        };
        let options = (0..choice.options.len()).rev().filter_map(likeness);
        Some(options.max_by_key(|(likeness, _)| *likeness)?.1)
    }

    /// The token that shows the value at this node: as it is with `plainest`, and as it should be.
    fn token(&mut self, at: NodeId, plainest: Value, other: Value) -> Option<(String, Token<'a>)> {
        let (plainest, other) = (self.text_with(at, plainest)?, self.text_with(at, other)?);
        let mut pairs = tokens(&plainest).zip(tokens(&other)).zip(&self.goal);
        let ((own, _), goal) = pairs.find(|((own, other), _)| own != other)?;
        (own.kind == goal.kind).then(|| (own.text.to_owned(), *goal))
    }

    fn number(&mut self, at: NodeId, number: Number) -> Option<u128> {
        let [plainest, other] = [0, 1].map(|draw| number.bits_of_draws(|| draw));
        let Some((own, goal)) = self.token(at, Value::Number(plainest), Value::Number(other))
        else {
            return Some(plainest);
        };
        let integer = |text: &str| text.parse().ok().or(text.parse().ok().map(i128::cast_unsigned));
        Some(match number.kind {
            NumberKind::Integer(_) => {
                plainest.wrapping_add(integer(goal.text)?).wrapping_sub(integer(&own)?)
            }
            NumberKind::Float => number.float_bits(goal.text.parse().ok()?),
            NumberKind::Char => u32::from(characters(goal).next()?).into(),
        })
    }

    fn text(&mut self, at: NodeId) -> String {
        match self.token(at, Value::Text(String::new()), Value::Text("a".into())) {
            Some((_, goal)) if goal.kind == TokenKind::Text => characters(goal).collect(),
            _ => String::new(),
        }
    }
}
