//! Gets between a generator and its randomness, without changing its files.

mod files;
mod hooks;

pub(super) use files::SteeringFiles;
pub(super) use hooks::Hooks;
