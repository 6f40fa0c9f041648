//! A saved failure was legal when it was saved. Since then the folder may have got a validator, another
//! reference, or another problem.

use super::Folder;
use super::case::Case;
use super::fixed::Answer;
use super::identity::SavedFor;
use crate::engine::{Attempt, Cancelled, Halt, Ruling};
use crate::text;

impl Folder {
    /// It stays given while all shows that it is this problem's. Otherwise only a validator vouches for it.
    pub(super) fn reviewed(&self, saved: Case, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let Some(fixed) = saved.fixed() else { return Ok(saved) };
        self.maker.validators.admit(&saved, Attempt::exact(cancelled))?;
        let has_its_answer = match self.gives_the_saved_answer(&saved, cancelled) {
            Err(Halt::Fault(_)) if fixed.record.is_some() => {
                return Err(Halt::Skipped("that the reference cannot answer"));
            }
            other => other?,
        };
        if let (false, Some(file)) = (has_its_answer, saved.stored_answer().and_then(Answer::path))
        {
            self.outdated.lock().expect("nothing panics with this lock").insert(file.to_owned());
        }
        let is_given = fixed.record.is_none()
            || has_its_answer && self.identity.problem_of(fixed) == SavedFor::ThisProblem;
        Ok(if is_given {
            saved
        } else {
            Case { provenance: self.maker.validators.provenance(), ..saved }
        })
    }

    /// Also true if either answer is missing.
    fn gives_the_saved_answer(&self, case: &Case, cancelled: Cancelled<'_>) -> Result<bool, Halt> {
        let Some(reference) = &self.reference else { return Ok(true) };
        let answer = reference.answer(case, Attempt::exact(cancelled))?;
        let Some((answer, saved)) = answer.zip(case.stored_answer()) else { return Ok(true) };
        match self.grader.rule(case, &answer, &saved.read()?, cancelled) {
            Err(Halt::Cancelled) => Err(Halt::Cancelled),
            ruling => Ok(matches!(ruling, Ok(Ruling::Accepted))),
        }
    }

    /// For a failure on a case that may have been saved before the generator was mended.
    pub fn caveat_on_a_saved_case(&self, case: &Case) -> Option<String> {
        let fixed = case.fixed().filter(|fixed| self.identity.has_other_generators_than(fixed))?;
        let caveat = "the generator has changed since this case was saved. If it is illegal, delete its files";
        (!self.maker.has_validator()).then(|| format!("{}: {caveat}", fixed.name))
    }

    /// What the run showed of the saved answers.
    pub fn note(&self) -> Option<String> {
        let outdated = self.outdated.lock().expect("nothing panics with this lock");
        let more = match outdated.len().checked_sub(1)? {
            0 => String::new(),
            more => format!(" (and likewise {})", text::counted(more, "more file")),
        };
        let first = text::path(outdated.first()?);
        Some(format!(
            "{first}: the reference no longer gives this saved answer, so its new one is used{more}"
        ))
    }
}
