//! Each command, on a problem in a folder.

mod check;
mod flags;
mod print;
mod suggest;

pub(super) use check::check;
pub(super) use flags::FolderFlags;
pub(super) use print::{open_generators, solve};
