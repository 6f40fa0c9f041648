//! Cases of middle size and the largest ones, and checking long lists.

use std::collections::BTreeSet;

use bytes::Bytes;
use rand::RngExt;

use super::{Focus, Pattern, Profile, Scale, Spec, drawn, examples, input, largest, numbers, spec};
use crate::engine::seed::rng;
use crate::format::spec::JURY_TESTS;

const LIST: &str = "N/ A_1 ... A_N/ 1 <= N <= 1000/ 1 <= A_i <= 10^9";

fn shapes(spec: &Spec) -> Vec<String> {
    (0..JURY_TESTS).map(|test| spec.describe(&largest(spec, Focus::All, test)).unwrap()).collect()
}

#[test]
fn every_example_has_legal_cases_of_middle_size() {
    for text in examples() {
        let spec = Spec::parse(text).unwrap();
        for test in 0..JURY_TESTS + 4 {
            drawn(&spec, Scale::Items(300, Focus::Any), Pattern::Jury(test), test as u64);
        }
    }
}

#[test]
fn the_largest_lists_have_the_shapes_of_a_jury() {
    let shapes = shapes(&spec(LIST));
    assert!(shapes.iter().all(|shape| shape.starts_with("N = 1000, ")));
    for wanted in [
        "all A_i equal to 1000000000",
        "all A_i equal to 1/",
        "rising",
        "falling",
        "repeating 1 1000000000",
        "distinct",
    ] {
        assert!((shapes.join("/") + "/").contains(wanted), "{wanted}: {shapes:?}");
    }
}

