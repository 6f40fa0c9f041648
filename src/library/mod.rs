//! The second door: any two Rust functions, as `twins` or as a `Problem` with a `Subject`.

mod debug_text;
mod in_process;
pub(crate) mod twins;
mod type_graph;
#[cfg(feature = "harness")]
pub(crate) mod typed;
