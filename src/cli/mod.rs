//! The command line: one file a command. They parse arguments and print, and leave the rest below.

mod answer;
mod batch;
mod check;
mod console;
mod cross_check;
mod entry;
mod exit;
mod explain;
mod finding;
mod folder;
mod games;
mod generate;
mod init;
mod input;
mod keep;
mod mutants;
mod options;
mod problem;
mod progress;
mod replay;
mod report_files;
mod reproduce;
mod signals;
mod solve;
mod usage;
mod values;
mod verify;
mod watch;

pub use entry::main;
use exit::Exit;
use problem::{AnyProblem, AnyProblemParser, ProblemName, problems, with_game};
