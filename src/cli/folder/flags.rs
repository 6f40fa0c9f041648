//! The flags that every command takes with a folder, and opening one with them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::signals::Interrupt;
use crate::cli::{console, progress, values};
use crate::folder::{
    self, Entry, Fixed, Layout, Opened, Overrides, Purpose, Roles, RunSettings, SpecChoice,
};
use crate::process::NamedFiles;
use crate::{Error, text};

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "For a folder; P is a source file or a command")]
pub(crate) struct FolderFlags {
    /// The solution that is taken to be right; with `none`, new cases only test for crashes, time and memory
    #[arg(long, value_name = "P")]
    reference: Option<OsString>,
    /// Prints a case; gets a seed in place of {seed}, or else as its last argument
    #[arg(long, value_name = "P")]
    generator: Vec<OsString>,
    /// A spec or a statement, in place of the folder's input.spec or statement.md; `none` uses neither
    #[arg(long, value_name = "FILE")]
    spec: Option<OsString>,
    /// Take all that the generator can print for legal, whatever it draws
    #[arg(long)]
    trust_generator: bool,
    /// Reads a case, and exits 0 or 42 if it is legal
    #[arg(long, value_name = "P")]
    validator: Option<OsString>,
    /// Gets the paths INPUT OUTPUT ANSWER, and exits 0 to accept, or 1 or 2 to reject; `none` compares tokens
    #[arg(long, value_name = "P")]
    checker: Option<OsString>,
    /// Gets the path of the case, talks to the program, and exits 0 to accept, or 1 or 2 to reject
    #[arg(long, value_name = "P")]
    interactor: Option<OsString>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = values::tolerance)]
    tolerance: Option<f64>,
    /// Take YES and Yes for the same answer
    #[arg(long)]
    ignore_case: bool,
    /// The files that the judge passes the input and the output through; - is the standard stream
    #[arg(long, value_name = "IN,OUT", allow_hyphen_values = true)]
    files: Option<NamedFiles>,
    /// Another folder with headers, such as testlib.h
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
}

impl FolderFlags {
    /// A built-in problem has all of these already.
    pub fn refuse(&self) -> Result<(), Error> {
        let Some(flag) = self.as_typed().into_iter().next() else { return Ok(()) };
        Err(Error::new(format!("{flag} is for a problem in a folder, not for puyo or puzzle")))
    }

    /// With the words that follow `check PROGRAM`: its reference, and then its generator.
    pub fn with_helpers(&self, words: &[OsString]) -> Result<FolderFlags, Error> {
        if let Some(extra) = words.get(2) {
            let form = "after a program come only its reference and its generator. Quote a command that has arguments";
            return Err(Error::new(format!(
                "{} is one word too many: {form}",
                text::quoted(extra)
            )));
        } else if !words.is_empty() && self.reference.is_some() {
            return Err(Error::new(
                "the reference is given twice: after the program, and by --reference",
            ));
        }
        Ok(FolderFlags {
            reference: words.first().or(self.reference.as_ref()).cloned(),
            generator: words.get(1).into_iter().chain(&self.generator).cloned().collect(),
            ..self.clone()
        })
    }

    /// Each word of a flag that may name a file.
    pub fn files_named(&self) -> impl Iterator<Item = PathBuf> {
        let values =
            [&self.reference, &self.validator, &self.checker, &self.interactor, &self.spec]
                .into_iter()
                .flatten()
                .chain(&self.generator);
        values
            .filter_map(|value| Entry::parse(value).ok())
            .flat_map(|entry| entry.words)
            .map(PathBuf::from)
    }

