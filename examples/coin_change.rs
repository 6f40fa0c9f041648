//! A third problem, defined from outside the crate: the fewest coins that make an amount.
//!
//! Taking the largest coin first is right for real currencies, and wrong in general.
//! `cargo run --example coin_change` finds out why.

use twinsolve::arbitrary::{self, Unstructured};
use twinsolve::{Check, Error, ParseError, Problem, Subject};

struct CoinChange;

/// The amount, then the coins. There is always a coin of 1 as well.
type Purse = Vec<u8>;

impl Problem for CoinChange {
    type Case = Purse;
    type Answer = usize;

    fn name(&self) -> &str {
        "coin-change"
    }

    fn parse(&self, text: &str) -> Result<Purse, ParseError> {
        let numbers: Result<Purse, _> = text.split_whitespace().map(str::parse).collect();
        let is_whole = |purse: &Purse| !purse.is_empty() && !purse.contains(&0);
        numbers.ok().filter(is_whole).ok_or(ParseError::new("expected numbers from 1 to 255"))
    }

    fn print(&self, purse: &Purse) -> String {
        purse.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn generate(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<Purse> {
        let largest = *bytes.choose(&[10, 40, 255])?;
        (0..bytes.int_in_range(1..=6)?).map(|_| bytes.int_in_range(1..=largest)).collect()
    }

    /// Works up through every smaller amount.
    fn reference(&self, purse: &Purse) -> Result<usize, Error> {
        let mut fewest = vec![0];
        for amount in 1..=purse[0] {
            let rests = purse[1..].iter().filter_map(|&coin| amount.checked_sub(coin));
            fewest.push(
                rests.map(|rest| fewest[usize::from(rest)] + 1).fold(amount.into(), usize::min),
            );
        }
        Ok(fewest[usize::from(purse[0])])
    }

    fn simpler(&self, purse: &Purse) -> Vec<Purse> {
        let replaced = |at: usize, with: &[u8]| [&purse[..at], with, &purse[at + 1..]].concat();
        let fewer = (1..purse.len()).map(|at| replaced(at, &[]));
        let lower = (0..purse.len()).flat_map(|at| (1..purse[at]).map(move |n| replaced(at, &[n])));
        fewer.chain(lower).collect()
    }

    fn size(&self, purse: &Purse) -> usize {
        purse.iter().copied().map(usize::from).sum()
    }
}

fn greedy(purse: &Purse) -> usize {
    let (mut amount, mut coins) = (purse[0], 0);
    while amount > 0 {
        amount -= purse[1..].iter().copied().filter(|&coin| coin <= amount).max().unwrap_or(1);
        coins += 1;
    }
    coins
}

fn main() -> Result<(), Error> {
    println!("{}", Check::new(&CoinChange, Subject::new("greedy", greedy)).run()?);
    Ok(())
}

#[test]
fn greedy_fails_to_make_6_from_3_and_4() {
    let outcome = Check::new(&CoinChange, Subject::new("greedy", greedy)).seed(1).run().unwrap();
    let failure = outcome.counterexample().unwrap();
    assert!(failure.case == [6, 3, 4] || failure.case == [6, 4, 3], "{outcome}");
    assert_eq!((failure.expected, failure.actual.as_deref()), (2, Some("3")));
}
