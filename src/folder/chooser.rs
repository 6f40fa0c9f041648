//! Picks the programs for one role, from those that a folder and the flags offer.

use super::layout::Convention;
use super::names::Name;
use super::vacancies::Vacancy;
use super::{Entry, Layout, Role};
use crate::Error;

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
    pub interactor: Option<Entry>,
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

pub(super) struct Chooser<'a> {
    pub layout: &'a Layout,
    pub flags: &'a Overrides,
    pub program: Option<&'a Entry>,
    pub vacancies: Vec<Vacancy>,
}

impl Chooser<'_> {
    /// The program that is checked has no other role, whatever its name. Nor has a flagged reference.
    pub fn others(&self, entries: &[Entry]) -> Vec<Entry> {
        let taken = || self.program.into_iter().chain(&self.flags.reference);
        entries
            .iter()
            .filter(|entry| !taken().any(|other| other.is_same_as(entry)))
            .cloned()
            .collect()
    }

    pub fn reference(
        &mut self,
        is_needed: bool,
        has_a_checker: bool,
    ) -> Result<Option<Entry>, Error> {
        let (layout, rivals) = (self.layout, self.others(&self.layout.right));
        let is_open = match rivals.len() {
            0 => is_needed && !has_a_checker,
            1 => false,
            _ => layout.convention == Convention::Loose && (is_needed || self.program.is_some()),
        };
        if let ([own], true, true) =
            (&layout.right[..], rivals.is_empty() && is_open, layout.candidates.is_empty())
        {
            return Err(Error::new(format!(
                "{own} cannot be its own reference. Add --reference FILE"
            )));
        }
        let is_unclear = rivals.len() > 1 && layout.convention == Convention::Loose;
        let chosen = rivals.first().filter(|_| !is_unclear).cloned();
        self.vacancies.extend(is_open.then_some(Vacancy { role: Role::Reference, rivals }));
        Ok(chosen)
    }

    pub fn interactor(&mut self, purpose: Purpose<'_>) -> Result<Option<Entry>, Error> {
        let (layout, flags) = (self.layout, self.flags);
        match (
            &self.all_or_flagged(&flags.interactor, &layout.interactors, Role::Interactor)?[..],
            purpose,
        ) {
            ([_, ..], Purpose::Solve) => {
                Err(Error::in_file(&layout.folder, "an interactive problem has no answer to print"))
            }
            ([_, second, ..], _) if layout.convention == Convention::Icpc => {
                Err(Error::new(format!(
                    "{second} is a second output validator, and a program can only talk to one"
                )))
            }
            (all, _) => Ok(all.first().cloned()),
        }
    }

    /// A brute force is none, since it may well ask too many questions.
    pub fn witness(&self, subjects: &[Entry]) -> Option<Entry> {
        let is_fit = |entry: &&Entry| {
            !Name::of(entry.file()).is_of_a_brute_force()
                && !subjects.iter().any(|it| it.is_same_as(entry))
        };
        self.flags.reference.as_ref().or(self.layout.right.iter().find(is_fit)).cloned()
    }

    pub fn subjects(
        &self,
        purpose: Purpose<'_>,
        reference: Option<&Entry>,
    ) -> Result<Vec<Entry>, Error> {
        let layout = self.layout;
        let subjects: Vec<Entry> = match purpose {
            Purpose::Check { program: Some(program), .. } => {
                // Its package may know how it is built.
                let wrong = layout.wrong.iter().map(|wrong| &wrong.entry);
                let own = layout.right.iter().chain(wrong).find(|own| own.is_same_as(program));
                vec![Entry {
                    build: own.map(|own| own.build.clone()).unwrap_or_default(),
                    ..program.clone()
                }]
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
    pub fn all_or_flagged(
        &mut self,
        flagged: &Option<Entry>,
        own: &[Entry],
        role: Role,
    ) -> Result<Vec<Entry>, Error> {
        if let Some(flagged) = flagged {
            return Ok(vec![flagged.clone()]);
        }
        let own = self.others(own);
        if own.len() > 1 && self.layout.convention != Convention::Icpc {
            self.vacancies.push(Vacancy { role, rivals: own.clone() });
        }
        // Without a package's validator, our own cases are only unchecked.
        let can_be_spared = role == Role::Validator && self.layout.convention != Convention::Loose;
        match self.layout.cannot_run(role) {
            Some(cause) if own.is_empty() && !can_be_spared => {
                Err(Error::new(format!("{cause}. Add {} COMMAND", role.flag())))
            }
            _ => Ok(own),
        }
    }
}
