//! What came of building a folder's programs, by role.

use std::time::Duration;

use rayon::prelude::*;

use super::fixed::SIZE_LIMIT;
use super::helper::Helper;
use super::{Entry, Role};
use crate::Error;
use crate::process::{Judge, Program, ProgramLimits, Runnable};

pub(super) struct Built(Vec<(Role, Result<Runnable, Error>)>);

impl Built {
    pub fn side_by_side<'a>(
        wanted: &[(Role, &'a [Entry])],
        build: impl Fn(Role, &'a Entry) -> Result<Runnable, Error> + Sync,
    ) -> Built {
        let each =
            |&(role, entries): &(Role, &'a [Entry])| entries.iter().map(move |entry| (role, entry));
        let wanted: Vec<_> = wanted.iter().flat_map(each).collect();
        Built(
            wanted
                .into_par_iter()
                .with_max_len(1)
                .map(|(role, entry)| (role, build(role, entry)))
                .collect(),
        )
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|(_, built)| built).flat_map(|runnable| runnable.notes.clone())
    }

    pub fn take(&mut self, role: Role) -> impl Iterator<Item = Result<Runnable, Error>> {
        self.0.extract_if(.., move |(other, _)| *other == role).map(|(_, built)| built)
    }

    pub fn helpers(
        &mut self,
        role: Role,
        timeout: Option<Duration>,
        judge: Judge,
    ) -> Vec<Result<Helper, Error>> {
        let helper = |built: Result<Runnable, Error>| {
            let mut runnable =
                built.map_err(|error| Error::new(format!("cannot build the {role}: {error}")))?;
            // Otherwise the order of a Python set of strings changes from run to run.
            runnable.set("PYTHONHASHSEED", "0");
            let limits = ProgramLimits { timeout, memory: None, output: SIZE_LIMIT, judge };
            Ok(Helper::new(role, Program::new(runnable, limits)))
        };
        self.take(role).map(helper).collect()
    }

    /// For a role in which none can be spared.
    pub fn all_helpers(
        &mut self,
        role: Role,
        timeout: Option<Duration>,
    ) -> Result<Vec<Helper>, Error> {
        self.helpers(role, timeout, Judge::default()).into_iter().collect()
    }
}
