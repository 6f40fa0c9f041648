//! How an `Arbitrary` type reads its bytes, found out by trying some.
//!
//! Such a type reads a plain slice, so its draws cannot be hooked. Random bytes end a `Vec` after one
//! item on average, and a cut in the wrong place garbles all that follows. But what each byte does
//! shows in how many are read, and in the value's `Debug` text. `learn` turns that into a graph of
//! choices, numbers and strings. A value is then a `walk` through the graph: `generate` makes one, `mutate`
//! edits one, `spell` finds the one for a given text, and `decoded` turns one into draws and back.
//!
//! The graph is only a guide. The type itself reads every case, so a wrong guess costs no more than a
//! duller one.

mod biased;
mod decoded;
mod features;
mod generate;
mod graph;
mod learn;
mod mutate;
mod number;
mod probe;
mod spell;
mod strings;
mod swarm;
mod tape;
mod text_edits;
mod walk;

pub(crate) use decoded::{Decoded, trimmed};
pub(crate) use generate::{Scale, generate};
pub(crate) use graph::TypeGraph;
pub(crate) use learn::learn;
pub(crate) use mutate::{mutate, mutate_bytes};
pub(crate) use spell::spell;
pub(crate) use tape::{Consumed, Reading, as_a_list};
pub(crate) use walk::Walk;

#[cfg(test)]
mod tests;
