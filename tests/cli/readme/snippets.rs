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

pub fn search_twins() -> twinsolve::Twins<'static, (Vec<i32>, i32), Option<usize>> {
    twinsolve::twins(
        |(list, key): &(Vec<i32>, i32)| my_search(list, *key),
        |(list, key)| linear_search(list, *key),
    )
    .only(|(list, _)| list.is_sorted())
}

fn the_search_twins_agree() {
    search_twins().corpus("corpus/search").assert();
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

/// The snippets whose failures the manual shows, by name.
pub const FAILING: [(&str, fn()); 2] =
    [("my_search_agrees", my_search_agrees), ("my_set_agrees", my_set_agrees)];
