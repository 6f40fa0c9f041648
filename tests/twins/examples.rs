use std::collections::BTreeSet;
use std::fs;
use std::sync::Mutex;

use arbitrary::Arbitrary;
use twinsolve::twins;

use crate::hidden::Secret;
use crate::wrong_if;

#[test]
fn examples_run_first_and_in_order() {
    let seen = Mutex::new(Vec::new());
    let look = |text: &str| seen.lock().unwrap().push(text.to_owned());
    twins(look, |_| ()).examples(["one", "two"]).jobs(1).cases(9).assert();
    assert_eq!(seen.into_inner().unwrap()[..2], ["one", "two"]);
}

#[test]
fn an_example_that_fails_is_shrunk_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let check = wrong_if(|text: &String| text.contains("rare")).corpus(folder.path());
    let outcome = check.examples(["fine".to_owned(), "a rare one".to_owned()]).run().unwrap();
    assert_eq!((outcome.cases(), &**outcome.input().unwrap()), (2, "rare"));
    assert!(outcome.to_string().contains("it first failed on example 2"), "{outcome}");
    assert_eq!(
        fs::read_to_string(outcome.path().unwrap().with_extension("txt")).unwrap(),
        "\"rare\"\n"
    );

    let check = wrong_if(|&n: &u64| n == 12_345_678_901).corpus(folder.path().join("exact"));
    assert!(check.examples([12_345_678_901]).run().unwrap().path().is_some());
}

#[derive(Arbitrary, Debug, PartialEq)]
enum Op {
    Put { key: String, value: i64 },
    Scale(f32, char),
    Batch(Vec<Option<u128>>),
    Clear,
}

#[test]
fn an_example_of_any_learnt_type_is_mutated() {
    const KEY: &str = "it's \"ünï\"\n\u{200d}";
    let example = vec![
        Op::Batch(vec![None, Some(u128::MAX - 77)]),
        Op::Put { key: KEY.into(), value: -98_765 },
        Op::Scale(-0.37, '\''),
    ];
    let is_wrong = |ops: &Vec<Op>| matches!(&ops[..], [.., Op::Put { key, value: -98_765 }, Op::Clear, Op::Scale(-0.37, '\'')] if key == KEY);
    let outcome = wrong_if(is_wrong).examples([example]).run().unwrap();
    assert_eq!(outcome.input().map(Vec::len), Some(3), "{outcome}");
}

#[test]
fn an_example_is_the_value_itself_even_if_no_bytes_give_it() {
    let outcome =
        wrong_if(|it: &Secret<u64>| it.0 == 987_654_321).examples([Secret(987_654_321)]).run();
    assert_eq!(outcome.unwrap().input().unwrap().0, 987_654_321);

    let example = BTreeSet::from([-5_000_001, 17, 9_000_001]);
    let outcome = wrong_if(|_: &BTreeSet<i32>| false).examples([example]).cases(9).run().unwrap();
    assert!(outcome.to_string().contains("example 1: run, but not mutated"), "{outcome}");
}

/// Adds up the sizes in a text such as "size=12kB size=7B".
fn total(text: &str, add: fn(u32, u32) -> Option<u32>) -> Option<u32> {
    text.split(' ').try_fold(0, |sum, field| {
        let size = field.strip_prefix("size=")?.strip_suffix('B')?;
        let (digits, unit) = size.strip_suffix('k').map_or((size, 1), |digits| (digits, 1000));
        add(sum, digits.parse::<u32>().ok()?.checked_mul(unit)?)
    })
}

#[test]
fn a_bug_that_is_several_edits_from_the_examples_is_found() {
    let fast = |text: &str| total(text, |a, b| Some(a.wrapping_add(b)));
    let slow = |text: &str| total(text, u32::checked_add);
    assert!(twins(fast, slow).seed(1).run().unwrap().to_string().contains("every answer was None"));
    let outcome =
        twins(fast, slow).examples(["size=12kB", "size=3kB size=7B"]).seed(1).run().unwrap();
    assert!(outcome.input().is_some(), "{outcome}");

    let as_text =
        |parse: fn(&str) -> Option<u32>| move |bytes: &[u8]| parse(str::from_utf8(bytes).ok()?);
    let check = twins(as_text(fast), as_text(slow)).examples([&b"size=3kB size=7B"[..]]);
    assert!(check.seed(1).run().unwrap().input().is_some());
}

#[test]
fn an_input_with_a_rare_answer_is_mutated_further() {
    #[derive(Debug, PartialEq)]
    enum Reached {
        Nothing,
        First,
        Second,
        Third,
        All,
    }
    let reached = |numbers: &[u64; 4]| {
        let goals = [u64::MAX, 1, u64::MAX - 1, 3];
        match numbers.iter().zip(goals).take_while(|(number, goal)| **number == *goal).count() {
            0 => Reached::Nothing,
            1 => Reached::First,
            2 => Reached::Second,
            3 => Reached::Third,
            _ => Reached::All,
        }
    };
    let fast = |numbers: &[u64; 4]| {
        Some(reached(numbers)).filter(|it| *it != Reached::All).unwrap_or(Reached::Third)
    };
    let runs = [1, 3].map(|jobs| twins(fast, reached).seed(1).jobs(jobs).run().unwrap());
    assert!(runs[0].input().is_some(), "{}", runs[0]);
    assert_eq!(runs[0].to_string(), runs[1].to_string());
}

#[test]
fn an_example_that_is_left_out_or_cannot_be_saved_is_named() {
    let check = wrong_if(|&n: &u8| n == 7).only(|&n| n != 7).examples([1, 7]).cases(600);
    assert!(
        check
            .run()
            .unwrap()
            .to_string()
            .contains("example 2 is among the cases that `only` left out")
    );

    let folder = tempfile::tempdir().unwrap();
    let check = wrong_if(|it: &Secret<u64>| it.0 == 987_654_321).examples([Secret(987_654_321)]);
    let outcome = check.corpus(folder.path()).run().unwrap();
    assert!(
        outcome.path().is_none() && outcome.to_string().contains("not saved: it is an example")
    );
}

#[test]
fn examples_may_be_written_in_the_usual_ways() {
    const TEXTS: &[&str] = &["rare"];
    let on_text = || twins(|it: &str| it == "rare", |_| false).cases(1);
    let on_bytes = || twins(|it: &[u8]| it == b"rare", |_| false).cases(1);
    let verdicts = [
        on_text().examples(TEXTS).run().unwrap().verdict(),
        on_text().examples(["rare".to_owned()]).run().unwrap().verdict(),
        on_bytes().examples([b"rare"]).run().unwrap().verdict(),
        on_bytes().examples(["rare"]).run().unwrap().verdict(),
        on_bytes().examples([vec![114, 97, 114, 101]]).run().unwrap().verdict(),
        wrong_if(|it: &String| it == "rare").cases(1).examples(["rare"]).run().unwrap().verdict(),
    ];
    assert_eq!(verdicts, [twinsolve::Verdict::WrongAnswer; 6]);
}
