use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{Toy, scripted};
use crate::Error;
use crate::engine::{Conclusion, Extent, Halt, Listed, RunPlan, Setup, run};
use crate::library::typed::toy::{self, ANY, SORTED};

fn stored(count: u32) -> Vec<Listed<Vec<u8>>> {
    let in_a_file_of_its_own = |n: u32| Listed {
        file: Some(format!("{n}.in").into()),
        ..toy::listed(n.to_le_bytes().to_vec(), None)
    };
    (0..count).map(in_a_file_of_its_own).collect()
}

fn right_on(plan: RunPlan<'_, Toy>) -> Result<Conclusion<Toy>, Error> {
    run(&Setup { jobs: 1, ..Setup::new(&ANY, &[&toy::right()], 1) }, plan)
}

/// The cases run after `count` stored ones, and the warnings.
fn pass(count: u32, cases: Option<u64>, time: Option<Duration>) -> (u64, String) {
    let plan =
        RunPlan { extent: Extent::Limited { cases, time }, ..RunPlan::search(stored(count), 0) };
    let Conclusion { tally, warnings, .. } = right_on(plan).unwrap();
    (tally.cases, warnings.concat())
}

#[test]
fn any_number_of_jobs_finds_the_same_first_failure() {
    let subject = toy::wrong_if(|case| case.iter().filter(|&&n| n > 240).count() > 2);
    let first = |jobs| {
        let plan = RunPlan::search(vec![], u64::MAX);
        let Conclusion { tally, finding, .. } =
            run(&Setup { jobs, ..Setup::new(&ANY, &[&subject], 4) }, plan).unwrap();
        assert_eq!(tally.labels.values().sum::<u64>(), tally.cases);
        (finding.unwrap().first.case.clone(), tally.cases, tally.labels)
    };
    assert!(first(1).1 > 10);
    assert_eq!(first(1), first(5));
}

#[test]
fn shards_divide_listed_and_generated_cases() {
    let given = |shards: &[&str]| {
        let seen = Mutex::new(Vec::new());
        let subject = toy::wrong_if(|case| {
            seen.lock().unwrap().push(case.clone());
            false
        });
        for shard in shards {
            let plan = RunPlan { shard: shard.parse().unwrap(), ..RunPlan::search(stored(4), 504) };
            assert!(run(&Setup::new(&ANY, &[&subject], 1), plan).unwrap().warnings.is_empty());
        }
        let mut seen = seen.lock().unwrap().clone();
        seen.sort();
        seen
    };
    let whole = given(&["1/1"]);
    assert!(whole.len() == 504 && whole.contains(&vec![3, 0, 0, 0]));
    assert_eq!(whole, given(&["1/3", "2/3", "3/3"]));
}

#[test]
fn a_run_that_judges_no_case_is_an_error() {
    assert!(
        right_on(RunPlan { shard: "3/3".parse().unwrap(), ..RunPlan::search(vec![], 2) }).is_err()
    );
    let unsorted = RunPlan::search(vec![toy::listed(vec![2, 1], None)], 1);
    let error = run(&Setup::new(&SORTED, &[&toy::right()], 1), unsorted).err().unwrap();
    assert!(error.to_string().starts_with("no case was judged: skipped 1 case that"));
}

#[test]
fn by_default_the_whole_corpus_runs_and_500_cases_follow() {
    assert_eq!(pass(20, None, None), (1000, String::new()));
    assert_eq!(pass(1450, None, None), (1950, String::new()));
    assert_eq!(pass(20, Some(5000), None), (5000, String::new()));
}

#[test]
fn a_budget_that_cuts_either_part_says_so() {
    let says = |cases, words: &str| (cases, format!("the budget ended the run after {words}"));
    assert_eq!(pass(20, Some(5), None), says(5, "5 of 20 stored cases, and none was generated"));
    assert_eq!(pass(20, Some(519), None), says(519, "499 generated cases, short of the usual 500"));
    let no_time = Some(Duration::ZERO);
    assert_eq!(pass(1, None, no_time), says(1, "0 generated cases, short of the usual 500"));
    assert_eq!(pass(0, None, no_time), says(1, "1 generated case, short of the usual 500"));
}

#[test]
fn an_interrupt_cancels_the_case_in_hand_and_ends_the_run() {
    let interrupt = AtomicBool::new(false);
    let subject = scripted(|_, attempt| {
        assert!(!(attempt.cancelled)());
        interrupt.store(true, Relaxed);
        assert!((attempt.cancelled)());
        Err(Halt::Cancelled)
    });
    let setup =
        Setup { target: &ANY, subjects: &[&subject], seed: 1, jobs: 1, monitor: &interrupt };
    assert_eq!(run(&setup, RunPlan::search(vec![], 9)).unwrap().tally.cases, 0);
}

#[test]
fn a_stale_answer_is_an_error_and_no_verdict() {
    let error =
        |stored| right_on(RunPlan::search(vec![toy::listed(vec![1, 2], Some(stored))], 9)).err();
    assert_eq!(error("3\r\n"), None);
    assert!(error("4\n").unwrap().to_string().starts_with("case.out: stale: it says \"4\""));
}

#[test]
fn a_limit_counts_all_the_readings_of_one_file_once() {
    let readings = Vec::from_iter((0..3).map(|n| toy::listed(vec![n], None)));
    assert_eq!(right_on(RunPlan::search(readings, 1)).unwrap().tally.cases, 3);
}
