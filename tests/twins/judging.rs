use std::collections::HashSet;
use std::rc::Rc;

use twinsolve::{Verdict, twins};

use crate::wrong_if;

#[test]
#[should_panic(expected = "Smallest found:\n\n[4]\n\nexpected: false\nactual:   true")]
fn a_failed_assertion_shows_the_input_and_both_answers() {
    wrong_if(|list: &Vec<u8>| list.iter().any(|&it| it > 3)).assert();
}

#[test]
fn a_panic_in_the_fast_twin_is_a_crash_and_is_shrunk() {
    let outcome =
        wrong_if(|list: &Vec<u8>| list.len() > 2 && list[3] != list[3..][0]).run().unwrap();
    assert_eq!((outcome.verdict(), outcome.input()), (Verdict::Crash, Some(&vec![0; 3])));
    assert!(outcome.to_string().contains("index out of bounds"), "{outcome}");
}

#[test]
fn a_panic_in_the_slow_twin_is_an_error_with_the_seed_and_the_case() {
    let error = twins(|_: &u8| false, |&n| 1 / n > 1).seed(5).run().unwrap_err().to_string();
    assert!(error.starts_with("the reference panicked on this case (seed 5):\n\n0\n"), "{error}");
    assert!(error.contains("divide by zero"), "{error}");
}

#[test]
fn what_only_leaves_out_is_counted_apart_and_never_shrunk_to() {
    let outcome = wrong_if(|&n: &u8| n < 5).only(|&n| n >= 5).cases(1000).run().unwrap();
    assert_eq!((outcome.input(), outcome.cases() + outcome.left_out()), (None, 1000));
    let shown = format!("skipped {} cases that `only` left out", outcome.left_out());
    assert!(outcome.left_out() > 100 && outcome.to_string().contains(&shown), "{outcome}");

    let check = wrong_if(|_: &u8| true).only(|&n| n >= 5).only(|n| n % 2 == 0);
    assert_eq!(check.run().unwrap().input(), Some(&6));
}

#[test]
fn leaving_out_nearly_all_is_an_error() {
    let error =
        |is_kept: fn(&u8) -> bool| wrong_if(|_| false).only(is_kept).run().unwrap_err().to_string();
    assert!(error(|&n| n == 200).starts_with("`only` left out 9"));
    assert!(error(|_| false).starts_with("no case was judged"));
}

#[test]
fn neither_a_nan_nor_the_order_of_a_hash_table_is_a_disagreement() {
    twins(|&x: &f64| [x * 2.0], |&x| [x + x]).seed(1).cases(1000).assert();
    let outcome = twins(|&x: &f64| [x.max(x.min(0.0)).min(f64::INFINITY)], |&x| [x]).seed(1).run();
    assert!(outcome.unwrap().input().unwrap().is_nan());

    twins(|(): &()| (0.0, f64::NAN), |()| (-0.0, f64::NAN)).cases(1).assert();

    let set = |list: &Vec<u8>| HashSet::<u8>::from_iter(list.iter().copied());
    twins(set, set).seed(1).cases(500).assert();
}

#[test]
fn neither_inputs_nor_answers_need_be_send() {
    let outcome = twins(|n: &Rc<u8>| n.clone(), |n| Rc::new(**n % 100)).seed(1).run().unwrap();
    assert_eq!(outcome.input(), Some(&Rc::new(100)));
}

#[test]
fn long_answers_are_shown_where_they_differ() {
    let list = |middle: u8| format!("{0}{middle}{0}", "a".repeat(5000));
    let outcome = twins(|_: &u8| list(1), |_| list(2)).run().unwrap().to_string();
    assert!(outcome.contains("a1a") && outcome.contains("a2a") && outcome.len() < 5000);
}

#[test]
fn a_panic_from_another_thread_keeps_its_message() {
    let outcome = wrong_if(|_: &u8| std::panic::resume_unwind(Box::new("from afar"))).run();
    assert!(outcome.unwrap().to_string().contains("from afar"));
}

#[test]
fn a_panic_in_the_comparison_is_an_error_with_the_seed_and_the_case() {
    #[derive(Debug)]
    struct Touchy;

    impl PartialEq for Touchy {
        fn eq(&self, _: &Self) -> bool {
            panic!()
        }
    }

    let error = twins(|(): &()| Touchy, |()| Touchy).seed(3).run().unwrap_err().to_string();
    assert!(error.starts_with("the comparison of the answers panicked on this case (seed 3)"));
}

#[test]
fn the_input_may_be_a_str_or_a_slice() {
    let outcome =
        twins(|text: &str| text.len(), |text| text.chars().count()).seed(1).run().unwrap();
    assert_eq!(outcome.input(), Some("\u{80}"));
    let outcome = twins(|list: &[i32]| list.len().min(2), |list| list.len()).seed(1).run().unwrap();
    assert_eq!(outcome.input(), Some(&[0, 0, 0][..]));
}

#[test]
fn compare_takes_the_place_of_equality() {
    let first = |list: &[u8]| list.iter().position(|&it| it > 9);
    let last = |list: &[u8]| list.iter().rposition(|&it| it > 9);
    let is_any_such_place = |list: &[u8], fast: &Option<usize>, slow: &Option<usize>| {
        fast.map_or(slow.is_none(), |place| list[place] > 9)
    };
    twins(last, first).compare(is_any_such_place).seed(1).cases(600).assert();

    let outcome = twins(|_: &[u8]| None, first).compare(is_any_such_place).seed(1).run().unwrap();
    assert_eq!(outcome.input(), Some(&[10][..]));
    assert!(outcome.to_string().contains("`compare` rejects these answers"), "{outcome}");
    assert!(twins(first, first).compare(|_, _, _| false).run().unwrap().input().is_some());
}

#[test]
fn a_list_of_results_names_the_step_that_diverged() {
    let fast = |steps: &[u8]| {
        Vec::from_iter(steps.iter().enumerate().map(|(nth, &it)| nth == 4 && it > 6))
    };
    let outcome = twins(fast, |steps| vec![false; steps.len()]).seed(1).run().unwrap().to_string();
    assert!(outcome.contains("\nfirst difference at [4], where the input has 7\n"), "{outcome}");
}
