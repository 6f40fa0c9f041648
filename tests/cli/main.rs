//! The binary, run as users run it. Tests that are slow, or need another language than C, C++ or Rust, are ignored
//! by default. The gate runs them.

#![cfg(unix)]

mod cache;
mod check;
mod corpus;
mod folders;
mod judge;
mod misbehaviour;
mod readme;
mod reports;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod verify;

use support::{Place, Ran, SAMPLE, repository, run};
