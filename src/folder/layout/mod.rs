//! What a folder holds, whichever way it is laid out. Nothing here runs a program.

mod case_files;
mod contents;
mod evidence;
mod expectation;
mod flat;
mod glob;
mod icpc;
mod names;
mod problems;
mod programs;
mod rules;
mod samples;
mod statement;
mod stress_loop;
mod testcase_ac;
mod tool_files;
mod yaml;

use std::path::Path;

pub(super) use case_files::{answer_beside, cases_in};
pub(super) use contents::Convention;
pub(crate) use contents::{Layout, Wrong};
pub(super) use icpc::is_part_of_a_package;
pub(super) use problems::Problems;
pub(super) use programs::Candidate;
pub(super) use rules::{Rules, Timing, with_constants};
pub(crate) use statement::{SPEC_FILE, SpecChoice};

use super::Entry;
use crate::Error;

impl Layout {
    /// `subject` is the program to be checked, whose name may say which of several problems is meant.
    pub fn read(folder: &Path, subject: Option<&Entry>) -> Result<Layout, Error> {
        let is_icpc = folder.join("problem.yaml").exists()
            || folder.join("data/secret").is_dir() && folder.join("submissions").is_dir();
        if is_icpc { icpc::read(folder) } else { flat::read(folder, subject.map(Entry::file)) }
    }
}
