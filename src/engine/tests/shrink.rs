use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::{Toy, failure, scripted};
use crate::engine::shrink::{Budget, Doubt, Shrunk, shrink, smaller};
use crate::engine::{Executor, Halt, Reply, Setup, Target, Verdict};
use crate::library::typed::Typed;
use crate::library::typed::toy::{self, ANY, SORTED};
use crate::puyo::Board;
use crate::puzzle::State;
use crate::{Problem, Puyo, Puzzle, Subject};

const SMALL: Budget = Budget { runs: 600, patience: 200, ..Budget::DEFAULT };

fn shrunk_by<T: Target>(setup: &Setup<'_, T>, case: T::Case, budget: Budget) -> Shrunk<T> {
    shrink(setup, &failure(setup.target, setup.subjects[0], &case).unwrap(), budget, None)
}

fn shrunk(subject: &dyn Executor<Toy>, case: &[u8], budget: Budget) -> Shrunk<Toy> {
    shrunk_by(&Setup { jobs: 1, ..Setup::new(&ANY, &[subject], 1) }, case.to_vec(), budget)
}

#[test]
fn it_reaches_the_smallest_case_with_any_number_of_jobs() {
    let subject = toy::wrong_if(|case| case.iter().filter(|&&n| n >= 100).count() >= 2);
    let run = |jobs| {
        let case = vec![3, 120, 7, 105, 110];
        let shrunk = shrunk_by(&Setup { jobs, ..Setup::new(&ANY, &[&subject], 1) }, case, SMALL);
        assert!(shrunk.doubt.is_none() && !shrunk.out_of_time);
        (shrunk.failure.case.clone(), shrunk.runs)
    };
    assert_eq!(run(1).0, [100, 100]);
    assert_eq!(run(4), run(1));
}

#[test]
fn no_case_is_run_twice_but_to_confirm_and_all_are_legal() {
    let seen = Mutex::new(Vec::new());
    let subject = toy::wrong_if(|case| {
        seen.lock().unwrap().push(case.clone());
        toy::sum(case) > 50
    });
    let first = vec![20, 30, 40];
    let result =
        shrunk_by(&Setup { jobs: 1, ..Setup::new(&SORTED, &[&subject], 1) }, first.clone(), SMALL);
    let mut seen = seen.lock().unwrap();
    assert!(seen.iter().all(|case| case.is_sorted()));
    seen.retain(|case| *case != first && *case != result.failure.case);
    assert_eq!([seen.len(), seen.iter().collect::<HashSet<_>>().len()], [result.runs - 1; 2]);
}

#[test]
fn a_crash_keeps_its_verdict_and_its_site() {
    let subject = Subject::new("all three", |case: &Vec<u8>| {
        assert!(case.len() < 3, "too long");
        assert!(case.len() != 2, "a pair");
        u32::MAX
    });
    let failure = shrunk(&subject, &[9, 9, 9, 9], SMALL).failure;
    assert_eq!((failure.verdict, &failure.case), (Verdict::Crash, &vec![0, 0, 0]));
    assert!(failure.detail.contains("too long"));
}

#[test]
fn a_wrong_answer_does_not_shrink_to_a_wrong_step_but_a_wrong_step_may() {
    // It leaves the wrong board after every step, and miscounts only from ten puyos up.
    let subject = Subject::new("sloppy", |board: &Board| {
        vec![*board; board.chains() as usize + usize::from(board.count() >= 10)]
    });
    let size = |rows: &[&str]| {
        let (target, board) = (Typed::new(&Puyo, false), Board::from_bottom_rows(rows));
        let budget = Budget { patience: 0, ..SMALL };
        shrunk_by(&Setup::new(&target, &[&subject], 1), board.unwrap(), budget).failure.case.count()
    };
    assert_eq!([size(&["RRRRRR", "RRRRRR"]), size(&["RRRRRR"])], [10, 4]);
}

#[test]
fn restarts_leave_a_dead_end() {
    let subject = toy::wrong_if(|case| *case == [7, 7, 7, 7] || case.len() == 1);
    assert_eq!(shrunk(&subject, &[7, 7, 7, 7], SMALL).failure.case, [0]);
}

#[test]
fn restarts_end_when_they_stop_gaining_and_more_time_buys_more_of_them() {
    let runs =
        |budget| shrunk(&toy::wrong_if(|case| *case == [7, 7, 7, 7]), &[7, 7, 7, 7], budget).runs;
    assert!((100..300).contains(&runs(SMALL)));
    assert!(runs(SMALL.lasting(SMALL.time * 10)) > SMALL.runs);
}

