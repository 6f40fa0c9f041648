//! The whole flow in one call, for a `#[test]`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Outcome, Problem, Subject, Typed};
use crate::Error;
use crate::engine::shrink::Budget;
use crate::engine::{self, Extent, Listed, RunPlan, Setup};
use crate::library::in_process::{Settings, settings_methods};

/// Cross-checks a [`Subject`] against a [`Problem`]'s reference, and shrinks what it finds.
///
/// It tries earlier failures, then the problem's samples and edge cases, then generated cases.
///
/// ```
/// use twinsolve::{Check, Puyo, Subject, Verdict, puyo::Board};
///
/// let impatient = Subject::new("impatient", |board: &Board| board.chains().min(1));
/// let outcome = Check::new(&Puyo, impatient).seed(1).run()?;
///
/// assert_eq!(outcome.verdict(), Verdict::WrongAnswer);
/// assert_eq!(outcome.counterexample().unwrap().case.count(), 8);
/// # Ok::<(), twinsolve::Error>(())
/// ```
#[must_use = "a check does nothing until `assert` or `run`"]
pub struct Check<'a, P: Problem> {
    problem: &'a P,
    subject: Subject<'a, P>,
    settings: Settings,
}

impl<'a, P: Problem> Check<'a, P> {
    /// A check with a random seed, on all cores, that writes no file. It runs every stored case, and
    /// then generates for up to 30 s: enough cases to make 1,000, and at least 500. It has no
    /// [`timeout`](Check::timeout), but names a case that takes more than 5 s.
    pub fn new(problem: &'a P, subject: Subject<'a, P>) -> Self {
        Check { problem, subject, settings: Settings::default() }
    }

    settings_methods!();

    /// Runs the check.
    ///
    /// # Errors
    /// If it could not be made: no cases, a corpus that cannot be read, or a failing reference.
    pub fn run(&self) -> Result<Outcome<P>, Error> {
        let Check { problem, subject, settings } = self;
        let (watch, ran_out) = (settings.watch()?, AtomicBool::new(false));
        let target = Typed {
            watch: Some(&watch),
            ran_out_of_bytes: Some(&ran_out),
            ..subject.target(problem)
        };
        let (mut conclusion, notes) =
            settings.run(&target, subject, Budget::DEFAULT, &watch, &|case| problem.print(case))?;
        if ran_out.load(Relaxed) {
            let warning = "the generator ran out of bytes, so some cases end in constant choices";
            conclusion.warnings.push(warning.to_owned());
        }
        Ok(Outcome::new(problem, &subject.name, watch.seed(), conclusion, notes))
    }

    /// Runs the check as a test. A pass prints what it tried.
    ///
    /// # Panics
    /// With the counterexample drawn, if there is one; or if the check could not be made.
    #[track_caller]
    pub fn assert(&self) {
        match self.run() {
            Ok(outcome) if outcome.counterexample().is_some() => panic!("{outcome}"),
            Ok(outcome) => eprintln!("{outcome}"),
            Err(error) => panic!("could not check {}: {error}", self.subject.name),
        }
    }
}

