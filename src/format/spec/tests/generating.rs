use std::collections::BTreeSet;

use bytes::Bytes;
use rand::RngExt;

use super::{Dictionary, Request, Spec, examples, input, numbers, spec};
use crate::draws::passes::LOWER;
use crate::engine::seed::rng;
use crate::format::exercise_a_spec;
use crate::text;

fn cases(spec: &Spec, scale: usize) -> Vec<Bytes> {
    (0..300)
        .map(|index| spec.generate(scale, &mut rng(1, index)).expect("it can be satisfied"))
        .collect()
}

#[test]
fn what_is_generated_or_shrunk_fits_and_a_printed_spec_is_the_same() {
    for text in examples() {
        assert!(exercise_a_spec(text, 60) > Some(100), "{text}");
        let spec = Spec::parse(text).unwrap();
        assert_eq!(spec.doubts(), [""; 0]);
        assert!(BTreeSet::from_iter(cases(&spec, 8)).len() > 100, "{text}");
    }
}

#[test]
fn any_edit_of_a_spec_is_refused_or_keeps_those_laws() {
    let examples = Vec::from_iter(examples());
    let words = Vec::from_iter(examples.iter().flat_map(|text| text.split_inclusive([' ', '\n'])));
    let parses = |index: &u64| {
        let rng = &mut rng(2, *index);
        let mut own =
            Vec::from_iter(examples[*index as usize % examples.len()].split_inclusive([' ', '\n']));
        let at = rng.random_range(0..own.len());
        own[at] = words[rng.random_range(0..words.len())];
        exercise_a_spec(&own.concat(), 1).is_some()
    };
    assert!((0..1500).filter(parses).count() > 100);
}

#[test]
fn a_variable_keeps_to_one_habit() {
    let lists = cases(&spec("N/ A_1 ... A_N/ N = 6/ -10^9 <= A_i <= 10^9"), 8);
    let share =
        |is_so: fn(&[i64]) -> bool| lists.iter().filter(|case| is_so(&numbers(case)[1..])).count();
    assert!(share(|list| list.iter().all(|item| item.abs() <= 3)) > 40);
    assert!(share(|list| list.iter().all(|&item| item > 999_999_990)) > 10);
    assert!(share(|list| list.iter().all(|&item| item < -999_999_990)) > 10);
    assert!(share(|list| list.iter().all(|item| (1000..999_000_000).contains(&item.abs()))) > 20);
}

#[test]
fn trees_and_strings_come_in_their_telling_shapes() {
    let trees = cases(
        &spec("N/ u_1 v_1/ .../ u_{N-1} v_{N-1}/ N = 20/ 1 <= u_i, v_i <= N/ graph u v: tree"),
        8,
    );
    let greatest_degree = |tree| {
        let ends = &numbers(tree)[1..];
        ends.iter().map(|end| ends.iter().filter(|other| *other == end).count()).max().unwrap()
    };
    let degrees = BTreeSet::from_iter(trees.iter().map(greatest_degree));
    assert!(degrees.contains(&2) && degrees.contains(&19) && degrees.len() > 4);

    let strings = cases(&spec(r#"S/ S: string of "a-z"/ |S| = 20"#), 8);
    let has = |is_so: fn(&[u8]) -> bool| {
        strings.iter().any(|line| line[0] != line[1] && is_so(&line[..20]))
    };
    assert!(has(|word| word.iter().eq(word.iter().rev())));
    assert!(has(|word| word[3..] == word[..17]));
    assert!(has(|word| BTreeSet::from_iter(word).len() > 10));
}

#[test]
fn a_cut_takes_any_items_and_what_depends_on_them_follows() {
    for (text, from, to) in [
        ("N K/ A_1 ... A_N/ 1 <= K <= N <= 9", "3 3/ 7 8 9", "2 2/ 7 9"),
        ("N/ P_1 ... P_N/ P_i: permutation", "3/ 3 2 1", "2/ 2 1"),
        ("N/ A_1 ... A_N/ l r/ 1 <= l <= r <= N", "4/ 5 6 7 8/ 3 4", "2/ 7 8/ 1 2"),
        ("N/ A_1 ... A_{2^N}/ N >= 0", "2/ 5 6 7 8", "1/ 5 8"),
        ("N/ S/ S: string/ |S| = N", "3/ xyz", "2/ xz"),
        (
            "N/ K_1 A_{1,1} ... A_{1,K_1}/ .../ K_N A_{N,1} ... A_{N,K_N}",
            "2/ 1 5/ 2 6 7",
            "2/ 1 5/ 1 7",
        ),
        ("Q/ query_1/ .../ query_Q/ query: 1 x/ query: 2", "3/ 1 5/ 2/ 1 6", "2/ 2/ 1 6"),
    ] {
        let mut cuts = spec(text).parsed(&input(from)).unwrap().cuts();
        assert!(cuts.any(|cut| cut(&|| false) == Some(input(to))), "{text}");
    }
}

#[test]
fn lowering_a_value_lowers_those_that_it_bounds() {
    let values = spec("L R/ 1 <= R <= L <= 999").parsed(&input("700 600")).unwrap().values();
    assert!(LOWER.proposals(values).any(|step| step(&|| false) == Some(input("70 70"))));
}

#[test]
fn a_long_list_of_distinct_values_is_found() {
    let spec = spec("N/ A_1 ... A_N/ N = 9000/ 1 <= A_i <= 10^9/ A_i != A_j if i != j");
    assert!((0..3).all(|index| spec.generate(8, &mut rng(1, index)).is_some()));
}

#[test]
fn some_lists_are_rearrangements_of_others() {
    let pairs = cases(&spec("N/ A_1 ... A_N/ B_1 ... B_N/ N = 9/ 1 <= A_i, B_i <= N"), 8);
    let are_permutations = |case: &&Bytes| {
        numbers(case)[1..].chunks(9).all(|list| BTreeSet::from_iter(list).len() == 9)
    };
    assert!(pairs.iter().filter(are_permutations).count() > 10);
}

#[test]
fn a_value_that_is_read_first_may_be_the_sum_of_a_list() {
    let cases = cases(&spec("K/ A_1 ... A_5/ 1 <= K <= 10^18/ 10^6 <= A_i <= 10^9"), 8);
    let is_the_sum = |case: &&Bytes| numbers(case)[0] == numbers(case)[1..].iter().sum::<i64>();
    assert!(cases.iter().filter(is_the_sum).count() >= 2);
}

#[test]
fn the_constants_and_words_of_a_source_come_up() {
    let spec = spec(r#"X/ S/ 1 <= X <= 10^18/ S: string of "a-z"/ 6 <= |S| <= 9"#);
    let dictionary = Dictionary::of([r#"if x == 987654321 or "twins" in s"#]);
    let draw = |index| spec.draw(Request::small(8, &mut rng(1, index)), &dictionary, &|| false);
    let all = String::from_iter((0..3000).map(|index| text::lossy(&draw(index).unwrap().text)));
    for wanted in ["987654321", "987654322", "twins", "twnis"] {
        assert!(all.contains(wanted), "{wanted}");
    }
}
