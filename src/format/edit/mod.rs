//! Edits of a parsed text: passes that make it smaller, and random mutations.
//!
//! Only cutting items, repairing what refers to them, and changing letters is particular to text. Its
//! numbers are draws, so the passes of `draws/` lower them.

mod blind;
mod boundary;
mod coarse;
mod cuts;
mod editor;
mod lazy;
mod letters;
mod mutate;
pub(super) mod passes;
mod repair;
mod splice;
mod values;

pub(crate) use editor::Editor;
pub(crate) use passes::PASSES;
#[cfg(feature = "cli")]
pub(crate) use passes::TextPass;