#[test]
fn it_says_when_time_is_up() {
    let result = shrunk(&toy::wrong_if(|_| true), &[1, 2, 3], SMALL.lasting(Duration::ZERO));
    assert_eq!((result.runs, result.out_of_time, result.doubt), (0, true, None));
}

#[test]
fn an_interrupt_keeps_the_best_case_so_far() {
    let interrupt = AtomicBool::new(false);
    let subject = toy::wrong_if(|case| {
        interrupt.fetch_or(case.len() == 2, Relaxed);
        true
    });
    let setup =
        Setup { target: &ANY, subjects: &[&subject], seed: 1, jobs: 1, monitor: &interrupt };
    assert_eq!(shrunk_by(&setup, vec![1, 2, 3, 4], SMALL).failure.case.len(), 2);
}

#[test]
fn a_subject_that_is_not_repeatable_is_noticed_before_any_shrinking() {
    let calls = AtomicU32::new(0);
    let result = shrunk(&toy::wrong_if(|_| calls.fetch_add(1, Relaxed) != 2), &[1, 2, 3], SMALL);
    assert_eq!((result.runs, result.doubt), (0, Some(Doubt::FailsOnlyAtTimes)));
}

#[test]
fn answers_that_vary_but_are_always_wrong_shrink_with_that_doubt() {
    let calls = AtomicU32::new(9999);
    let result = shrunk(&Subject::new("noise", |_| calls.fetch_add(1, Relaxed)), &[1, 2], SMALL);
    assert_eq!((result.failure.case.len(), result.doubt), (0, Some(Doubt::AnswersVary)));
}

#[test]
fn a_result_that_does_not_fail_again_gives_way_to_the_first_failure() {
    let seen = Mutex::new(HashSet::new());
    let subject =
        toy::wrong_if(|case| *case == [1, 2, 3] || seen.lock().unwrap().insert(case.clone()));
    let result = shrunk(&subject, &[1, 2, 3], SMALL);
    assert_eq!(
        (&result.failure.case, result.doubt),
        (&vec![1, 2, 3], Some(Doubt::FailsOnlyAtTimes))
    );
}

#[test]
fn a_case_that_only_times_out_early_is_not_the_result() {
    let subject = scripted(|case, attempt| {
        Ok(match case.len() >= if attempt.is_provisional { 1 } else { 3 } {
            true => Reply::broke(Verdict::Timeout, ""),
            false => Reply::Answer(toy::sum(case)),
        })
    });
    let result = shrunk(&subject, &[5, 5, 5, 5], SMALL);
    assert_eq!((&result.failure.case, result.doubt), (&vec![0, 0, 0], None));
}

#[test]
fn a_problem_that_lists_its_cases_gives_the_very_smallest() {
    // No move and no restart is likely to lead from one of these to another.
    let wrong = ["867254301", "123740586", "236158470"].map(|text| text.parse().unwrap());
    let answer = |state: &State| if wrong.contains(state) { Some(99) } else { state.distance() };
    let puzzle = Puzzle::default();
    let target = Typed::new(&puzzle, false);
    let budget = Budget { runs: 300, patience: 300, ..SMALL };
    let result =
        shrunk_by(&Setup::new(&target, &[&Subject::new("rarely", answer)], 1), wrong[0], budget);
    assert_eq!(result.failure.case, wrong[1]);
}

#[test]
fn a_case_is_not_smaller_than_itself() {
    assert!(ANY.problem.simpler(&vec![0, 0]).contains(&vec![0, 0]));
    assert_eq!(smaller(&ANY, &vec![0, 0]), [[0], [0]]);
}

#[test]
fn a_timeout_keeps_to_the_budget_and_gives_the_smallest_confirmed_case() {
    // At the full limit, a run on anything but the first case only ends when it is cancelled.
    let subject = scripted(|case, attempt| {
        while !attempt.is_provisional && case.len() < 4 {
            if (attempt.cancelled)() {
                return Err(Halt::Cancelled);
            }
            std::thread::yield_now();
        }
        Ok(Reply::broke(Verdict::Timeout, ""))
    });
    let result = shrunk(&subject, &[5, 5, 5, 5], SMALL.lasting(Duration::from_millis(100)));
    assert_eq!((&result.failure.case, result.out_of_time, result.doubt), (&vec![5; 4], true, None));
}

#[test]
fn the_work_ends_once_a_small_case_has_been_idle() {
    let subject = toy::wrong_if(|case| *case == [7, 7, 7, 7]);
    let result =
        shrunk(&subject, &[7, 7, 7, 7], Budget { idle: Duration::ZERO, ..Budget::DEFAULT });
    assert!((64..100).contains(&result.runs) && !result.out_of_time);
}
