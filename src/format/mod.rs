//! Input formats as values: each parses a text to a tree, and prints it again.
//!
//! A format is either stated, as a `spec` or in a `statement`, or inferred from examples. The other
//! files here are for an inferred one, and `draft` writes that as a spec.
//!
//! | File | Job |
//! |---|---|
//! | `input_format` | A `Format`: a `grammar` and its `constraints` |
//! | `infer`, `costs`, `model` | Finds the grammars that fit some examples, and holds a format for each |
//! | `tokenized`, `walk`, `tree` | From bytes to tokens, and along a grammar to a parse tree |
//! | `parsed`, `graph` | Which numbers of a tree are indexes, and which are edges |
//! | `print`, `patch` | From a changed tree back to bytes, with its counts made true |
//! | `edit` | The passes and mutations that change a tree |
//! | `readings` | The other grammars that a few examples leave open |
//! | `bisect` | Finds a validator's limit on one number |
//! | `memory` | How much of all this a large text can afford |
//!
//! Nothing here runs a program, or knows whether a case fails.

mod bisect;
mod constraints;
mod costs;
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
mod readings;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod spec;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod statement;
mod tokenized;
mod tree;
mod walk;

pub(crate) use edit::{Editor, PASSES};
pub use exercise::{LargeCase, exercise_a_spec, exercise_a_statement, exercise_text_edits};
pub(crate) use model::InputModel;
#[cfg(feature = "cli")]
pub(crate) use {
    bisect::NoAnswer,
    constraints::ProbedLimits,
    draft::{draft, formats_of, readings_of},
    edit::TextPass,
    magnitudes::Magnitudes,
    spec::{
        Bound, Dictionary, Drawn, Focus, JURY_TESTS, MOST_ITEMS, Misfit, ParsedCase, Pattern,
        Probed, Profile, Request, Scale, Spec, Tiniest,
    },
    statement::{Statement, Tolerance},
};

#[cfg(test)]
mod tests;
