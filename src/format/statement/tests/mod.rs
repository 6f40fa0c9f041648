use std::time::Duration;

use bytes::Bytes;
use rand::RngExt;

use super::{Statement, Tolerance};
use crate::engine::seed::rng;
use crate::format::exercise_a_statement;
use crate::format::spec::Spec;

/// One statement, as people save it.
const FORMS: [&str; 5] = [
    include_str!("forms/markdown.md"),
    include_str!("forms/typed.txt"),
    include_str!("forms/page.html"),
    include_str!("forms/japanese.md"),
    include_str!("forms/copied.txt"),
];

fn translated(text: &str) -> Result<Spec, String> {
    let statement = Statement::new(text);
    let named = |input: &String| ("the sample".to_owned(), Bytes::from(input.clone()));
    statement.spec(&Vec::from_iter(statement.samples.iter().map(|sample| named(&sample.input))))
}

/// The spec of a statement with these parts, with `/` for each line end.
fn spec_of(constraints: &str, input: &str, sample: &str) -> String {
    let text =
        format!("Constraints/{constraints}/Input/{input}/Output/Print it./Sample Input 1/{sample}");
    let spec = translated(&text.replace('/', "\n"));
    spec.map_or_else(|cause| cause, |spec| spec.to_string().replace('\n', "/"))
}

#[test]
fn every_form_of_a_statement_says_the_same() {
    let copied = FORMS[4];
    let others = [
        copied.replace('\u{e020}', ""),
        copied.replace(" \nv", "\nv"),
        copied.replace('\u{200b}', ""),
    ];
    for text in FORMS
        .map(str::to_owned)
        .into_iter()
        .chain(others)
        .flat_map(|text| [text.replace('\n', "\r\n"), text])
    {
        let (statement, spec) = (Statement::new(&text), translated(&text).unwrap());
        assert_eq!(spec.doubts(), [""; 0], "{text}");
        assert_eq!(statement.facts.time_limit, Some(Duration::from_secs(2)));
        assert_eq!(statement.samples[0].answer.as_deref(), Some("4\n"));
        let fits = |input: &str| spec.validate(&input.replace('/', "\n").into()).is_ok();
        assert!(fits("2/xx/-1000000000 1000000000/1 2"), "{spec}");
        for illegal in [
            "1/x/5",
            "2/xy/5 6/1 2",
            "2/x/5 6/1 2",
            "2/xx/5 5/1 2",
            "2/xx/5 1000000001/1 2",
            "2/xx/5 6/2 1",
            "3/xxx/5 6 7/1 2/1 2",
            "2 xx/5 6/1 2",
        ] {
            assert!(!fits(illegal), "{illegal} fits:\n{spec}");
        }
    }
}

#[test]
fn what_is_not_understood_stays_open() {
    for sentence in [
        "The answer is an integer.",
        "N is a perfect number.",
        "N*K is an integer.",
        "1 <= N <= 9 (N != K)",
        "1 <= N <= 9, and the game ends.",
        "1 <= N <= 105",
        "1 <= N <= 231 - 1",
        "- - 5 <= N",
        "1 <= N <= 10^100",
        r"$\binom{N}{K} \le 9$",
    ] {
        let spec = spec_of(&format!("1 <= N, K <= 9/{sentence}"), "N K", "6 3");
        assert!(spec.starts_with("N K//1 <= N, K <= 9/? "), "{sentence}: {spec}");
    }
}

#[test]
fn a_guarantee_counts_wherever_it_stands() {
    let input = "N K/It is guaranteed that K < N./The numbers are lucky.";
    assert_eq!(
        spec_of("1 <= N, K <= 9", input, "6 3"),
        "N K//1 <= N, K <= 9/K < N/? The numbers are lucky./"
    );
    let with_a_legend =
        format!("Find the way out. It is guaranteed that there is one.\n{}", FORMS[1]);
    assert_eq!(
        translated(&with_a_legend).unwrap().doubts(),
        ["It is guaranteed that there is one."]
    );
}

#[test]
fn the_samples_test_the_reading() {
    let objection = "? 1 <= K <= N (the sample does not fit this as it was read: it breaks `1 <= K <= N`, as K = 6 and N = 3)/";
    assert!(spec_of("1 <= N <= 9/1 <= K <= N", "N K", "3 6").contains(objection));
    let misfit =
        "the sample does not fit its format: on its line 1, the line ends where K should be";
    assert_eq!(spec_of("1 <= N, K <= 9", "N K", "3/6"), misfit);
    let with_a_word = "S//S: string of \"ab\"/? S has no stated type. The samples have abba/";
    assert_eq!(spec_of("", "S", "abba"), with_a_word);
    assert!(
        spec_of("1 <= N <= 9/S_i is 0 or 1.", "N/S_1 ... S_N", "3/010").starts_with("N/S_1...S_N/")
    );
}

