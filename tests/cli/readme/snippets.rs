//! The `rust` blocks of the manual, word for word but for their `#[test]` lines.

/// The place of the first `key` in a sorted list.
pub fn my_search(list: &[i32], key: i32) -> Option<usize> {
    list.binary_search(&key).ok()
}

pub fn linear_search(list: &[i32], key: i32) -> Option<usize> {
    list.iter().position(|&item| item == key)
}

fn my_search_agrees() {
    twinsolve::twins(
        |(list, key): &(Vec<i32>, i32)| my_search(list, *key),
        |(list, key)| linear_search(list, *key),
    )
    .only(|(list, _)| list.is_sorted())
    .seed(1)
    .assert();
}

#[derive(arbitrary::Arbitrary, Debug)]
enum Op {
    Insert(u8),
    Remove(u8),
}

fn size_of_my_set(ops: &[Op]) -> usize {
    let mut bits = 0_u64;
    for op in ops {
        match op {
            Op::Insert(key) => bits |= 1 << (key % 64),
            Op::Remove(key) => bits &= !(1 << (key % 64)),
        }
    }
    bits.count_ones() as usize
}

fn size_of_btree_set(ops: &[Op]) -> usize {
    let mut set = std::collections::BTreeSet::new();
    for op in ops {
        match op {
            Op::Insert(key) => set.insert(key),
            Op::Remove(key) => set.remove(key),
        };
    }
    set.len()
}

fn my_set_agrees() {
    twinsolve::twins(|ops: &Vec<Op>| size_of_my_set(ops), |ops| size_of_btree_set(ops))
        .seed(1)
        .assert();
}

fn my_port(address: &str) -> Option<u16> {
    let port = address.strip_prefix("tcp://")?.split_once(':')?.1;
    Some(port.parse::<u32>().ok()? as u16)
}

fn plain_port(address: &str) -> Option<u16> {
    address.strip_prefix("tcp://")?.split_once(':')?.1.parse().ok()
}

fn my_port_agrees() {
    twinsolve::twins(my_port, plain_port).examples(["tcp://localhost:8080"]).seed(1).assert();
}

#[derive(arbitrary::Arbitrary, Debug)]
struct Day {
    #[arbitrary(with = |bytes: &mut arbitrary::Unstructured| bytes.int_in_range(1..=366))]
    of_the_year: u32,
}

fn weeks_agree() {
    twinsolve::twins(|day: &Day| (day.of_the_year - 1) / 7 + 1, |day| day.of_the_year.div_ceil(7))
        .assert();
}

fn sums_are_close() {
    twinsolve::twins(
        |list: &[u16]| list.iter().map(|&item| f64::from(item) / 10.0).sum::<f64>(),
        |list| list.iter().map(|&item| f64::from(item)).sum::<f64>() / 10.0,
    )
    .compare(|_list, fast, slow| (fast - slow).abs() <= 1e-9 * slow.abs())
    .assert();
}

fn upper_case_is_no_shorter() {
    twinsolve::twins(|text: &str| text.to_uppercase().len() >= text.len(), |_| true)
        .seed(1)
        .assert();
}

fn nothing_changed_since_the_release() {
    twinsolve::twins(
        |text: &str| my_crate::parse(text).map_err(|error| error.to_string()),
        |text| released::parse(text).map_err(|error| error.to_string()),
    )
    .examples(["1.2.3", "2.0.0-rc.1"])
    .assert();
}

pub fn search_twins() -> twinsolve::Twins<'static, (Vec<i32>, i32), Option<usize>> {
    twinsolve::twins(
        |(list, key): &(Vec<i32>, i32)| my_search(list, *key),
        |(list, key)| linear_search(list, *key),
    )
    .only(|(list, _)| list.is_sorted())
    .corpus("corpus/search")
}

fn the_search_twins_agree() {
    search_twins().assert();
}

use twinsolve::{Check, Puyo, Subject, puyo::Board};

fn agrees_with_the_textbook() {
    let mine = Subject::new("mine", |board: &Board| my_chains(board.to_rows()));
    Check::new(&Puyo, mine.legal_only()).corpus("corpus").assert();
}

/// Stands for the reader's own solver.
fn my_chains(_rows: [[u8; 6]; 12]) -> u32 {
    0
}

/// Stands for the reader's own crate, and for its last release.
mod my_crate {
    pub fn parse(text: &str) -> Result<u8, std::num::ParseIntError> {
        text.parse()
    }
}
use my_crate as released;

/// The snippets whose failures the manual shows, by name.
pub const FAILING: [(&str, fn()); 4] = [
    ("my_search_agrees", my_search_agrees),
    ("my_set_agrees", my_set_agrees),
    ("my_port_agrees", my_port_agrees),
    ("upper_case_is_no_shorter", upper_case_is_no_shorter),
];

#[test]
fn the_snippets_that_show_no_bug_pass() {
    weeks_agree();
    sums_are_close();
}