    pub fn as_typed(&self) -> Vec<String> {
        let tolerance = self.tolerance.map(|tolerance| OsString::from(format!("{tolerance:e}")));
        let includes: Vec<OsString> = self.include.iter().map(Into::into).collect();
        let flags = [
            ("--reference", self.reference.as_slice()),
            ("--generator", &self.generator),
            ("--spec", self.spec.as_slice()),
            ("--validator", self.validator.as_slice()),
            ("--checker", self.checker.as_slice()),
            ("--interactor", self.interactor.as_slice()),
            ("--tolerance", tolerance.as_slice()),
            ("--include", &includes),
        ];
        let typed = |flag, value: &OsString| {
            let between = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
            format!("{flag}{between}{}", text::quoted(value))
        };
        flags
            .into_iter()
            .flat_map(|(flag, values)| values.iter().map(move |value| typed(flag, value)))
            .chain(self.trust_generator.then(|| "--trust-generator".to_owned()))
            .chain(self.ignore_case.then(|| "--ignore-case".to_owned()))
            .chain(self.files.as_ref().map(NamedFiles::flag))
            .collect()
    }

    /// What the folder holds, with its spec.
    pub fn layout(&self, folder: &Path, subject: Option<&Entry>) -> Result<Layout, Error> {
        let mut layout = Layout::read(folder, subject)?;
        let is_interactive = self.interactor.is_some() || layout.is_interactive();
        let choice = match &self.spec {
            // A statement describes the dialogue, and not the interactor's file.
            None if is_interactive => SpecChoice::SpecAlone,
            None => SpecChoice::Own,
            Some(value) if value == "none" => SpecChoice::None,
            Some(file) => SpecChoice::File(file.as_ref()),
        };
        if is_interactive {
            layout.leave_out_dialogues();
        }
        layout.leave_out_scratch_files(!self.generator.is_empty() || !layout.generators.is_empty());
        console::notes(layout.notes.drain(..));
        console::notes(layout.add_a_spec(choice)?);
        layout.tolerance = layout.tolerance.filter(|_| self.tolerance.is_none());
        Ok(layout)
    }

    /// Gives out the roles, says who has which, and builds them. `cases` are the fixed ones to be run,
    /// and lose those that were saved for another problem.
    pub fn open(
        &self,
        layout: Layout,
        purpose: Purpose<'_>,
        cases: &mut Vec<Arc<Fixed>>,
        settings: RunSettings,
        interrupt: &Interrupt,
    ) -> Result<(Opened, Roles), Error> {
        if let Some(missing) = self.include.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::in_file(missing, "--include needs a folder"));
        }
        let entry = |value: &Option<OsString>| value.as_deref().map(Entry::parse).transpose();
        let declines_a_checker = self.checker.as_ref().is_some_and(|value| value == "none");
        let declines_a_reference = self.reference.as_ref().is_some_and(|value| value == "none");
        let overrides = Overrides {
            reference: entry(&self.reference)?.filter(|_| !declines_a_reference),
            declines_a_reference,
            generators: self
                .generator
                .iter()
                .map(|value| Entry::parse(value))
                .collect::<Result<_, _>>()?,
            validator: entry(&self.validator)?,
            checker: entry(&self.checker)?.filter(|_| !declines_a_checker),
            declines_a_checker,
            interactor: entry(&self.interactor)?,
        };
        let roles = Roles::choose(&layout, &overrides, purpose, cases)?;
        if roles.interactor.is_some()
            && (self.files.is_some() || self.tolerance.is_some() || self.ignore_case)
        {
            return Err(Error::new(
                "an interactor judges by itself, so --files, --tolerance and --ignore-case do not apply",
            ));
        }
        let foreign = cases.extract_if(.., |case| roles.identity.is_foreign(case)).count();
        console::remark(&roles.in_words(&layout, cases));
        console::notes((foreign > 0).then(|| {
            format!("left out {} of another problem", text::counted(foreign, "saved failure"))
        }));

        interrupt.defer();
        let settings = RunSettings {
            includes: self.include.clone(),
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            files: self.files.clone(),
            trusts_generators: self.trust_generator,
            ..settings
        };
        let building = progress::waiting("building the programs");
        let opened = folder::open(layout, &roles, purpose, &settings, interrupt.watcher())?;
        drop(building);
        console::notes(opened.notes.clone());
        Ok((opened, roles))
    }
}
