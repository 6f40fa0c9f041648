//! Gets between a generator and its randomness, without changing its files.

mod hooks;
mod reins;

pub(super) use hooks::Hooks;
pub(super) use reins::Reins;
