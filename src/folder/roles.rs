//! Which program has which role, given a folder, the flags and the command.

use std::sync::Arc;

use super::fixed::{Content, Fixed, Kind};
use super::identity::Identity;
use super::layout::Convention;
use super::{Entry, Layout, Role};
use crate::format::Tolerance;
use crate::{Error, text};

/// What the flags put in place of the folder's own.
#[derive(Default)]
pub(crate) struct Overrides {
    pub reference: Option<Entry>,
    /// Whether only stored answers are checked, whatever the folder has.
    pub declines_a_reference: bool,
    pub generators: Vec<Entry>,
    pub validator: Option<Entry>,
    pub checker: Option<Entry>,
    /// Whether answers are compared by their tokens, whatever the folder has or says.
    pub declines_a_checker: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// `check` and `replay`. Without a program, the subjects are the folder's right solutions.
    Check {
        program: Option<&'a Entry>,
        generates: bool,
    },
    /// The subjects are the folder's wrong solutions.
    Mutants,
    Solve,
    Generate {
        with_answers: bool,
    },
}

pub(crate) struct Roles {
    pub reference: Option<Entry>,
    /// Whether the reference is only there for edits, since every case has its answer.
    pub can_spare_the_reference: bool,
    pub generators: Vec<Entry>,
    pub validators: Vec<Entry>,
    /// Whether the folder has another validator, which cannot be run.
    pub lacks_a_validator: bool,
    /// Whether they are the one that a flag names, and not the folder's own.
    pub has_flagged_validator: bool,
    pub checkers: Vec<Entry>,
    /// Whether the checkers are an ICPC package's own, and so are called in its way.
    pub has_icpc_checkers: bool,
    /// See [`Overrides::declines_a_checker`].
    pub declines_a_checker: bool,
    pub subjects: Vec<Entry>,
    /// Whether the one subject is the reference, for lack of any other right solution.
    pub is_self_check: bool,
    /// The programs that print a fixed case.
    pub printers: Vec<Entry>,
    pub identity: Identity,
}

impl Roles {
    /// `cases` are the fixed ones that will be run.
    pub fn choose(
        layout: &Layout,
        flags: &Overrides,
        purpose: Purpose<'_>,
        cases: &[Arc<Fixed>],
    ) -> Result<Roles, Error> {
        let (program, generates, judges) = match purpose {
            Purpose::Check { program, generates } => (program, generates, true),
            Purpose::Mutants => (None, true, true),
            Purpose::Solve => (None, false, false),
            Purpose::Generate { .. } => (None, true, false),
        };
        let chooser = Chooser { layout, program };
        let own_generators = if flags.generators.is_empty() {
            chooser.others(&layout.generators)
        } else {
            flags.generators.clone()
        };
        let generators = if generates { own_generators.clone() } else { Vec::new() };
        let has_only_a_spec = generates && generators.is_empty() && (cases.is_empty() || !judges);
        if has_only_a_spec && layout.spec.is_none() {
            return Err(chooser.missing(Role::Generator, "gen.py"));
        }
        let needs_reference = match purpose {
            Purpose::Solve => true,
            Purpose::Generate { with_answers } => with_answers,
            _ => {
                // A statement's sample whose answer is unclear can do without, and so can a saved crash.
                let needs_an_answer = |case: &Arc<Fixed>| {
                    case.answer.is_none()
                        && case.kind != Kind::Saved
                        && (case.path().is_some() || case.kind != Kind::Sample)
                };
                let has_no_answer =
                    cases.iter().all(|case| case.answer.is_none()) && !cases.is_empty();
                has_only_a_spec
                    || !generators.is_empty()
                    || has_no_answer
                    || cases.iter().any(needs_an_answer)
            }
        };
        // A package's answers stand without one. Loose files' are worth a second opinion.
        let could_use_one = program.is_some() && layout.convention != Convention::Icpc;
        let can_spare_the_reference =
            generates && judges && !needs_reference && !could_use_one && flags.reference.is_none();
        let reference = match &flags.reference {
            Some(flagged) if program.is_some_and(|program| program.is_same_as(flagged)) => {
                return Err(Error::new(format!("{flagged} cannot be its own reference")));
            }
            Some(flagged) => Some(flagged.clone()),
            None if flags.declines_a_reference && judges => None,
            None if needs_reference => {
                Some(chooser.reference()?.ok_or_else(|| chooser.no_reference())?)
            }
            None if could_use_one => chooser.reference()?,
            None if can_spare_the_reference => chooser.reference().unwrap_or_default(),
            None => None,
        };

        let subjects =
            chooser.subjects(purpose, reference.as_ref().filter(|_| !can_spare_the_reference))?;
        let printer = |case: &Arc<Fixed>| match &case.content {
            Content::Printed(entry) => Some(entry.clone()),
            _ => None,
        };
        Ok(Roles {
            identity: Identity::new(reference.as_ref(), &own_generators, &subjects, layout),
            is_self_check: subjects.len() == 1
                && reference.as_ref().is_some_and(|reference| reference.is_same_as(&subjects[0])),
            reference,
            can_spare_the_reference,
            lacks_a_validator: flags.validator.is_none()
                && chooser.cannot_run(Role::Validator).is_some(),
            has_flagged_validator: flags.validator.is_some(),
            generators,
            validators: chooser.all_or_flagged(
                &flags.validator,
                &layout.validators,
                Role::Validator,
            )?,
            declines_a_checker: flags.declines_a_checker,
            checkers: match judges && !flags.declines_a_checker {
                true => chooser.all_or_flagged(&flags.checker, &layout.checkers, Role::Checker)?,
                false => Vec::new(),
            },
            has_icpc_checkers: layout.convention == Convention::Icpc && flags.checker.is_none(),
            subjects,
            printers: cases.iter().filter_map(printer).collect(),
        })
    }

