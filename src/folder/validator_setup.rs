//! Which of a folder's validators can be run and believed.

use std::ffi::OsString;
use std::path::PathBuf;

use super::builder::ProgramBuilder;
use super::helper::Helper;
use super::layout::Convention;
use super::validators::{Validator, Validators};
use super::{Entry, Roles};
use crate::engine::Cancelled;
use crate::{Error, process};

/// The program that runs `.ctd` scripts, and its port to Python.
const CHECKTESTDATA: [&str; 2] = ["checktestdata", "pyctd"];

pub(super) struct UnbuiltValidators(Vec<Unbuilt>);

struct Unbuilt {
    entry: Entry,
    shown_as: String,
    /// See [`Validator::name`].
    name: Option<String>,
}

impl UnbuiltValidators {
    pub fn new(
        roles: &Roles,
        builder: &ProgramBuilder,
        notes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let mut all = Vec::new();
        for entry in &roles.validators {
            let (path, shown_as) = (entry.path(), entry.to_string());
            if path.extension() != Some("ctd".as_ref()) {
                let name = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
                all.push(Unbuilt { entry: entry.clone(), shown_as, name });
            } else if let Some(checktestdata) = checktestdata() {
                let words: Vec<OsString> =
                    vec![checktestdata.into(), builder.copies.of(path)?.into()];
                all.push(Unbuilt { entry: Entry::new(words), shown_as, name: None });
            } else {
                notes.push(format!(
                    "checktestdata is not installed, so the run goes on without the validator {entry}"
                ));
            }
        }
        Ok(UnbuiltValidators(all))
    }

    /// What has to be built.
    pub fn entries(&self) -> Vec<Entry> {
        self.0.iter().map(|validator| validator.entry.clone()).collect()
    }

    /// From what came of building [`Self::entries`]. Those that are of no use are left out, with a note.
    pub fn assemble(
        self,
        built: Vec<Result<Helper, Error>>,
        roles: &Roles,
        convention: Convention,
        notes: &mut Vec<String>,
        cancelled: Cancelled<'_>,
    ) -> Result<Validators, Error> {
        // A flagged validator follows the rules of no layout.
        let convention = (!roles.has_flagged_validator).then_some(convention);
        let mut usable = Vec::new();
        for (helper, Unbuilt { shown_as, name, .. }) in built.into_iter().zip(self.0) {
            let mut helper = match helper {
                Err(error)
                    if convention.is_some_and(|convention| convention != Convention::Loose) =>
                {
                    notes.push(format!("the run goes on with no edit counted as legal: {error}"));
                    continue;
                }
                other => other?,
            };
            helper.program.runnable.name = shown_as;
            let accepts_by_42_alone = convention == Some(Convention::Icpc) && name.is_some();
            let validator = Validator { helper, name, accepts_by_42_alone };
            if convention == Some(Convention::Loose) && validator.accepts_anything(cancelled) {
                let advice = "On an illegal input it must exit with a code other than 0";
                notes.push(format!(
                    "{} accepts any text, so it is not used. {advice}",
                    validator.helper
                ));
            } else {
                usable.push(validator);
            }
        }
        let are_complete = usable.len() == roles.validators.len() && !roles.lacks_a_validator;
        Ok(Validators::new(usable, are_complete))
    }
}

fn checktestdata() -> Option<PathBuf> {
    CHECKTESTDATA.iter().find_map(process::on_the_path)
}
