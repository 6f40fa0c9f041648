//! Why a failure may be no fault of the subject's.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::Folder;
use super::case::{Case, Origin};
use super::layout::Convention;
use super::spec::FolderSpec;
use crate::engine::{Attempt, Cancelled, Halt, Provenance, Rejection, Verdict};
use crate::format::InputModel;
use crate::text;

const STEERED: &str = "twinsolve made the input by steering the generator's random draws, and no validator says \
    that it is legal. Many generators are legal only by luck, as with distinct values. Add a validator, or \
    --trust-generator if all that yours can print is legal";
const RESEEDED: &str = "the generator always prints one case, so twinsolve gave it other random draws, and no \
    validator says that the input is legal. Seed it from its argument, or add a validator or --trust-generator";
const EDITED: &str =
    "twinsolve made this input by editing another, and no validator says that it is legal";
const CPYTHON: &str = "the program ran under CPython, and the judge may have PyPy, which is many times faster. Check \
    it as `-- pypy3 FILE`, or pass --timeout to say how long it may take here";
const NO_ANSWER: &str = "the checker does not accept the reference's answer to this input either, so it may break \
    a promise of the statement that the validator does not check";
const STRAY: &str = "has no answer beside it and is not laid out as the generator's cases are, so it \
    may be another problem's input. If it is, move it away";
const SAVED: &str = "was saved when the reference or the generator was another, so it may be \
    another problem's input, and no validator says that it is legal. If it is illegal, delete its files";

type Failed<'a> = Rejection<'a, Case, Option<Bytes>>;

impl Folder {
    /// Whether no difference between two answers is a verdict.
    pub fn needs_a_checker(&self) -> bool {
        self.grader.may_differ.is_some()
    }

    /// What is in doubt, if anything is.
    pub(super) fn question_about(
        &self,
        failed: &Failed<'_>,
        attempt: Attempt<'_>,
    ) -> Option<String> {
        let (case, cancelled) = (failed.case, &|| attempt.is_over());
        let may_differ =
            self.grader.may_differ.as_ref().filter(|_| failed.verdict == Verdict::WrongAnswer);
        if let Some(cause) = may_differ {
            return Some(format!("both answers may be right, since {cause}. Add a checker"));
        }
        if let Some(question) = self.suspicion.and_then(|it| it.question(case, failed.verdict)) {
            return Some(question.to_owned());
        }
        let doubt = self
            .doubt_the_input(case, cancelled)
            .or_else(|| self.doubt_by_the_checker(failed, cancelled))
            .or_else(|| self.interactor.as_ref()?.doubt_a_case(case, attempt.cancelled));
        doubt.or_else(|| match failed.verdict {
            Verdict::WrongAnswer if !case.is_given() => self.doubt_a_brute_force(failed, cancelled),
            Verdict::Timeout | Verdict::MemoryLimit if case.fixed().is_none() => self
                .doubt_a_limit(failed, attempt.cancelled)
                .or_else(|| self.doubt_cpython(failed, attempt.cancelled)),
            _ => None,
        })
    }

    fn doubt_the_input(&self, case: &Case, cancelled: Cancelled<'_>) -> Option<String> {
        match (case.provenance, &case.origin) {
            (Provenance::Given, _) => self.doubt_a_stray_file(case, cancelled),
            (Provenance::Validated, _) => {
                self.doubt_the_validator(case, cancelled).or_else(|| self.doubt_a_size(case))
            }
            (_, Origin::Drawn(_) | Origin::Edited(_)) if self.maker.spec().is_some() => {
                self.maker.validators.spec_in_doubt().map(FolderSpec::question)
            }
            (_, Origin::Drawn(_)) => {
                unreachable!("a spec is only learnt from a validator that vouches")
            }
            (_, Origin::Generated(recipe)) => {
                let generator = &self.maker.generators[recipe.generator];
                Some(
                    if generator.is_left_alone_for(recipe.seed) { STEERED } else { RESEEDED }
                        .to_owned(),
                )
            }
            (_, Origin::Fixed(fixed)) => Some(format!("{} {SAVED}", fixed.name)),
            (_, Origin::Edited(ancestor)) => {
                Some(match self.doubt_the_input(ancestor, cancelled) {
                    Some(doubt) => {
                        format!("this is an edit of an input that is itself in doubt: {doubt}")
                    }
                    None => EDITED.to_owned(),
                })
            }
        }
    }

    /// A validator seldom checks a promise that an answer exists. Before a wrong answer, the grader has looked.
    fn doubt_by_the_checker(
        &self,
        failed: &Failed<'_>,
        cancelled: Cancelled<'_>,
    ) -> Option<String> {
        let is_unexamined = failed.verdict != Verdict::WrongAnswer && !failed.case.is_given();
        let answer = failed.expected.as_ref().filter(|_| is_unexamined)?;
        let refusal =
            self.grader.require_accepted(failed.case, answer, "the reference's answer", cancelled);
        matches!(refusal, Err(Halt::Fault(_))).then(|| NO_ANSWER.to_owned())
    }

