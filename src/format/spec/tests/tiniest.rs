use std::collections::BTreeSet;

use super::{Spec, examples, spec};

fn first(count: usize, spec: &Spec) -> Vec<String> {
    let in_a_line = |text: &[u8]| str::from_utf8(text).unwrap().trim_end().replace('\n', "/");
    spec.tiniest().take(count).map(|case| in_a_line(&case.text)).collect()
}

#[test]
fn the_tiniest_cases_come_in_order() {
    assert_eq!(first(9, &spec("X/ -1 <= X <= 3")), ["0", "1", "-1", "2", "3"]);
    assert_eq!(first(9, &spec("X/ -4 <= X <= -3")), ["-3", "-4"]);
    let lists = first(7, &spec("N/ A_1 ... A_N/ 1 <= N, A_i <= 100"));
    assert_eq!(lists, ["1/1", "2/1 1", "1/2", "3/1 1 1", "2/2 1", "2/1 2", "1/3"]);
}

#[test]
fn each_legal_input_comes_once() {
    let permutations = first(99, &spec("N/ P_1 ... P_N/ 1 <= N <= 4/ P_i: permutation"));
    assert_eq!(BTreeSet::from_iter(&permutations).len(), 1 + 2 + 6 + 24);
    assert_eq!(permutations.len(), 33);
    for text in examples() {
        let spec = Spec::parse(text).unwrap();
        assert!(spec.tiniest().take(20).all(|case| spec.validate(&case.text).is_ok()), "{text}");
    }
}

#[test]
fn inputs_are_only_counted_if_all_can_be_listed() {
    let count = |text| spec(text).count_inputs(100);
    assert_eq!(count("A B/ 1 <= A < B <= 5"), Some(10));
    assert_eq!(count(r#"S/ S: string of "ab"/ 1 <= |S| <= 3"#), Some(14));
    assert_eq!(count(r#"S/ S: string of "a-z"/ |S| = 3"#), None);
    assert_eq!(count("A/ 1 <= A <= 101"), None);
    assert_eq!(count("A/ 1 <= A <= 5/ ? A is lucky."), None);
}
