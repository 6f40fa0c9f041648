//! What a folder's statement and its spec add to its layout.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;

use super::contents::{Layout, STATEMENT_FILES};
use crate::folder::fixed::{Answer, Content, Fixed, Kind};
use crate::folder::spec::FolderSpec;
use crate::format::{self, Spec, Statement};
use crate::process::MEGABYTE;
use crate::{Error, decode, text};

pub(crate) const SPEC_FILE: &str = "input.spec";
const LARGEST_FILE: u64 = 2 * MEGABYTE;
/// A reading is tested on this many of the smallest cases that have an answer, up to this size.
const MOST_SAMPLES: usize = 24;
const LARGEST_SAMPLE: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub(crate) enum SpecChoice<'a> {
    /// The folder's spec, or else its statement.
    Own,
    /// The folder's spec, and not its statement.
    SpecAlone,
    /// A spec or a statement.
    File(&'a Path),
    None,
}

impl Layout {
    /// Takes the samples and the limits from the statement, and the spec from wherever `choice` says.
    /// Gives a note if there is a statement that no spec came of.
    pub fn add_a_spec(&mut self, choice: SpecChoice<'_>) -> Result<Option<String>, Error> {
        let (mut spec_file, mut statement_file) =
            (self.own_file(&[SPEC_FILE]), self.own_file(&STATEMENT_FILES));
        match choice {
            SpecChoice::None => return Ok(None),
            SpecChoice::File(path) if is_a_spec(path)? => spec_file = Some(path.to_owned()),
            SpecChoice::File(path) => (spec_file, statement_file) = (None, Some(path.to_owned())),
            SpecChoice::SpecAlone => statement_file = None,
            SpecChoice::Own => {}
        }
        let statement =
            statement_file.as_deref().map(|path| self.add_a_statement(path)).transpose()?;
        if let Some(path) = spec_file {
            let spec =
                Spec::parse(&read(&path)?).and_then(|spec| spec.require_an_input().map(|()| spec));
            let spec = spec.map_err(|error| Error::in_file(&path, error))?;
            self.spec = Some(Arc::new(FolderSpec::new(text::short_path(&path), spec, false)));
        } else if let Some((statement, path)) = statement.zip(statement_file) {
            match statement.spec(&self.samples()?) {
                Ok(spec) => {
                    self.spec = Some(Arc::new(FolderSpec::new(text::short_path(&path), spec, true)))
                }
                Err(cause) => {
                    let advice = "`twinsolve init` drafts a spec from the samples";
                    let note = format!("no input is made from it, as {cause}; {advice}");
                    return match choice {
                        SpecChoice::File(_) => Err(Error::in_file(&path, note)),
                        _ => Ok(Some(format!("{}: {note}", text::short_path(&path)))),
                    };
                }
            }
        }
        Ok(None)
    }

    /// A spec for the user to finish, and where it came from: the statement, or else the samples.
    pub fn draft_a_spec(&mut self, notes: &mut Vec<String>) -> Result<(Spec, String), Error> {
        if let Some(path) = self.own_file(&STATEMENT_FILES) {
            match self.add_a_statement(&path)?.spec(&self.samples()?) {
                Ok(spec) => return Ok((spec, text::short_path(&path))),
                Err(cause) => {
                    notes.push(format!("{} is not used, as {cause}", text::short_path(&path)))
                }
            }
        }
        let samples = Vec::from_iter(self.samples()?.into_iter().map(|(_, input)| input));
        if samples.is_empty() {
            let cause = "it has no sample, and no statement whose format could be read. Add sample.in, or write \
                         input.spec by hand";
            return Err(Error::in_file(&self.folder, cause));
        }
        let cause = "no format was found that all its samples fit. Write input.spec by hand";
        let spec = format::draft(&samples).ok_or_else(|| Error::in_file(&self.folder, cause))?;
        Ok((spec, text::counted(samples.len(), "sample")))
    }

    fn own_file(&self, names: &[&str]) -> Option<PathBuf> {
        names.iter().map(|name| self.folder.join(name)).find(|path| path.is_file())
    }

    fn add_a_statement(&mut self, path: &Path) -> Result<Statement, Error> {
        let statement = Statement::new(&read(path)?);
        let mut known = Vec::from_iter(self.samples()?.into_iter().map(|(_, input)| input));
        for (number, sample) in (1..).zip(&statement.samples).take(MOST_SAMPLES) {
            let input = Bytes::from(sample.input.clone());
            if !known.iter().any(|other| text::same_tokens(other, &input)) {
                known.push(input.clone());
                let case = Fixed::new(
                    format!("sample {number} of {}", text::short_path(path)),
                    Content::Held(input),
                    None,
                );
                let answer = sample.answer.clone().map(|answer| Answer::Held(answer.into()));
                self.fixed.push(Arc::new(Fixed { kind: Kind::Sample, answer, ..case }));
            }
        }
        // The judge's machine and its Python are not these, so going over a limit is only a warning.
        let (facts, limits) = (&statement.facts, &mut self.judge.limits);
        if limits.time.is_none() && limits.memory.is_none() && self.timing.is_none() {
            (limits.time, limits.memory) =
                (facts.time_limit, facts.megabytes.map(|size| size * MEGABYTE));
            self.judge.is_enforced = false;
        }
        self.tolerance = facts.tolerance.or(self.tolerance);
        if let Some(sentence) = &facts.several_answers {
            self.several_answers =
                Some(format!("the statement says “{}”", sentence.trim_end_matches('.')));
        }
        Ok(statement)
    }

    /// The small cases that are known to be this problem's, each with its name.
    fn samples(&self) -> Result<Vec<(String, Bytes)>, Error> {
        let is_known = |case: &&Arc<Fixed>| {
            case.size() <= LARGEST_SAMPLE && (case.kind == Kind::Sample || case.answer.is_some())
        };
        let mut cases = Vec::from_iter(self.fixed.iter().filter(is_known));
        cases.sort_by_key(|case| case.order());
        let named = |case: &Arc<Fixed>| Ok((case.name.clone(), case.input()?.unwrap_or_default()));
        cases.into_iter().take(MOST_SAMPLES).map(named).collect()
    }
}

/// By its name if that tells, and else by whether it parses as one.
fn is_a_spec(path: &Path) -> Result<bool, Error> {
    let has_a_constraint = |spec: Spec| spec.to_string().contains(['<', '=', ':']);
    Ok(path.extension() == Some("spec".as_ref())
        || Spec::parse(&read(path)?).is_ok_and(has_a_constraint))
}

fn read(path: &Path) -> Result<String, Error> {
    let text = File::open(path).and_then(|file| decode::read_typed(file, LARGEST_FILE));
    text.map_err(|error| Error::in_file(path, error))
}