    /// A loose file with no answer may be left over from another problem.
    fn doubt_a_stray_file(&self, case: &Case, cancelled: Cancelled<'_>) -> Option<String> {
        let is_stray = |case: &Case| case.fixed().is_some_and(|fixed| fixed.may_be_stray);
        if !is_stray(case) || self.maker.has_validator() || self.maker.generators.is_empty() {
            return None;
        }
        let others =
            self.maker.examples(cancelled).ok()?.cases.iter().filter(|other| !is_stray(other));
        let others: Vec<Bytes> = others.map(|other| other.input.clone()).collect();
        let has_a_word = |input: &Bytes| text::tokens(input).flatten().any(u8::is_ascii_alphabetic);
        let has_the_only_word = has_a_word(&case.input) && !others.iter().any(has_a_word);
        let is_unlike =
            || has_the_only_word || !InputModel::new(&others, true).has_a_format_for(&case.input);
        let name = &case.fixed()?.name;
        (!others.is_empty() && is_unlike()).then(|| format!("{name} {STRAY}"))
    }

    /// An edit is never much larger than the case that it is made from.
    fn doubt_a_size(&self, case: &Case) -> Option<String> {
        case.ancestor().drawing().and_then(|_| self.maker.doubt_a_size(case))
    }

    /// One that prints its ruling and always exits 0 has not accepted the case.
    fn doubt_the_validator(&self, case: &Case, cancelled: Cancelled<'_>) -> Option<String> {
        if self.layout.convention != Convention::Loose || !self.maker.has_validator() {
            return None;
        }
        let remarks_on = |case| self.maker.validators.remarks_on(case, cancelled);
        let known = self.maker.examples(cancelled).map_or(&[][..], |known| &known.cases);
        let given = known.iter().chain([case.ancestor()]).filter(|other| other.is_given());
        let given: BTreeMap<&Bytes, &Case> = given.map(|other| (&other.input, other)).collect();
        let (own, usual) =
            (remarks_on(case)?, Vec::from_iter(given.into_values().filter_map(remarks_on)));
        let is_odd_one_out =
            usual.len() > 1 && usual.iter().all(|other| *other == usual[0]) && own != usual[0];
        is_odd_one_out.then(|| {
            let [own, usual] = [&own, &usual[0]].map(|remarks| text::excerpt(&text::lossy(&remarks.concat())));
            format!(
                "the validator prints {own:?} for this input, and {usual:?} for all of yours. To reject an input \
                 it must exit with a code other than 0"
            )
        })
    }

    /// A brute force is written for the values that its generator makes. On others it may be the one
    /// that is wrong.
    fn doubt_a_brute_force(&self, failed: &Failed<'_>, cancelled: Cancelled<'_>) -> Option<String> {
        let name = &self.reference.as_ref().filter(|reference| reference.is_brute_force)?.helper;
        let has_usual_values = || {
            self.maker.examples(cancelled).is_ok_and(|known| known.has_usual_values(failed.case))
        };
        match first_difference(failed.expected.as_ref()?, failed.actual?) {
            Some([expected, actual]) if wraps_to(actual, expected) => Some(format!(
                "{name} is a brute force, and its answer is the program's after an overflow"
            )),
            // Only a change of sign shows an overflow. An answer modulo 2^32 could be meant.
            Some([expected, actual])
                if wraps_to(expected, actual) && (expected < 0) != (actual < 0) =>
            {
                None
            }
            _ if has_usual_values() => None,
            _ => Some(format!(
                "{name} is a brute force, and your own cases do not show that it is right on values like these, \
                 or has room for as many. So either program may be the one that is wrong. A reference that is not named as a brute \
                 force is trusted on every legal input"
            )),
        }
    }

    /// On a hard case of ours it may be fifty times slower than PyPy. On one like the samples, it has hung.
    fn doubt_cpython(&self, failed: &Failed<'_>, cancelled: Cancelled<'_>) -> Option<String> {
        let applies = self.may_be_meant_for_pypy
            && failed.verdict == Verdict::Timeout
            && !failed.case.is_given();
        let is_usual = || {
            self.maker.examples(cancelled).is_ok_and(|known| known.has_usual_values(failed.case))
        };
        (applies && !is_usual()).then(|| CPYTHON.to_owned())
    }

    /// A limit is only fair on a case that an accepted solution is well within it on.
    fn doubt_a_limit(&self, failed: &Failed<'_>, cancelled: Cancelled<'_>) -> Option<String> {
        let reference = self.reference.as_ref().filter(|reference| !reference.is_brute_force)?;
        reference.is_strained_by(failed.case, failed.expected.is_some(), cancelled).then(|| {
            format!(
                "{} is taken to be accepted, and on this input it too is over the limits here, or takes more \
                 than half of the time",
                reference.helper
            )
        })
    }
}

/// The first two tokens that differ, if both are integers.
fn first_difference(expected: &[u8], actual: &[u8]) -> Option<[i128; 2]> {
    let (expected, actual) =
        text::tokens(expected).zip(text::tokens(actual)).find(|(a, b)| a != b)?;
    let integer = |token| str::from_utf8(token).ok()?.parse().ok();
    Some([integer(expected)?, integer(actual)?])
}

/// Whether `whole` becomes `wrapped` in an integer of 32 or 64 bits that is too small for it.
fn wraps_to(whole: i128, wrapped: i128) -> bool {
    let signed = [(whole as i32).into(), (whole as i64).into()];
    let unsigned = [(whole as u32).into(), (whole as u64).into()];
    whole != wrapped && (signed.contains(&wrapped) || whole > 0 && unsigned.contains(&wrapped))
}
