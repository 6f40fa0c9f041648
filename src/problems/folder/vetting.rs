//! A wrong reference would accuse right programs, so it must first give the known answers.

use super::Folder;
use super::fixed::{Kind, read_file};
use crate::engine::{Attempt, Cancelled, Halt, Ruling, Spec};
use crate::text;

/// Beyond the samples, the reference is tried on at most this many fixed cases, of this many bytes.
const MOST_VETTED: usize = 10;
const LARGEST_VETTED: u64 = 1000;

impl Folder {
    /// A reference that fails and can be spared is dropped, with a note.
    pub fn vet_reference(&mut self, cancelled: Cancelled<'_>) -> Result<Option<String>, Halt> {
        match self.try_reference(cancelled) {
            Err(Halt::Fault(error)) if self.can_spare_the_reference => {
                self.reference = None;
                Ok(Some(format!("only the stored answers are used: {error}")))
            }
            other => other.map(|()| None),
        }
    }

    fn try_reference(&self, cancelled: Cancelled<'_>) -> Result<(), Halt> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let answered =
            self.layout.fixed.iter().filter_map(|case| Some((case, case.answer.as_ref()?)));
        let (samples, mut others): (Vec<_>, Vec<_>) =
            answered.partition(|(case, _)| case.kind == Kind::Sample);
        others.retain(|(case, _)| case.size() <= LARGEST_VETTED);
        others.sort_by_key(|(case, _)| case.size());
        for (fixed, answer) in samples.into_iter().chain(others.into_iter().take(MOST_VETTED)) {
            let (case, answer) = (self.open(fixed, cancelled)?, read_file(answer)?);
            self.admit(&case, Attempt::cold(cancelled))?;
            let output = match reference.answer(&case, Attempt::cold(cancelled))? {
                Some(output) => output,
                None if fixed.kind == Kind::Sample => continue,
                None => break,
            };
            if let Ruling::Rejected(why) = self.grader.judge(&case, &answer, &output, cancelled)? {
                let [answer, output] =
                    [answer, output].map(|it| text::visible(&text::excerpt(&text::lossy(&it))));
                let what = if fixed.kind == Kind::Sample { "a sample" } else { "a fixed case" };
                let cause = format!(
                    "{} gets {what} wrong\nexpected: {answer}\nactual:   {output}\n{why}",
                    reference.helper
                );
                return Err(case.fault(cause).into());
            }
        }
        Ok(())
    }
}
