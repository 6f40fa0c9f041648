//! Ten pairs of twins, each with one bug in the fast one. docs/library.md compares tools on them.

pub mod lists;
pub mod structures;
pub mod values;