#[test]
fn tests_and_queries_become_blocks() {
    let tests = "T/Then T test cases follow, each in the following format:/N";
    let sum = "1 <= T, N <= 9/The sum of N over all test cases is at most 20.";
    assert_eq!(
        spec_of(sum, tests, "2/5/6"),
        "T/case_1/.../case_T//case:/N//1 <= T, N <= 9/total(N) <= 20/"
    );

    let queries = "Q/query_1/:/query_Q/Each query is in one of the following formats:/1 x/2";
    let constraints = "1 <= Q, x <= 9/There is at least one query of the second type.";
    assert!(
        spec_of(constraints, queries, "2/1 5/2")
            .ends_with("query: 1 x/query: 2//1 <= Q, x <= 9/count(query = 2) >= 1/")
    );
}

#[test]
fn a_tolerance_is_read_and_so_is_that_several_answers_are_right() {
    let facts =
        |sentence: &str| Statement::new(&FORMS[0].replace("Print the answer.", sentence)).facts;
    let precise =
        facts("It is considered correct if its absolute or relative error is at most $10^{-6}$.");
    assert_eq!(
        (precise.tolerance, precise.several_answers),
        (Some(Tolerance { absolute: Some(1e-6), relative: Some(1e-6) }), None)
    );
    let absolute = facts("The absolute error may be 1e-3.").tolerance;
    assert_eq!(absolute, Some(Tolerance { absolute: Some(1e-3), relative: None }));
    for sentence in [
        "If there are several, print any of them.",
        "Find one such pair.",
        "If you can, find such an M.",
        "Print a pair that satisfies the condition.",
        "どれを出力しても構わない.",
        "The relative error must be tiny.",
    ] {
        assert_eq!(facts(sentence).several_answers.as_deref(), Some(sentence));
    }
    assert_eq!(facts("Apply them in any order. Print the least sum.").several_answers, None);
}

#[test]
fn an_answer_that_runs_into_its_explanation_is_not_taken() {
    let explained = FORMS[4].to_owned() + "The first vertex is the best.\n";
    assert_eq!(Statement::new(&explained).samples[0].answer, None);
}

#[test]
fn a_damaged_statement_is_never_read_against_its_sample() {
    let is_read = |index: &u64| {
        let (rng, mut symbols) =
            (&mut rng(1, *index), Vec::from_iter(FORMS[*index as usize % FORMS.len()].chars()));
        let [at, other] = [(); 2].map(|()| rng.random_range(0..symbols.len()));
        symbols[at] = symbols[other];
        exercise_a_statement(&String::from_iter(symbols)).is_some()
    };
    assert!((0..300).filter(is_read).count() > 150);
}

#[test]
fn typed_powers_lists_and_notes_are_not_lost() {
    assert_eq!(
        spec_of("1 <= N, K <= 2**3/Note/N is even", "N K", "6 3"),
        "N K//1 <= N, K <= 2^3/N: even/"
    );
    let listed = spec_of("1 <= N, K <= 9", "N K/It is guaranteed that:/- K < N", "6 3");
    assert!(listed.ends_with("/K < N/"), "{listed}");
    let page = FORMS[2].replace(
        "<ul>\n",
        r#"<ul><li><script type="math/tex">N < 9</script><li><img alt="N is odd">"#,
    );
    assert!(translated(&page).unwrap().to_string().contains("\nN < 9\n? (a picture)\n"));
}

#[test]
fn a_graph_may_be_described_in_the_story_but_its_edges_are_not_guessed() {
    let told =
        format!("You are given a tree.\n{}", FORMS[1].replace("The given graph is a tree.\n", ""));
    assert!(translated(&told).unwrap().to_string().contains("graph u v: tree"));

    let with = |third| {
        spec_of(
            &format!("1 <= N <= 9/1 <= a_i, b_i <= N/1 <= c_i <= {third}/The graph is simple."),
            "N/a_1 b_1 c_1/:/a_N b_N c_N",
            "3/1 2 3/2 3 1/3 1 2",
        )
    };
    assert!(with("99").ends_with("graph a b: simple/"));
    assert!(with("N").ends_with("? The graph is simple./"));
}
