//! Which program has which role, given a folder, the flags and the command.

use std::sync::Arc;

use super::chooser::{Chooser, Overrides, Purpose};
use super::fixed::{Content, Fixed, Kind};
use super::identity::Identity;
use super::layout::Convention;
use super::vacancies::{self, Vacancy};
use super::{Entry, Layout, Role};
use crate::format::Tolerance;
use crate::{Error, text};

pub(crate) struct Roles {
    pub reference: Option<Entry>,
    pub has_a_flagged_reference: bool,
    /// Whether the reference is only there for edits, since every case has its answer.
    pub can_spare_the_reference: bool,
    /// Whether a reference would be needed, but for the checker.
    pub relies_on_the_checker: bool,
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
    pub interactor: Option<Entry>,
    /// Whether that is an ICPC package's own.
    pub has_an_icpc_interactor: bool,
    /// With an interactor, the accepted solution that would otherwise be the reference.
    pub witness: Option<Entry>,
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
        let mut chooser = Chooser { layout, flags, program, vacancies: Vec::new() };
        let own_generators = if flags.generators.is_empty() {
            chooser.others(&layout.generators)
        } else {
            flags.generators.clone()
        };
        let generators = if generates { own_generators.clone() } else { Vec::new() };
        let has_only_a_spec = generates && generators.is_empty() && (cases.is_empty() || !judges);
        let interactor = chooser.interactor(purpose)?;
        let needs_reference = match purpose {
            _ if interactor.is_some() => false,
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
        let checkers = match judges && !flags.declines_a_checker {
            true => chooser.all_or_flagged(&flags.checker, &layout.checkers, Role::Checker)?,
            false => Vec::new(),
        };
        // An ICPC package's checker may go by its answer, whose form is the package's own.
        let has_a_sole_judge = !checkers.is_empty()
            && (layout.convention != Convention::Icpc || flags.checker.is_some());
        // A package's answers stand without one. Loose files' are worth a second opinion.
        let could_use_one = program.is_some() && layout.convention != Convention::Icpc;
        let can_spare_the_reference =
            generates && judges && !needs_reference && !could_use_one && flags.reference.is_none();
        let reference = match &flags.reference {
            _ if interactor.is_some() => None,
            Some(flagged) if program.is_some_and(|program| program.is_same_as(flagged)) => {
                return Err(Error::new(format!("{flagged} cannot be its own reference")));
            }
            Some(flagged) => Some(flagged.clone()),
            None if flags.declines_a_reference && judges => None,
            None if needs_reference || could_use_one || can_spare_the_reference => {
                chooser.reference(needs_reference, has_a_sole_judge)?
            }
            None => None,
        };
        if has_only_a_spec && layout.spec.is_none() {
            chooser.vacancies.push(Vacancy { role: Role::Generator, rivals: Vec::new() });
        }
        let validators =
            chooser.all_or_flagged(&flags.validator, &layout.validators, Role::Validator)?;
        if let Some((interactor, checker)) = interactor.as_ref().zip(checkers.first()) {
            let cause = format!(
                "twinsolve runs no checker after an interactor. If the exit code of {interactor} is all that counts, leave out {checker} with --checker none"
            );
            return Err(Error::new(cause).with_remedy(["--checker none".to_owned()]));
        } else if !chooser.vacancies.is_empty() {
            return Err(vacancies::refusal(layout, &chooser.vacancies));
        }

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
            relies_on_the_checker: needs_reference
                && reference.is_none()
                && !flags.declines_a_reference,
            reference,
            has_a_flagged_reference: flags.reference.is_some(),
            can_spare_the_reference,
            lacks_a_validator: flags.validator.is_none()
                && layout.cannot_run(Role::Validator).is_some(),
            has_flagged_validator: flags.validator.is_some(),
            generators,
            validators,
            declines_a_checker: flags.declines_a_checker,
            checkers,
            has_icpc_checkers: layout.convention == Convention::Icpc && flags.checker.is_none(),
            witness: interactor.as_ref().and_then(|_| chooser.witness(&subjects)),
            interactor: interactor.filter(|_| judges),
            has_an_icpc_interactor: layout.convention == Convention::Icpc
                && flags.interactor.is_none(),
            subjects,
            printers: cases.iter().filter_map(printer).collect(),
        })
    }

    pub fn has_a_sole_checker(&self) -> bool {
        self.reference.is_none() && !self.checkers.is_empty() && !self.has_icpc_checkers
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
            ("interactor", names(self.interactor.as_slice())),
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
            .map(|(role, who)| format!("\n  {role:10} {who}"));
        format!("{}: {format}{}", layout.name(), rows.collect::<String>())
    }
}
