//! A spec: an input format with its constraints, written as a statement writes them.
//!
//! | Step | Files |
//! |---|---|
//! | From text to lines, and back | `parser`, `assemble`, `syntax`, `error` |
//! | From the format's lines to a `shape` | `dots`, `declare`, `kinds` |
//! | From the other lines to `rules` | `expand`, `names`, `resolve`, `guards`, `term`, `constraint`, `graph`, `domain` |
//! | From an input to a `tree`, and whether that is legal | `read`, `evaluate`, `check`, `join`, `ratio`, `profile` |
//! | The same, quickly on a long list | `shortcut`, `rowwise` |
//! | Growing a legal tree | `build`, `partial`, `sums`, `narrow`, `interval` |
//! | With new values | `generate` |
//! | With those of a failing input | `shrink` |
//! | Saying what a long input is like | `describe` |
//! | Learning a spec from a validator | `probed` |
//!
//! `stated` has the [`Spec`] that joins them. docs/spec.md describes the language.

mod assemble;
mod build;
mod check;
mod columns;
mod constraint;
mod declare;
mod describe;
mod domain;
mod dots;
mod error;
mod evaluate;
mod expand;
mod generate;
mod graph;
mod guards;
mod interval;
mod join;
mod kinds;
mod names;
mod narrow;
pub(super) mod parser;
mod partial;
mod probed;
mod profile;
mod ratio;
mod read;
mod resolve;
mod rowwise;
mod rules;
mod shape;
mod shortcut;
mod shrink;
mod stated;
mod sums;
pub(super) mod syntax;
mod term;
mod tree;

pub(crate) use check::Misfit;
pub(super) use columns::Column;
pub(crate) use generate::{
    Dictionary, Drawn, Focus, JURY_TESTS, MOST_ITEMS, Pattern, Request, Scale, Tiniest,
};
pub(super) use names::is_an_index_letter;
pub(crate) use probed::{Probed, Reading};
pub(crate) use profile::{Bound, Profile};
pub(crate) use shrink::ParsedCase;
pub(crate) use stated::Spec;

#[cfg(test)]
mod tests;
