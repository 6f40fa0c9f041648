use super::{failure, scripted};
use crate::engine::{Attempt, Halt, Reply, Verdict, evaluate};
use crate::library::typed::Typed;
use crate::library::typed::toy::{self, ANY, SORTED};
use crate::puyo::Board;
use crate::{Puyo, Subject};

#[test]
fn all_of_an_output_is_compared_by_tokens() {
    let passes = |output: &str| {
        let prints = scripted(|_, _| Ok(Reply::Printed(output.to_owned().into())));
        failure(&ANY, &prints, &vec![1, 2]).is_none()
    };
    assert!(passes("\r\n 3 \n"));
    assert!(["", "03", "3 3", "3.0"].iter().all(|wrong| !passes(wrong)));
}

#[test]
fn a_mutant_is_judged_on_its_answer_and_a_solver_on_its_steps_too() {
    let board = Board::from_bottom_rows(&["RRRR.."]).unwrap();
    let fails = |reply: fn(_) -> _, steps| {
        let subject = Subject::replying("", |_| reply(vec![board; steps].into()));
        failure(&Typed::new(&Puyo, false), &subject, &board).is_some()
    };
    let results =
        [fails(Reply::FinalAnswer, 1), fails(Reply::Answer, 1), fails(Reply::FinalAnswer, 2)];
    assert_eq!(results, [false, true, true]);
}

#[test]
fn the_first_subject_that_fails_is_named() {
    let panics = Subject::new("panics", |_: &Vec<u8>| -> u32 { panic!("oops") });
    let (right, wrong) = (toy::right(), toy::wrong_if(|_| true));
    let evaluation = evaluate(&ANY, &[&right, &panics, &wrong], &vec![1], Attempt::FULL).unwrap();
    let failure = evaluation.failure().unwrap();
    assert_eq!((failure.subject.as_str(), failure.verdict), ("panics", Verdict::Crash));
    assert!(failure.detail.ends_with("oops"));
}

#[test]
fn a_case_that_is_not_admitted_reaches_no_subject() {
    let evaluation = evaluate(&SORTED, &[&toy::wrong_if(|_| true)], &vec![2, 1], Attempt::FULL);
    assert!(matches!(evaluation, Err(Halt::Skipped(_))));
}
