//! What a folder holds, whichever way it is laid out. Nothing here runs a program.

mod case_files;
mod contents;
mod flat;
mod icpc;
mod names;
mod statement;
mod yaml;

use std::path::Path;

pub(super) use case_files::{answer_beside, cases_in};
pub(super) use contents::Convention;
pub(crate) use contents::Layout;
pub(crate) use statement::{SPEC_FILE, SpecChoice};

use crate::Error;

impl Layout {
    pub fn read(folder: &Path) -> Result<Layout, Error> {
        let is_icpc = folder.join("problem.yaml").exists()
            || folder.join("data/secret").is_dir() && folder.join("submissions").is_dir();
        if is_icpc { icpc::read(folder) } else { flat::read(folder) }
    }
}
