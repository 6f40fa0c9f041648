//! An input format as a value: it is inferred from examples, parses a text to a tree, and prints it again.
//!
//! | File | Job |
//! |---|---|
//! | `input_format` | A `Format`: a `grammar` and its `constraints` |
//! | `infer`, `costs`, `model` | Finds the grammars that fit some examples, and holds a format for each |
//! | `tokenized`, `walk`, `tree` | From bytes to tokens, and along a grammar to a parse tree |
//! | `parsed`, `graph` | Which numbers of a tree are indexes, and which are edges |
//! | `print`, `patch` | From a changed tree back to bytes, with its counts made true |
//! | `edit` | The passes and mutations that change a tree |
//! | `memory` | How much of all this a large text can afford |
//!
//! Nothing here runs a program, or knows whether a case fails.

mod constraints;
mod costs;
mod draft;
mod edit;
mod exercise;
mod grammar;
mod graph;
mod infer;
mod input_format;
#[cfg(feature = "cli")]
mod magnitudes;
mod memory;
mod model;
mod parsed;
mod patch;
mod print;
mod spec;
mod statement;
mod tokenized;
mod tree;
mod walk;

pub(crate) use edit::{Editor, PASSES};
pub use exercise::exercise_text_edits;
pub(crate) use model::InputModel;
#[cfg(feature = "cli")]
pub(crate) use {
    constraints::{NoAnswer, ProbedLimits},
    edit::TextPass,
    magnitudes::Magnitudes,
};

#[cfg(test)]
mod tests;
