use crate::engine::{Halt, Phase, Schedule, Source};

/// Its cases are its letter and the number of the turn.
fn lettered(letter: char) -> Source<'static, String> {
    Source::new(move |turn, _| Ok(Some(format!("{letter}{}", turn.nth))))
}

fn first(count: u64, schedule: &Schedule<'_, String>) -> String {
    let case = |index| schedule.case(index, &|| false).map_or("-".to_owned(), |made| made.case);
    Vec::from_iter((0..count).map(case)).join(" ")
}

#[test]
fn turns_go_by_weight_and_are_spread_over_the_round() {
    let sources = vec![lettered('a').weight(4), lettered('b').weight(2), lettered('c')];
    assert_eq!(first(9, &Schedule::new(0, sources)), "a0 b0 a1 c0 a2 b1 a3 a4 b2");
}

#[test]
fn the_opening_comes_first_and_takes_no_turn() {
    let schedule = Schedule::new(0, vec![lettered('a')]).opening_with(vec!["x".to_owned()]);
    assert_eq!(first(3, &schedule), "x a0 a1");
}

#[test]
fn a_source_with_no_case_leaves_its_turn_to_the_next_fallback() {
    let empty = || Source::new(|_, _| Ok(None)).named("empty");
    let fallback = |letter| lettered(letter).fallback().named("fallback");
    let sources = vec![fallback('a'), empty(), lettered('b'), fallback('c'), empty()];
    let schedule = Schedule::new(0, sources);
    assert_eq!(first(5, &schedule), "a0 c0 b0 c0 -");
    assert_eq!(schedule.case(1, &|| false).unwrap().source, Some("fallback"));
}

#[test]
fn a_source_that_halts_is_not_covered_up_by_a_fallback() {
    let halting = Source::new(|_, _| Err(Halt::Cancelled));
    assert_eq!(first(2, &Schedule::new(0, vec![halting, lettered('a').fallback()])), "- a0");
}

#[test]
fn owed_cases_are_the_first_of_their_source() {
    let schedule = Schedule::new(0, vec![lettered('a').weight(2).owing(3), lettered('b')]);
    assert_eq!(first(schedule.cases_until_paid(), &schedule), "a0 b0 a1 a2 b1 a3");
    assert!((0..9).filter(|&index| schedule.is_owed(index)).eq([0, 2, 3]));
    assert_eq!(Schedule::new(0, vec![lettered('a')]).cases_until_paid(), 0);
}

#[test]
fn phases_follow_each_other_and_the_first_lasts_until_it_has_paid() {
    let phase = |source, cases| Phase::new(vec![source]).ending(cases, 1.0);
    let phases = vec![phase(lettered('a').owing(3), 1), phase(lettered('b'), 2)];
    let schedule = Schedule::in_phases(0, phases, None);
    assert_eq!((first(6, &schedule).as_str(), schedule.len()), ("a0 a1 a2 b0 b1 -", Some(5)));
}