#[test]
fn the_largest_trees_and_strings_do_too() {
    let trees = shapes(&spec(
        "N/ u_1 v_1/ .../ u_{N-1} v_{N-1}/ 2 <= N <= 1000/ 1 <= u_i < v_i <= N/ graph u v: tree",
    ));
    // A broom has half of the vertices at its end.
    for wanted in ["a path", "a star", "degrees up to 500", "degrees up to 3"] {
        assert!(trees.iter().any(|shape| shape.ends_with(wanted)), "{wanted}: {trees:?}");
    }
    let parents = spec("N/ P_2 ... P_N/ 2 <= N <= 1000/ 1 <= P_i < i");
    assert!(shapes(&parents).contains(&"N = 1000, P_i rising from 1 to 999".to_owned()));

    let strings = shapes(&spec(r#"S/ S: string of "a-z"/ 1 <= |S| <= 1000"#)).join("/");
    assert!(strings.contains(r#"S = "a" repeated to length 1000"#), "{strings}");
    assert!(strings.matches("repeated").count() > 2 && strings.contains("and on to length 1000"));
}

#[test]
fn each_count_is_at_its_limit_in_turn() {
    let header = |spec: &Spec, focus| numbers(&largest(spec, focus, 0))[..2].to_vec();
    let all = |spec| {
        [Focus::All, Focus::InTurn(0), Focus::InTurn(1), Focus::InTurn(2)]
            .map(|focus| header(&spec, focus))
    };
    let graph = "N M/ u_1 v_1/ .../ u_M v_M/ 2 <= N <= 900/ N-1 <= M <= min(N*(N-1)/2, 2000)/ \
                 1 <= u_i < v_i <= N/ graph u v: simple, connected";
    assert_eq!(all(spec(graph)), [[900, 2000], [900, 899], [2, 1], [43, 903]]);
    let grid = "H W/ A_{1,1} ... A_{1,W}/ .../ A_{H,1} ... A_{H,W}/ 1 <= H, W/ HW <= 800/ 0 <= A_{i,j} <= 9";
    assert_eq!(all(spec(grid))[1..], [[800, 1], [1, 800], [41, 19]]);
    let tests = "T/ case_1/ .../ case_T/ case:/ N/ A_1 ... A_N/ 1 <= T <= 500/ 1 <= N/ total(N) <= 2000/ 0 <= A_i <= 9";
    assert_eq!(all(spec(tests))[..2], [[1, 2000], [500, 1]]);
}

#[test]
fn a_count_of_no_list_is_large_too_and_some_queries_are_the_widest() {
    let spec = spec(
        "N Q/ query_1/ .../ query_Q/ query: 1 x/ query: 2 l r/ 1 <= N, Q <= 500/ 1 <= x <= N/ 1 <= l < r <= N",
    );
    let cases = Vec::from_iter((0..JURY_TESTS).map(|test| largest(&spec, Focus::All, test)));
    assert!(cases.iter().all(|case| case.starts_with(b"500 500\n")));
    let widest =
        |case: &Bytes| case.split(|&byte| byte == b'\n').filter(|line| line == b"2 1 500").count();
    assert!(cases.iter().map(widest).max() > Some(80) && widest(&cases[0]) == 0);
}

#[test]
fn constraints_between_values_do_not_keep_a_case_small() {
    for rest in [
        "A_i: permutation/ 1 <= B_i <= N",
        "1 <= A_i <= B_i <= N/ (A_i, B_i): distinct",
        "0 <= A_i, B_i/ sum(A_i) <= 10^5/ sum(B_i) = 7000",
        "0 <= A_i, B_i <= 10^9/ A_i < A_{i+1}/ B_i != i",
        "0 <= A_i, B_i <= 10^9/ A_i: even/ A_i + B_i >= 1",
    ] {
        let spec = spec(&format!("N/ A_1 B_1/ .../ A_N B_N/ 1 <= N <= 3000/ {rest}"));
        assert!(
            (0..3).all(|test| largest(&spec, Focus::All, test).starts_with(b"3000\n")),
            "{rest}"
        );
    }
}

#[test]
fn fewer_items_give_the_same_shape() {
    let spec = spec(LIST);
    let case = drawn(&spec, Scale::Items(777, Focus::All), Pattern::Plain, 1);
    assert_eq!(
        (spec.describe(&case.text).unwrap(), case.items),
        ("N = 777, all A_i equal to 1".to_owned(), 777)
    );
}

#[test]
fn a_bound_is_touched_by_any_of_the_cases() {
    let spec = spec(LIST);
    let mut seen = Profile::default();
    ["1/ 5", "2/ 7 1000000000"]
        .iter()
        .for_each(|case| seen.include(&spec.profile(&input(case)).unwrap()));
    let touched = spec.bounds(&seen).into_iter().map(|bound| (bound.in_words, bound.is_touched));
    let wanted =
        [("N = 1", true), ("N = 1000", false), ("A_i = 1", false), ("A_i = 1000000000", true)];
    assert!(touched.eq(wanted.map(|(bound, is_touched)| (bound.to_owned(), is_touched))));
}

/// With a guard that always holds, a constraint takes no shortcut.
#[test]
fn a_shortcut_accepts_just_what_the_plain_check_does() {
    for rule in [
        "A_i <= 8",
        "1 < A_i",
        "|A_i - 4| <= 4",
        "A_i <= B_i",
        "A_i < A_{i+1}",
        "A_i != i",
        "B_i + 1 <= N",
        "A_i != B_{i-1}",
        "A_i = 3",
        "B_i in {8, 9, 30}",
    ] {
        let [quick, plain] = ["", " if N > 0"]
            .map(|guard| spec(&format!("N/ A_1 ... A_N/ B_1 ... B_N/ {rule}{guard}")));
        let mut results = BTreeSet::new();
        for index in 0..400 {
            let rng = &mut rng(3, index);
            let start = [[3; 10], [2, 3, 4, 5, 6, 7, 8, 9, 10, 11]][index as usize % 2];
            let mut lists = [start, [[8; 10], [30; 10]][index as usize / 2 % 2]];
            lists[rng.random_range(0..2)][rng.random_range(0..10)] = rng.random_range(-1..12);
            let lines = lists.map(|list| list.map(|item| item.to_string()).join(" "));
            let case = input(&format!("10/ {}", lines.join("/ ")));
            assert_eq!(
                quick.validate(&case).is_ok(),
                plain.validate(&case).is_ok(),
                "{rule}: {case:?}"
            );
            results.insert(quick.validate(&case).is_ok());
        }
        assert_eq!(results.len(), 2, "{rule}");
    }
}

#[test]
fn one_flaw_in_a_long_list_is_found() {
    let spec = spec("N/ A_1 ... A_N/ 1 <= N <= 99/ -99 <= A_i <= 99/ A_i: distinct");
    let ending_in = |last: &str| {
        input(&format!("30/ {} {last}", Vec::from_iter((1..30).map(|it| it.to_string())).join(" ")))
    };
    assert!(["0", "-7"].iter().all(|last| spec.validate(&ending_in(last)).is_ok()));
    for last in ["7", "100", "-0", "031", "-", "31x", "+31", "1000000000000000000031"] {
        assert!(spec.validate(&ending_in(last)).is_err(), "{last}");
    }
}
