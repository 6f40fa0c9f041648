//! Ten pairs of twins, each with one bug in the fast one.

pub mod lists;
pub mod structures;
pub mod values;