    /// A table of who does what, for the start of a run.
    pub fn in_words(&self, layout: &Layout, cases: &[Arc<Fixed>]) -> String {
        let format = match layout.convention {
            Convention::Loose => "loose files",
            Convention::TestcaseAc => "a testcase.ac problem",
            Convention::Icpc => "an ICPC package",
        };
        let names =
            |entries: &[Entry]| entries.iter().map(Entry::to_string).collect::<Vec<_>>().join(", ");
        let count = |(kind, noun)| {
            let count = cases.iter().filter(|case| case.kind == kind).count();
            (count > 0).then(|| text::counted(count, noun))
        };
        let kinds = [
            (Kind::Saved, "saved failure"),
            (Kind::Sample, "sample"),
            (Kind::Other, "other fixed case"),
        ];
        let rows = [
            ("checked", names(&self.subjects)),
            ("reference", names(self.reference.as_slice())),
            ("spec", layout.spec.as_ref().map(|spec| spec.in_words()).unwrap_or_default()),
            ("generator", names(&self.generators)),
            ("validator", names(&self.validators)),
            ("checker", names(&self.checkers)),
            (
                "tolerance",
                layout
                    .tolerance
                    .filter(|_| self.checkers.is_empty())
                    .map(Tolerance::in_words)
                    .unwrap_or_default(),
            ),
            ("cases", kinds.into_iter().filter_map(count).collect::<Vec<_>>().join(", ")),
        ];
        let rows = rows
            .iter()
            .filter(|(_, who)| !who.is_empty())
            .map(|(role, who)| format!("\n  {role:9}  {who}"));
        format!("{}: {format}{}", layout.name(), rows.collect::<String>())
    }
}

struct Chooser<'a> {
    layout: &'a Layout,
    program: Option<&'a Entry>,
}

