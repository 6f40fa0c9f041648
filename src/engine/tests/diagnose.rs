use crate::Subject;
use crate::engine::diagnose::Mistake;
use crate::engine::shrink::Budget;
use crate::engine::{RunPlan, Setup, run};
use crate::library::typed::generated;
use crate::library::typed::toy::{self, ANY, Sum};

fn diagnosis(subject: Subject<'_, Sum>) -> Vec<&'static str> {
    let mistakes = &[
        Mistake { description: "sevens", subject: &toy::wrong_if(|case| case.contains(&7)) },
        Mistake { description: "long", subject: &toy::wrong_if(|case| case.len() > 2) },
        Mistake { description: "empty", subject: &toy::wrong_if(Vec::is_empty) },
    ];
    let shrink = Some(Budget { runs: 100, ..Budget::DEFAULT });
    let plan = RunPlan { shrink, mistakes, ..RunPlan::search(vec![], 1000) };
    run(&Setup::new(&ANY, &[&subject], 3), plan).unwrap().finding.unwrap().behaves_like
}

#[test]
fn a_mutant_that_matches_everywhere_is_named() {
    assert_eq!(diagnosis(toy::wrong_if(|case| case.contains(&7))), ["sevens"]);
    assert_eq!(diagnosis(toy::wrong_if(|case| case.len() > 2)), ["long"]);
}

#[test]
fn a_near_match_is_not() {
    let other_answer = |case: &Vec<u8>| toy::sum(case) + 2 * u32::from(case.len() > 2);
    assert!(diagnosis(Subject::new("off by two", other_answer)).is_empty());
    assert!(diagnosis(toy::wrong_if(|case| case.len() > 3)).is_empty());
    assert!(diagnosis(toy::wrong_if(|case| (3..8).contains(&case.len()))).is_empty());
}

#[test]
fn a_mistake_that_shows_on_one_input_is_named() {
    assert_eq!(diagnosis(toy::wrong_if(Vec::is_empty)), ["empty"]);
}

#[test]
fn a_match_on_few_failures_must_hold_wherever_the_mistake_shows() {
    let case = |index| generated(&Sum, 3, index).unwrap();
    let (first, late) = (case(4), case(250));
    let on_both = toy::wrong_if(|case| [&first, &late].contains(&case));
    let named = |subject: &Subject<'_, Sum>| {
        let mistakes = &[Mistake { description: "both", subject: &on_both }];
        let shrink = Some(Budget { runs: 10, ..Budget::DEFAULT });
        let plan = RunPlan { shrink, mistakes, ..RunPlan::search(vec![], 1000) };
        run(&Setup::new(&ANY, &[subject], 3), plan).unwrap().finding.unwrap().behaves_like
    };
    assert_eq!(named(&on_both), ["both"]);
    assert!(named(&toy::wrong_if(|case| *case == first)).is_empty());
}
