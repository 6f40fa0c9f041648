//! Failures that need values to stand in some relation, which no one edit keeps. The planted bugs
//! have few of these.

#![expect(clippy::ptr_arg, reason = "the parameter names the type that is generated")]

use std::collections::BTreeSet;

use arbitrary::{Arbitrary, Unstructured};

use crate::{Bug, twins};

macro_rules! bugs {
    ($($fails:ident),*) => {
        vec![$((stringify!($fails), Box::new(|seed| twins::check($fails, |_| false, seed)))),*]
    };
}

pub fn bugs() -> Vec<Bug> {
    bugs![threshold, near, overflow, carry, index, cycle, counted, sorted, bytes]
}

fn threshold(&value: &u64) -> bool {
    value >= 999_990
}

fn near(&(first, second): &(u32, u32)) -> bool {
    first > 9 && (1..=4).contains(&first.abs_diff(second))
}

fn overflow(list: &Vec<u16>) -> bool {
    list.iter().map(|&item| u32::from(item)).sum::<u32>() > 100_000
}

fn carry(list: &Vec<u8>) -> bool {
    list.iter().try_fold(0_u8, |sum, &item| sum.checked_add(item)).is_none()
}

fn index((list, at): &(Vec<u16>, u8)) -> bool {
    list.len() > 2 && list.get(usize::from(*at)) > Some(&899)
}

/// Two items that are each the other's index.
fn cycle(list: &Vec<u8>) -> bool {
    let item = |at: usize| list.get(at).map(|&item| usize::from(item));
    (0..list.len()).any(|at| item(at) != Some(at) && item(at).and_then(item) == Some(at))
}

/// A list that draws its length first.
#[derive(Debug)]
struct Counted(Vec<u16>);

impl<'a> Arbitrary<'a> for Counted {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let len = source.int_in_range(1..=100)?;
        (0..len).map(|_| source.int_in_range(0..=1000)).collect::<Result<_, _>>().map(Counted)
    }
}

fn counted(Counted(list): &Counted) -> bool {
    BTreeSet::from_iter(list.iter().filter(|&&item| item >= 900)).len() > 2
}

fn sorted(list: &Vec<u32>) -> bool {
    list.len() > 11 && list.is_sorted_by(|a, b| a < b)
}

/// A list that takes its length from the back, which leaves only bytes to edit.
#[derive(Debug)]
struct Opaque(Vec<i32>);

impl<'a> Arbitrary<'a> for Opaque {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let len = source.arbitrary_len::<i32>()?;
        (0..len).map(|_| source.arbitrary()).collect::<Result<_, _>>().map(Opaque)
    }
}

fn bytes(Opaque(list): &Opaque) -> bool {
    list.iter().filter(|&&item| item < 0).count() > 1
}