impl Chooser<'_> {
    /// The program that is checked has no other role, whatever its name.
    fn others(&self, entries: &[Entry]) -> Vec<Entry> {
        let is_other =
            |entry: &&Entry| !self.program.is_some_and(|program| program.is_same_as(entry));
        entries.iter().filter(is_other).cloned().collect()
    }

    fn reference(&self) -> Result<Option<Entry>, Error> {
        let right = self.others(&self.layout.right);
        self.at_most_one(&right, Role::Reference, self.layout.convention == Convention::Loose)?;
        Ok(right.into_iter().next())
    }

    fn no_reference(&self) -> Error {
        match self.layout.right.first() {
            Some(own) => {
                Error::new(format!("{own} cannot be its own reference. Add --reference FILE"))
            }
            None => Error::new(format!(
                "{}. With --reference none, only crashes, time and memory are checked",
                self.missing(Role::Reference, "brute.cpp")
            )),
        }
    }

    fn subjects(
        &self,
        purpose: Purpose<'_>,
        reference: Option<&Entry>,
    ) -> Result<Vec<Entry>, Error> {
        let layout = self.layout;
        let subjects: Vec<Entry> = match purpose {
            Purpose::Check { program: Some(program), .. } => {
                // Its package may know which standard it needs.
                let wrong = layout.wrong.iter().map(|wrong| &wrong.entry);
                let own = layout.right.iter().chain(wrong).find(|own| own.is_same_as(program));
                vec![Entry { standard: own.and_then(|own| own.standard), ..program.clone() }]
            }
            Purpose::Check { program: None, .. } => {
                let is_other = |entry: &&Entry| !reference.is_some_and(|own| own.is_same_as(entry));
                let others: Vec<Entry> = layout.right.iter().filter(is_other).cloned().collect();
                let is_package = layout.convention != Convention::Loose;
                if others.is_empty() && is_package { layout.right.clone() } else { others }
            }
            Purpose::Mutants => layout.wrong.iter().map(|wrong| wrong.entry.clone()).collect(),
            Purpose::Solve | Purpose::Generate { .. } => return Ok(Vec::new()),
        };
        let cause = match purpose {
            _ if !subjects.is_empty() => return Ok(subjects),
            Purpose::Mutants => {
                "it has no known wrong solution: no rejected* or wrong*, and none under submissions"
            }
            _ => "it has no other right solution to check. Name the PROGRAM to check",
        };
        Err(Error::in_file(&layout.folder, cause))
    }

    /// An ICPC package runs all that it has. Among other files, two would be a guess.
    fn all_or_flagged(
        &self,
        flagged: &Option<Entry>,
        own: &[Entry],
        role: Role,
    ) -> Result<Vec<Entry>, Error> {
        if let Some(flagged) = flagged {
            return Ok(vec![flagged.clone()]);
        }
        let own = self.others(own);
        self.at_most_one(&own, role, self.layout.convention != Convention::Icpc)?;
        // Without a package's validator, our own cases are only unchecked.
        let can_be_spared = role == Role::Validator && self.layout.convention != Convention::Loose;
        match self.cannot_run(role) {
            Some(cause) if own.is_empty() && !can_be_spared => {
                Err(Error::new(format!("{cause}. Add {} COMMAND", role.flag())))
            }
            _ => Ok(own),
        }
    }

    fn at_most_one(&self, entries: &[Entry], role: Role, applies: bool) -> Result<(), Error> {
        if !applies || entries.len() < 2 {
            return Ok(());
        }
        let flag = role.flag();
        let choices: Vec<String> = entries.iter().map(|entry| format!("{flag} {entry}")).collect();
        let cause = format!("several files could be the {role}. Add {}", choices.join(" or "));
        Err(Error::in_file(&self.layout.folder, cause))
    }

    fn missing(&self, role: Role, example: &str) -> Error {
        let flag = role.flag();
        let hint = match self.cannot_run(role) {
            Some(cause) => format!("{cause}. Add {flag} COMMAND"),
            None if self.layout.convention == Convention::Icpc => format!("add {flag} FILE"),
            None => format!("add a file such as {example}, or {flag} FILE"),
        };
        let noun = if role == Role::Reference { " solution" } else { "" };
        Error::in_file(&self.layout.folder, format!("it has no {role}{noun}: {hint}"))
    }

    fn cannot_run(&self, role: Role) -> Option<String> {
        let (_, path) = self.layout.unusable.iter().find(|(other, _)| *other == role)?;
        Some(format!(
            "{} is no executable, and in no language that twinsolve builds",
            text::path(path)
        ))
    }
}
