//! A problem for the engine's own tests: add up some bytes. A judge sends them sorted.

use arbitrary::Unstructured;

use super::{Problem, Subject, Typed};
use crate::engine::Listed;
use crate::{Error, Label, ParseError};

pub struct Sum;

pub const ANY: Typed<'static, Sum> = Typed::new(&Sum, false);
pub const SORTED: Typed<'static, Sum> = Typed::new(&Sum, true);

impl Problem for Sum {
    type Case = Vec<u8>;
    type Answer = u32;

    fn name(&self) -> &str {
        "sum"
    }

    fn parse(&self, text: &str) -> Result<Vec<u8>, ParseError> {
        text.split_whitespace().map(|n| n.parse().map_err(|e| ParseError::on_line(1, e))).collect()
    }

    fn print(&self, case: &Vec<u8>) -> String {
        case.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn generate(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<Vec<u8>> {
        match bytes.int_in_range(0..=9)? {
            9 => Err(arbitrary::Error::IncorrectFormat),
            len => Ok(bytes.bytes(len)?.to_vec()),
        }
    }

    fn reference(&self, case: &Vec<u8>) -> Result<u32, Error> {
        Ok(sum(case))
    }

    fn simpler(&self, case: &Vec<u8>) -> Vec<Vec<u8>> {
        let replaced = |at: usize, with: &[u8]| [&case[..at], with, &case[at + 1..]].concat();
        let shorter = (0..case.len()).map(|at| replaced(at, &[]));
        let lower = (0..case.len()).map(|at| replaced(at, &[case[at].saturating_sub(1)]));
        shorter.chain(lower).collect()
    }

    fn legalize(&self, case: &Vec<u8>) -> Vec<u8> {
        let mut sorted = case.clone();
        sorted.sort();
        sorted
    }

    fn labels(&self, case: &Vec<u8>, _: &u32) -> Vec<Label> {
        vec![Label::level("length", case.len() as u32)]
    }

    fn openers(&self) -> Vec<(String, Vec<u8>)> {
        vec![("sample".into(), vec![1, 2]), ("unsorted".into(), vec![2, 1])]
    }
}

pub fn sum(case: &[u8]) -> u32 {
    case.iter().copied().map(u32::from).sum()
}

pub fn right() -> Subject<'static, Sum> {
    wrong_if(|_| false)
}

pub fn wrong_if<'a>(is_wrong: impl Fn(&Vec<u8>) -> bool + Send + Sync + 'a) -> Subject<'a, Sum> {
    Subject::new("toy", move |case: &Vec<u8>| sum(case) + u32::from(is_wrong(case)))
}

pub fn listed(case: Vec<u8>, stored: Option<&str>) -> Listed<Vec<u8>> {
    let (name, file) = ("case.in".to_owned(), Some("case.in".into()));
    Listed { case, name, source: None, file, stored_answer: stored.map(str::to_owned) }
}

/// Its one case prints as another.
pub struct Misprinted;

impl Problem for Misprinted {
    type Case = u32;
    type Answer = u32;

    fn name(&self) -> &str {
        "misprinted"
    }

    fn parse(&self, text: &str) -> Result<u32, ParseError> {
        text.parse().map_err(ParseError::new)
    }

    fn print(&self, case: &u32) -> String {
        format!("{case:x}")
    }

    fn generate(&self, _: &mut Unstructured<'_>) -> arbitrary::Result<u32> {
        Ok(16)
    }

    fn reference(&self, case: &u32) -> Result<u32, Error> {
        Ok(*case)
    }

    fn simpler(&self, _: &u32) -> Vec<u32> {
        Vec::new()
    }
}
