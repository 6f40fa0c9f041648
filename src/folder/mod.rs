//! A problem as a folder of programs and cases.
//!
//! [`Layout`] says what is there, [`Roles`] which of it a command needs, and [`Folder`] is the problem
//! once that is built.

mod allocator;
mod builder;
mod built;
mod case;
mod checker;
mod chooser;
mod compare;
mod drawing;
mod entry;
mod examples;
mod fixed;
mod gather;
mod generator_call;
mod generators;
mod grader;
mod helper;
mod hints;
mod identity;
mod interactor;
mod layout;
mod maker;
mod memo;
mod names;
mod open;
mod own_tests;
mod pace;
mod program_files;
mod question;
mod reach;
mod reached;
mod recording;
mod reference;
mod role;
mod roles;
mod saved;
mod shrinking;
mod sole_checker;
mod solution;
mod sources;
mod spec;
mod steering;
mod stored;
mod suspicion;
mod target;
mod time_limit;
mod trials;
mod vacancies;
mod validator_setup;
mod validators;
mod vetting;
mod wrong_outputs;

pub(crate) use case::Case;
pub(crate) use chooser::{Overrides, Purpose};
pub(crate) use entry::Entry;
pub(crate) use fixed::Fixed;
pub(crate) use layout::{Layout, SPEC_FILE, SpecChoice, Wrong};
pub(crate) use open::{Opened, RunSettings, open};
use role::Role;
pub(crate) use roles::Roles;
pub(crate) use solution::Solution;
pub(crate) use stored::listed;
pub(crate) use target::Folder;
