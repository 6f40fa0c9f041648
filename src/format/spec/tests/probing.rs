//! Learning a spec from a validator. Here another spec plays the validator.

use bytes::Bytes;

use super::{Focus, input, largest, numbers, spec};
use crate::format::readings_of;
use crate::format::spec::Probed;

fn learnt(validator: &str, examples: &[&str]) -> Probed {
    let (validator, examples) =
        (spec(validator), Vec::from_iter(examples.iter().copied().map(input)));
    let accepts = |text: &Bytes| Ok(validator.validate(text).is_ok());
    Probed::learn(readings_of(&examples), &examples, &accepts).unwrap().unwrap()
}

/// The learnt spec must give legal cases that start with `header`, and allow all of `others`.
#[track_caller]
fn assert_learns(validator: &str, examples: &[&str], header: &[i64], others: &[&str]) {
    let Probed { spec: learnt, unlimited, .. } = learnt(validator, examples);
    assert!(unlimited.is_empty());
    for test in 0..4 {
        let case = largest(&learnt, Focus::All, test);
        assert_eq!(spec(validator).validate(&case), Ok(()), "{learnt}");
        assert!(numbers(&case).starts_with(header), "{learnt}");
    }
    for other in others {
        assert_eq!(learnt.validate(&input(other)), Ok(()), "{other}\n{learnt}");
    }
}

#[test]
fn limits_are_found_and_chance_relations_are_given_up() {
    let validator = "N K/ A_1 ... A_N/ 1 <= K <= N <= 1234/ -50 <= A_i <= 10^9";
    assert_learns(
        validator,
        &["3 2/ 1 2 3", "4 1/ 1 2 3 4"],
        &[1234],
        &["1 1/ -50", "5 5/ 7 7 1000000000 1 5"],
    );
}

#[test]
fn relations_that_the_validator_demands_are_kept() {
    let examples = ["3/ 2 3 1/ 1 5 9", "4/ 4 1 2 3/ 2 4 7 8"];
    let validator = "N/ P_1 ... P_N/ A_1 ... A_N/ 2 <= N <= 500/ P_i: permutation/ 0 <= A_i <= 10^6/ A_i < A_{i+1}";
    assert_learns(validator, &examples, &[500], &["2/ 1 2/ 0 1000000"]);

    let ranges = "N Q/ L_1 R_1/ .../ L_Q R_Q/ 1 <= N <= 10^9/ 1 <= Q <= 300/ 1 <= L_i <= R_i <= N";
    assert_learns(
        ranges,
        &["9 2/ 1 4/ 2 9", "7 3/ 2 5/ 1 3/ 4 6"],
        &[],
        &["1000 2/ 700 700/ 700 700"],
    );
}

#[test]
fn a_tree_is_learnt() {
    let tree =
        "N/ u_1 v_1/ .../ u_{N-1} v_{N-1}/ 2 <= N <= 2000/ 1 <= u_i, v_i <= N/ graph u v: tree";
    assert_learns(tree, &["4/ 1 2/ 1 3/ 3 4", "3/ 1 2/ 2 3"], &[2000], &["3/ 3 1/ 2 1"]);
}

#[test]
fn a_string_gets_its_alphabet_and_its_length() {
    let letters = learnt(r#"S/ S: string of "a-z"/ 1 <= |S| <= 700"#, &["twin", "solve"]).spec;
    assert!(
        letters.validate(&input(&"z".repeat(700))).is_ok() && letters.validate(&input("a")).is_ok()
    );
    assert!(letters.validate(&input(&"z".repeat(701))).is_err());
    let few = learnt(r#"S/ S: string of "LR"/ 1 <= |S| <= 9"#, &["LLR", "RL"]).spec;
    assert!(few.validate(&input("A")).is_err());
    let digits = learnt(r#"S/ S: string of "0-9"/ 1 <= |S| <= 100"#, &["2020", "7"]).spec;
    assert!(digits.validate(&input(&"9".repeat(100))).is_ok(), "{digits}");
}

#[test]
fn a_count_with_no_limit_is_known_to_have_none() {
    let probed = learnt("N/ A_1 ... A_N/ 0 <= A_i <= 9", &["3/ 5 1 9", "2/ 8 8"]);
    assert_eq!(numbers(&largest(&probed.spec, Focus::All, 0))[0], 1000);
    let unlimited_in = |text| probed.unlimited_in(&input(text)).map(|size| size.name.as_str());
    assert_eq!(["3/ 1 1 1", "4/ 1 1 1 1"].map(unlimited_in), [None, Some("N")]);
    assert!(probed.spec.validate(&input("0")).is_err());
}

#[test]
fn the_validator_settles_what_one_sample_leaves_open() {
    let edges = "N M/ u_1 v_1 w_1/ .../ u_M v_M w_M/ 2 <= N <= 900/ 1 <= M <= 2000/ 1 <= u_i < v_i <= N/ 1 <= w_i <= 10^9";
    for kind in ["simple", "simple, connected"] {
        assert_learns(
            &format!("{edges}/ graph u v: {kind}"),
            &["4 4/ 1 2 5/ 2 3 1/ 1 3 9/ 3 4 2"],
            &[900, 2000],
            &[],
        );
    }
    let queries = "N Q/ A_1 ... A_N/ query_1/ .../ query_Q/ query: 1 p x/ query: 2 l r/ 1 <= N, Q <= 700/ \
                   0 <= A_i, x <= 10^9/ 1 <= p <= N/ 1 <= l <= r <= N";
    assert_learns(
        queries,
        &["5 3/ 1 2 3 4 5/ 2 1 5/ 1 3 10/ 2 2 4"],
        &[700, 700],
        &["1 1/ 0/ 1 1 77"],
    );
    let tests = "T/ case_1/ .../ case_T/ case:/ N/ A_1 ... A_N/ 1 <= T <= 800/ 1 <= N/ total(N) <= 2000/ 1 <= A_i <= 99";
    let learnt = learnt(tests, &["2/ 4/ 1 2 1 3/ 3/ 5 5 5"]).spec;
    assert_eq!(numbers(&largest(&learnt, Focus::InTurn(0), 0))[0], 800);
}
