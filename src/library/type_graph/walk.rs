//! One value as its way through the type's graph, with what it has at each node.

use super::graph::{Choice, Chooser, END, Node, NodeId, Step, TypeGraph};
use super::number::Number;
use super::tape::{Reading, Tape, take_last_text, take_text};

/// A case with more numerals than this has other ways to get smaller.
const MOST_NUMERALS: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Walk(pub(super) Vec<Visit>);

#[derive(Clone)]
pub(super) struct Visit {
    pub at: NodeId,
    pub value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    Option(usize),
    /// Its bits.
    Number(u128),
    Text(String),
    Hidden(Vec<u8>),
}

impl Walk {
    /// The walk that these bytes take, if the graph knows all of it.
    pub fn of(graph: &TypeGraph, mut bytes: &[u8], reading: Reading) -> Option<Walk> {
        let (mut visits, mut at) = (Vec::new(), graph.root);
        let has_flags = graph.has_flags(reading);
        // Out of bytes a type takes the first of everything, and the graph may go round for ever.
        let most_visits = 2 * bytes.len() + graph.nodes.len();
        while at != END {
            let Node { idle, step } = graph.nodes.get(at).filter(|_| visits.len() < most_visits)?;
            bytes = bytes.get(*idle..).unwrap_or_default();
            let (value, next) = match step {
                Step::Nothing => return None,
                Step::Choice(Choice { options, option_of, .. }) => {
                    let byte = match has_flags {
                        true => *bytes.split_off_first().unwrap_or(&0),
                        false => u8::from(!bytes.is_empty()),
                    };
                    let option = usize::from(option_of[usize::from(byte)]);
                    (Value::Option(option), options[option].1)
                }
                Step::Number(number, next) => (Value::Number(number.read(&mut bytes)), *next),
                Step::Text(next) => (Value::Text(take_text(&mut bytes).into()), *next),
                Step::LastText => {
                    let text = match reading {
                        Reading::Arbitrary => take_text(&mut bytes),
                        Reading::TakeRest => take_last_text(&mut bytes),
                    };
                    (Value::Text(text.into()), END)
                }
                Step::Hidden(len, next) => {
                    let hidden = (0..*len).map(|_| *bytes.split_off_first().unwrap_or(&0));
                    (Value::Hidden(hidden.collect()), *next)
                }
            };
            visits.push(Visit { at, value });
            at = next;
        }
        Some(Walk(visits))
    }

    /// For each numeral in a string, the walk with the largest that is one digit shorter. No cut of
    /// `100000` fails as it does, but `99999` may.
    pub fn with_shorter_numerals(&self) -> Vec<Walk> {
        let mut walks = Vec::new();
        for (place, visit) in self.0.iter().enumerate() {
            let Value::Text(text) = &visit.value else { continue };
            let numerals = text.split(|symbol: char| !symbol.is_ascii_digit());
            for numeral in
                numerals.filter(|numeral| numeral.len() > 1).take(MOST_NUMERALS - walks.len())
            {
                let start = numeral.as_ptr().addr() - text.as_ptr().addr();
                let nines = "9".repeat(numeral.len() - 1);
                let mut walk = self.clone();
                walk.0[place].value =
                    Value::Text([&text[..start], &nines, &text[start + numeral.len()..]].concat());
                walks.push(walk);
            }
        }
        walks
    }

    /// Its bytes. A walk that ends early goes on with the plainest of everything.
    pub fn to_bytes(&self, graph: &TypeGraph, reading: Reading) -> Option<Vec<u8>> {
        self.filled_in_by(Plainest, graph, reading)
    }

    /// Its bytes, with `filler` to decide at each node that the walk leaves out.
    pub(super) fn filled_in_by(
        &self,
        filler: impl Chooser,
        graph: &TypeGraph,
        reading: Reading,
    ) -> Option<Vec<u8>> {
        let (mut replay, mut tape) = (Replay { visits: &self.0, filler }, Tape::default());
        graph.write(&mut replay, &mut tape, reading).then(|| tape.into_bytes())
    }
}

struct Replay<'a, C> {
    visits: &'a [Visit],
    filler: C,
}

impl<'a, C> Replay<'a, C> {
    /// The next value, if it is for this node.
    fn take(&mut self, at: NodeId) -> Option<&'a Value> {
        let (visit, later) = self.visits.split_first().filter(|(visit, _)| visit.at == at)?;
        self.visits = later;
        Some(&visit.value)
    }
}

impl<C: Chooser> Chooser for Replay<'_, C> {
    fn option(&mut self, at: NodeId, choice: &Choice) -> usize {
        match self.take(at) {
            Some(&Value::Option(option)) => option,
            _ => self.filler.option(at, choice),
        }
    }

    fn number(&mut self, at: NodeId, number: Number) -> u128 {
        match self.take(at) {
            Some(&Value::Number(bits)) => bits,
            _ => self.filler.number(at, number),
        }
    }

    fn text(&mut self, at: NodeId) -> String {
        match self.take(at) {
            Some(Value::Text(text)) => text.clone(),
            _ => self.filler.text(at),
        }
    }

    fn hidden(&mut self, at: NodeId, len: usize) -> Vec<u8> {
        match self.take(at) {
            Some(Value::Hidden(bytes)) => bytes.clone(),
            _ => self.filler.hidden(at, len),
        }
    }
}

struct Plainest;

impl Chooser for Plainest {
    fn option(&mut self, _: NodeId, _: &Choice) -> usize {
        0
    }

    fn number(&mut self, _: NodeId, number: Number) -> u128 {
        number.bits_of_draws(|| 0)
    }

    fn text(&mut self, _: NodeId) -> String {
        String::new()
    }

    fn hidden(&mut self, _: NodeId, len: usize) -> Vec<u8> {
        vec![0; len]
    }
}
