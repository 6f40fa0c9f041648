//! What was learnt of a type, and how to write bytes by it.

use super::number::Number;
use super::tape::{Reading, Tape};

/// No case is longer.
pub(super) const MOST_BYTES: usize = 1 << 17;

/// A place in [`TypeGraph::nodes`].
pub(super) type NodeId = usize;

/// Where the type has read all that it wants.
pub(super) const END: NodeId = 0;
/// Where learning stopped.
pub(super) const UNKNOWN: NodeId = 1;

pub(crate) struct TypeGraph {
    pub(super) root: NodeId,
    pub(super) nodes: Vec<Node>,
    /// Whether its values nest without bound, so that many bytes could overflow the stack.
    pub(super) is_recursive: bool,
    /// Whether it reads however many bytes there are.
    pub(super) is_greedy: bool,
    /// A byte that, repeated, closes whatever is open. Zero does so too when the bytes run out.
    pub(super) closer: u8,
    /// Whether it reads bytes that do not show in its `Debug` text.
    pub hides_fields: bool,
    /// Whether it is a list of bytes that [`Reading::TakeRest`] reads with no flags between them.
    pub(super) takes_plain_bytes: bool,
}

pub(super) struct Node {
    /// How many bytes come first that change nothing: the low ones of an enum's tag.
    pub idle: usize,
    pub step: Step,
}

pub(super) enum Step {
    Nothing,
    Choice(Choice),
    Number(Number, NodeId),
    Text(NodeId),
    /// A string that ends the value, and that [`Reading::TakeRest`] reads with no length.
    LastText,
    /// So many bytes that do not show in the `Debug` text.
    Hidden(usize, NodeId),
}

/// One byte that picks a variant or a size, or says whether a collection goes on.
pub(super) struct Choice {
    /// A byte for each outcome, and what is read after it. The first leads to the end soonest.
    pub options: Vec<(u8, NodeId)>,
    /// For each of the 256 bytes, the option that it picks.
    pub option_of: Vec<u8>,
    /// Whether the second option adds an item and comes back here.
    pub is_loop: bool,
}

/// Decides each step of a walk.
pub(super) trait Chooser {
    fn option(&mut self, at: NodeId, choice: &Choice) -> usize;
    /// The number's bits.
    fn number(&mut self, at: NodeId, number: Number) -> u128;
    fn text(&mut self, at: NodeId) -> String;
    fn hidden(&mut self, at: NodeId, len: usize) -> Vec<u8>;
}

impl TypeGraph {
    /// Adds one value's bytes to `tape`, as far as they are known. Says whether that was all.
    pub(super) fn write(
        &self,
        chooser: &mut impl Chooser,
        tape: &mut Tape,
        reading: Reading,
    ) -> bool {
        let has_flags = self.has_flags(reading);
        let mut at = self.root;
        while tape.front.len() + tape.lengths.len() < MOST_BYTES {
            let Node { idle, step } = &self.nodes[at];
            tape.front.resize(tape.front.len() + idle, 0);
            at = match step {
                Step::Nothing => break,
                Step::Choice(choice) => {
                    let (byte, next) = choice.options[chooser.option(at, choice)];
                    tape.front.extend(has_flags.then_some(byte));
                    next
                }
                Step::Number(number, next) => {
                    number.write(chooser.number(at, *number), &mut tape.front);
                    *next
                }
                Step::Text(next) => {
                    tape.push_text(&chooser.text(at));
                    *next
                }
                Step::LastText => {
                    match reading {
                        Reading::Arbitrary => tape.push_text(&chooser.text(at)),
                        Reading::TakeRest => tape.front.extend(chooser.text(at).bytes()),
                    }
                    END
                }
                Step::Hidden(len, next) => {
                    tape.front.extend(chooser.hidden(at, *len));
                    *next
                }
            };
        }
        at == END
    }

    /// Whether a choice takes a byte.
    pub(super) fn has_flags(&self, reading: Reading) -> bool {
        reading == Reading::Arbitrary || !self.takes_plain_bytes
    }

    /// Whether no walk leads to where learning stopped.
    pub fn is_complete(&self) -> bool {
        !self.reaches(self.root, UNKNOWN, END)
    }

    /// Whether a walk leads from `start` to `goal` without passing `barrier`.
    pub(super) fn reaches(&self, start: NodeId, goal: NodeId, barrier: NodeId) -> bool {
        let (mut is_seen, mut waiting) = (vec![false; self.nodes.len()], vec![start]);
        is_seen[barrier] = true;
        while let Some(at) = waiting.pop() {
            if at == goal {
                return true;
            } else if !std::mem::replace(&mut is_seen[at], true) {
                match &self.nodes[at].step {
                    Step::Nothing => {}
                    Step::LastText => waiting.push(END),
                    Step::Choice(choice) => {
                        waiting.extend(choice.options.iter().map(|option| option.1))
                    }
                    Step::Number(_, next) | Step::Text(next) | Step::Hidden(_, next) => {
                        waiting.push(*next)
                    }
                }
            }
        }
        false
    }
}
