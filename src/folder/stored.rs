//! Which fixed cases run, and in what order.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fixed::{Fixed, Flags, Kind};
use super::layout::{self, Layout};
use crate::Error;
use crate::engine::Listed;
use crate::engine::corpus::{self, FileWarnings};

impl Layout {
    /// Saved failures, samples, then the other fixed cases from the smallest up.
    pub fn cases(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Arc<Fixed>>, Error> {
        let mut file_warnings = FileWarnings::default();
        let inputs =
            corpus.map_or(Ok(Vec::new()), |root| corpus::inputs(root, &mut file_warnings))?;
        notes.extend(file_warnings.into_notes());

        let (mut cases, mut rest) = (Vec::new(), self.fixed.clone());
        for path in inputs {
            let (is_failure, case) = (corpus::is_failure(&path), self.case_in(path, false)?);
            rest.retain(|own| !Arc::ptr_eq(own, &case));
            if is_failure { &mut cases } else { &mut rest }.push(case);
        }
        rest.sort_by_key(|case| case.order());
        cases.extend(rest);
        Ok(cases)
    }

    /// The cases in a file or a folder that the user names.
    pub fn cases_at(&self, path: &Path) -> Result<Vec<Arc<Fixed>>, Error> {
        if !path.is_dir() {
            return Ok(vec![self.case_in(path.to_owned(), true)?]);
        }
        let files = Vec::from_iter(
            layout::cases_in(&path.join(corpus::FAILURES))?
                .into_iter()
                .chain(layout::cases_in(path)?),
        );
        if files.is_empty() {
            return Err(Error::in_file(path, "this folder has no .in file to replay"));
        }
        files
            .iter()
            .filter_map(|file| file.path())
            .map(|path| self.case_in(path.to_owned(), false))
            .collect()
    }

    /// A copy of one of the folder's own cases is that case, with its answer and its flags.
    fn case_in(&self, path: PathBuf, is_named: bool) -> Result<Arc<Fixed>, Error> {
        let kind = if corpus::is_failure(&path) { Kind::Saved } else { Kind::Other };
        let mut case = Fixed::in_file(path.clone(), layout::answer_beside(&path), kind)?;
        if kind == Kind::Saved {
            let record = corpus::recorded_failures(&path);
            let flags_of =
                record.iter().rev().find_map(|failure| failure.context.as_ref()?.flags_of.as_ref());
            case.flags = flags_of.and_then(|name| self.flags_of(name));
            case.record = (!is_named).then_some(record);
        }
        let is_original = |own: &&Arc<Fixed>| {
            let has_more = own.answer.is_some() || case.answer.is_none() && !own.may_be_stray;
            let content = |path| fs::read(path).ok();
            own.size() == case.size()
                && has_more
                && own.path().is_some_and(|own| content(own) == content(&path))
        };
        let mut originals: Vec<_> = self.fixed.iter().filter(is_original).collect();
        originals.sort_by_key(|own| {
            own.path().map(|own| own.canonicalize().ok()) != Some(path.canonicalize().ok())
        });
        Ok(originals.first().map_or_else(|| Arc::new(case), |&own| own.clone()))
    }

    fn flags_of(&self, case: &str) -> Option<Arc<Flags>> {
        let mut all = self.fixed.iter().filter_map(|own| own.flags.as_ref());
        all.find(|flags| flags.of_case.as_deref() == Some(case)).cloned()
    }
}

pub(crate) fn listed(cases: &[Arc<Fixed>]) -> Vec<Listed<Arc<Fixed>>> {
    let listed = |case: &Arc<Fixed>| Listed {
        name: case.name.clone(),
        source: Some(case.kind.in_a_word()),
        file: case.path().map(Path::to_owned),
        ..Listed::unnamed(case.clone())
    };
    cases.iter().map(listed).collect()
}