/// On how many of `cases`, run in order on one job, the subject agrees before it first fails.
pub fn agreements<P: Problem>(problem: &P, subject: &Subject<'_, P>, cases: &[P::Case]) -> u64 {
    let target = subject.target(problem);
    let plan = RunPlan::search(cases.iter().cloned().map(Listed::unnamed).collect(), 0);
    let conclusion = engine::run(
        &Setup { jobs: 1, ..Setup::new(&target, &[subject], 0) },
        RunPlan { extent: Extent::Listed, ..plan },
    );
    conclusion.map_or(0, |ran| ran.tally.cases - u64::from(ran.finding.is_some()))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Verdict;
    use crate::library::typed::toy::{self, Sum};

    #[test]
    fn a_pass_says_what_was_tried() {
        let outcome = Check::new(&Sum, toy::right().legal_only()).seed(8).cases(20).run().unwrap();
        assert_eq!((outcome.verdict(), outcome.seed(), outcome.cases()), (Verdict::Agree, 8, 20));
        assert_eq!(outcome.labels().map(|(_, count)| count).sum::<u64>(), 20);
        assert_eq!(outcome.labels().next().unwrap().0.to_string(), "length 0");
        assert_eq!(
            format!("{outcome:?}"),
            "toy agreed with the reference on 20 cases (seed 8)\n\
             tried: sizes from 1 to 29\n\
             warning: the budget ended the run after 19 generated cases, short of the usual 500"
        );
        let brief = Check::new(&Sum, toy::right()).time(Duration::ZERO).jobs(1);
        assert_eq!(brief.run().unwrap().cases(), 1);
    }

    #[test]
    fn cases_that_only_leaves_out_are_counted_apart_and_never_shrunk_to() {
        let is_long = |case: &Vec<u8>| case.len() > 3;
        let subject = toy::wrong_if(|case| !is_long(case)).only(is_long);
        let outcome = Check::new(&Sum, subject).seed(1).run().unwrap();
        assert_eq!(
            (outcome.verdict(), outcome.cases() + outcome.left_out()),
            (Verdict::Agree, 1000)
        );
        let shown = format!("skipped {} cases that `only` left out", outcome.left_out());
        assert!(outcome.left_out() > 300 && outcome.to_string().contains(&shown), "{outcome}");

        let outcome = Check::new(&Sum, toy::wrong_if(|_| true).only(is_long)).seed(1).run();
        assert_eq!(outcome.unwrap().counterexample().unwrap().case, [0; 4]);
        let rare = toy::right().only(|case| case.contains(&7));
        let error = Check::new(&Sum, rare).seed(1).run().unwrap_err().to_string();
        assert!(error.starts_with("`only` left out 9"), "{error}");
    }

    #[test]
    fn one_job_keeps_the_subject_on_the_calling_thread() {
        let caller = std::thread::current().id();
        let subject = toy::wrong_if(|_| std::thread::current().id() != caller);
        Check::new(&Sum, subject).seed(1).jobs(1).assert();
    }

    #[test]
    fn a_failure_that_does_not_repeat_is_reported_with_that_doubt() {
        let once = std::sync::atomic::AtomicBool::new(true);
        let subject = toy::wrong_if(|_| once.swap(false, std::sync::atomic::Ordering::Relaxed));
        let outcome = Check::new(&Sum, subject).seed(1).jobs(1).run().unwrap();
        assert!(
            outcome.to_string().contains("warning: the subject does not answer the same each time")
        );
    }

    #[test]
    fn a_saved_failure_is_the_first_case_of_the_next_run() {
        let root = tempfile::tempdir().unwrap();
        let subject = toy::wrong_if(|case| case.contains(&77));
        let check = Check::new(&Sum, subject).seed(1).jobs(1).corpus(root.path());
        let first = check.run().unwrap();
        assert_eq!(first.counterexample().unwrap().case, [77]);
        assert_eq!(std::fs::read_to_string(first.path().unwrap()).unwrap(), "77\n");
        assert!(first.cases() > 1 && !first.to_string().contains("each time"));
        assert_eq!(check.run().unwrap().cases(), 1);
    }

    #[test]
    fn a_case_that_would_not_load_again_is_reported_but_not_saved() {
        let root = tempfile::tempdir().unwrap();
        let subject = Subject::new("wrong", |_| 0_u32);
        let outcome = Check::new(&toy::Misprinted, subject).corpus(root.path()).run().unwrap();
        assert!(outcome.to_string().contains("not saved: it would not load again"), "{outcome}");
        assert!(outcome.path().is_none() && root.path().read_dir().unwrap().next().is_none());
    }

    #[test]
    #[should_panic(expected = "Smallest found:\n\n0\n\nexpected: 0\nactual:   1")]
    fn a_failed_assertion_shows_the_counterexample() {
        Check::new(&Sum, toy::wrong_if(|case| !case.is_empty())).seed(1).assert();
    }

    #[test]
    #[should_panic(expected = "could not check toy: there is no case to run")]
    fn no_cases_is_never_a_pass() {
        Check::new(&Sum, toy::right()).cases(0).assert();
    }
}
