//! What legal inputs keep to, beyond their grammar.
//!
//! `domains` has the values that each column may hold, and how they stand to the counts. `properties`
//! has what is true of whole lists, such as that they are sorted. Both are learnt from examples.
//! `limits` asks a validator how far a column may go beyond the examples.

mod domains;
mod limits;
mod properties;
mod set;

pub(super) use domains::{Bound, Domain, Domains};
pub(crate) use limits::ProbedLimits;
pub(super) use set::Constraints;
