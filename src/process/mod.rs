//! Builds and runs programs as a judge would. It knows nothing of any problem.
//!
//! Programs run unsandboxed, with the user's rights.

mod builder;
mod cache;
mod conditions;
mod crash;
mod diagnosis;
mod dialogue;
mod invocation;
mod judge;
mod language;
#[cfg_attr(not(can_launch), path = "no_launch.rs")]
mod launch;
mod named_files;
pub(crate) mod pattern;
mod precompiled;
mod program;
mod runnable;
mod source;
pub(crate) mod testlib;
mod tool;
mod trouble;
mod warm;
mod workplace;

pub(crate) use builder::BuildOptions;
pub(crate) use crash::Crash;
pub(crate) use diagnosis::{compilers_warnings, sanitizers_report};
pub(crate) use dialogue::{Deadlock, Dialogue};
pub(crate) use invocation::{Allowance, End, Launch, MEGABYTE, Usage};
pub(crate) use judge::{Judge, JudgeLimits};
pub(crate) use language::language_of;
pub(crate) use launch::WatchedFile;
pub(crate) use named_files::NamedFiles;
pub(crate) use program::{Program, ProgramLimits, RunOptions};
pub(crate) use runnable::Runnable;
pub(crate) use source::folder_of;
pub(crate) use tool::{is_a_script, is_executable, on_the_path, split_command};
pub(crate) use trouble::{
    files_of_a_helper, files_used, has_a_bug_of_its_own, reading_line, set_up_trouble,
    writes_a_file,
};
