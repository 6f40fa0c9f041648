//! How an `Arbitrary` type reads its bytes.

mod graph;
mod learn;
mod number;
mod probe;
mod tape;
