//! How a descent shares its runs among passes.

use std::sync::Mutex;
use std::time::Duration;

use super::descent::Descents;
use super::trials::Trials;
use crate::engine::{Attempt, Deadline, OnSuccess, Pass, Proposals, Setup, evaluate, ready};
use crate::library::typed::toy::{self, ANY};

type Case = Vec<u8>;

/// Only a case that starts with this fails.
const BUG: u8 = 255;

fn pass(
    price: usize,
    on_success: OnSuccess,
    propose: impl Fn(&Case) -> Option<Vec<Case>> + Sync + 'static,
) -> Pass<'static, Case> {
    let propose = move |case: &Case| -> Option<Proposals<'static, Case>> {
        Some(Box::new(propose(case)?.into_iter().map(ready)))
    };
    Pass { propose: Box::new(propose), price, is_costly: false, on_success }
}

/// It proposes 250 cases that start with `mark`, and so pass.
fn useless(mark: u8, price: usize) -> Pass<'static, Case> {
    pass(price, OnSuccess::Resume, move |_| Some((0..250).map(|nth| vec![mark, nth]).collect()))
}

fn without_the_last(case: &Case) -> Case {
    case[..case.len() - 1].to_vec()
}

/// The cases that were run, and the smallest failure.
fn descend(passes: &[Pass<'_, Case>], len: usize, stall: usize) -> (Vec<Case>, Case) {
    let runs = Mutex::new(Vec::new());
    let subject = toy::wrong_if(|case| {
        runs.lock().unwrap().push(case.clone());
        case.first() == Some(&BUG)
    });
    let setup = Setup { jobs: 1, ..Setup::new(&ANY, &[], 1) };
    let setup = Setup { subjects: &[&subject], ..setup };
    let first = evaluate(&ANY, setup.subjects, &vec![BUG; len], Attempt::FULL).unwrap();
    let first = first.failure().unwrap();
    let trials = Trials::new(&setup, first, true, Deadline::NEVER, Duration::MAX, None);
    let smallest = Descents::new(trials, passes).descend(first.clone(), stall);
    (runs.lock().unwrap()[1..].to_vec(), smallest.case.clone())
}

#[test]
fn a_pass_at_four_times_the_price_gets_far_fewer_runs_and_a_stall_ends_both() {
    let (runs, _) = descend(&[useless(4, 4), useless(1, 1)], 9, 200);
    let runs_of = |mark| runs.iter().filter(|case| case[0] == mark).count();
    assert!(runs_of(4) > 0 && runs_of(1) > 3 * runs_of(4));
    assert!((200..216).contains(&runs.len()));
}

#[test]
fn a_pass_that_pays_gets_the_runs_from_one_that_does_not() {
    let useful = pass(1, OnSuccess::StartOver, |case| Some(vec![without_the_last(case)]));
    let (runs, smallest) = descend(&[useless(1, 1), useful], 40, usize::MAX);
    assert_eq!(smallest, [BUG]);
    let halfway = runs.iter().position(|case| case.len() == 31).unwrap();
    assert_eq!(halfway, 16 + 8, "after one turn of the useless pass");
}

#[test]
fn after_a_success_a_pass_goes_on_as_it_says() {
    // The second proposal fails, and each shows the length of the case that it was made from.
    let propose = |case: &Case| {
        let len = case.len() as u8;
        (len > 7).then(|| vec![vec![0, len], without_the_last(case), vec![2, len]])
    };
    let next_run =
        |on_success| descend(&[pass(1, on_success, propose)], 9, usize::MAX).0[2].clone();
    assert_eq!(next_run(OnSuccess::StartOver), [0, 8]);
    assert_eq!(next_run(OnSuccess::Resume), [BUG; 7]);
    assert_eq!(next_run(OnSuccess::Advance), [2, 8]);

    let runs = descend(&[pass(1, OnSuccess::Continue, propose)], 9, usize::MAX).0;
    assert_eq!(runs[2..], [[2, 8]], "it does not come round to the first proposals");
}

#[test]
fn a_pass_stays_with_the_last_failure_that_it_can_work_on() {
    let any = pass(1, OnSuccess::StartOver, |case| Some(vec![without_the_last(case)]));
    let show_the_length = |case: &Case| (case.len() >= 4).then(|| vec![vec![0, case.len() as u8]]);
    let long_only = pass(100, OnSuccess::StartOver, show_the_length);
    let (runs, smallest) = descend(&[any, long_only], 6, usize::MAX);
    assert_eq!(smallest, [BUG]);
    assert_eq!(runs.last(), Some(&vec![0, 4]));
}
