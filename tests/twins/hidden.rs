//! Inputs whose `Debug` text leaves something out.

use std::fmt;

use arbitrary::Arbitrary;

use crate::{Input, wrong_if};

#[derive(Arbitrary, Clone)]
pub struct Secret<T>(pub T);

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

#[derive(Arbitrary, Debug)]
enum Op {
    Nothing,
    Open(Secret<u16>),
    Close,
}

#[track_caller]
fn found<T: Input, V>(is_wrong: fn(&T) -> bool, look: fn(&T) -> V) -> V {
    let outcome = wrong_if(is_wrong).cases(2000).run().unwrap();
    look(outcome.input().unwrap_or_else(|| panic!("{outcome}")))
}

#[test]
fn a_hidden_number_varies_wherever_it_stands_and_is_shrunk() {
    type Last = (u8, Secret<u32>);
    assert_eq!(found(|it: &Last| it.0 == 3 && it.1.0 == u32::MAX, |it| it.1.0), u32::MAX);
    type First = (Secret<u8>, Vec<u16>);
    assert_eq!(found(|it: &First| it.0.0 > 6 && it.1.len() > 30, |it| it.0.0), 7);
    type BeforeATag = (Secret<u8>, Op);
    assert_eq!(found(|it: &BeforeATag| it.0.0 == 2 && matches!(it.1, Op::Close), |it| it.0.0), 2);
    let opens_twice = |ops: &Vec<Op>| {
        ops.iter().filter(|op| matches!(op, Op::Open(Secret(u16::MAX)))).count() > 8
    };
    assert_eq!(found(opens_twice, Vec::len), 9);
}

#[test]
fn a_hidden_string_varies_and_is_shrunk() {
    type Login = (Secret<String>, String);
    let is_wrong = |it: &Login| it.0.0.len() > 8 && it.0.0 == it.1;
    assert!(found(is_wrong, |it| it.0.0.chars().count()) < 10);
    let is_an_address = |it: &Login| it.0.0.parse::<std::net::Ipv4Addr>().is_ok();
    assert_eq!(found(is_an_address, |it| it.0.0.clone()), "0.0.0.0");
}

#[test]
fn a_failure_says_that_its_input_is_not_shown_whole() {
    let outcome = wrong_if(|it: &Secret<u8>| it.0 > 9).run().unwrap().to_string();
    assert!(outcome.contains("`Debug` hides") && outcome.contains("[10]"), "{outcome}");
    assert!(!wrong_if(|_: &Vec<Option<u8>>| true).run().unwrap().to_string().contains("hides"));
}
