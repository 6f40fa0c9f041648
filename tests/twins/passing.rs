//! What a pass says.

use std::fmt::Debug;

use twinsolve::twins;

fn pass<A: PartialEq + Debug>(answer: fn(&u8) -> A) -> String {
    twins(answer, answer).seed(1).cases(600).run().unwrap().to_string()
}

#[test]
fn it_gives_the_sizes_and_the_answers() {
    let answer = |(_, tail): &(u8, Option<[u8; 3]>)| tail.is_some();
    let outcome = twins(answer, answer).seed(1).cases(600).run().unwrap().to_string();
    let counts = Vec::from_iter(outcome.split([' ', '\n']).filter_map(|it| it.parse::<u64>().ok()));
    let [more, fewer] = [counts[3], counts[4]];
    assert_eq!(more + fewer, 600);
    assert_eq!(
        outcome,
        format!(
            "the fast twin agreed with the reference on 600 cases (seed 1)\n\
             tried: sizes from 2 to 4 values\n\
             answers: {more} true, {fewer} false; 2 different ones"
        )
    );
}

#[derive(Debug, PartialEq)]
enum Fault {
    Odd(u8),
    Zero,
}

#[test]
fn answers_are_counted_by_variant_and_by_the_one_inside() {
    let outcome = pass(|&n| match n {
        0 => Err(Fault::Zero),
        _ if n % 2 == 1 => Err(Fault::Odd(n)),
        _ => Ok(n),
    });
    let words = outcome.lines().nth(2).unwrap().replace(char::is_numeric, "");
    assert_eq!(words, "answers:  Err ( Odd,  Zero),  Ok;  different ones");
    assert!(!outcome.contains("warning"));
    assert!(pass(|n| n % 7).ends_with("answers: 7 different ones"));
}

#[test]
fn it_says_when_all_answers_were_alike_and_what_to_do() {
    for (outcome, what) in [
        (pass(|&n| Err::<(), _>(Fault::Odd(n))), "Err"),
        (pass(|_| None::<u8>), "None"),
        (pass(|_| vec![0]), "[0]"),
    ] {
        assert!(outcome.contains(&format!("warning: every answer was {what}, so")), "{outcome}");
        assert!(outcome.contains(".examples("));
    }
}

#[test]
fn a_property_that_always_holds_is_no_cause_for_a_warning() {
    assert!(pass(|_| true).ends_with("answers: all true"));
    assert!(pass(|_| ()).ends_with("answers: all ()"));
}
