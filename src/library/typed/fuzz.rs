//! The pieces of a cargo-fuzz target whose inputs are the judge's text.
//!
//! An artifact is then a case that people can read and `twinsolve replay` can shrink, and it keeps its
//! meaning when the generators change.
//!
//! ```no_run
//! # use twinsolve::puyo::Board;
//! # fn my_chains(board: &Board) -> u32 { board.chains() }
//! # macro_rules! fuzz_target { (|$d:ident| $b:expr) => { fn run($d: &[u8]) { $b } } }
//! # macro_rules! fuzz_mutator { (|$d:ident: &mut [u8], $s:ident: usize, $m:ident: usize, $r:ident: u32| $b:block) => {
//! #     fn mutate($d: &mut [u8], $s: usize, $m: usize, $r: u32) -> usize { $b } } }
//! use twinsolve::{Puyo, Subject, fuzz};
//!
//! fuzz_target!(|data| fuzz::check(&Puyo, &[Subject::new("mine", my_chains)], data));
//! fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
//!     fuzz::mutate(&Puyo, data, size, max_size, seed)
//! });
//! ```

use std::path::Path;
use std::{fs, str};

use super::{Counterexample, Problem, Subject, counterexample, coverage, stored};
use crate::Error;
use crate::engine::seed::with_bytes;

/// Checks each subject on the case in `data`. Text that is no case is passed over, and so is a case
/// that a subject does not take, as with [`legal_only`](Subject::legal_only).
///
/// # Panics
/// With the case drawn, if a subject disagrees with the reference; or if the reference fails.
pub fn check<P: Problem>(problem: &P, subjects: &[Subject<'_, P>], data: &[u8]) {
    if let Some(Counterexample { subject, verdict, drawing, .. }) = find(problem, subjects, data) {
        panic!("{subject}: {verdict}\n\n{drawing}\n");
    }
}

/// [`check`], for a caller that words the failure itself.
pub(crate) fn find<P: Problem>(
    problem: &P,
    subjects: &[Subject<'_, P>],
    data: &[u8],
) -> Option<Counterexample<P>> {
    assert!(!subjects.is_empty(), "there is no subject to check");
    let case = parse(problem, data)?;
    let on_labels = |labels: &[_]| coverage::report(labels, problem.size(&case));
    counterexample(problem, subjects, &case, Some(&on_labels)).unwrap_or_else(|e| panic!("{e}"))
}

/// Replaces the case in `data[..size]` with one near it, or with a new one, and gives its length.
pub fn mutate<P: Problem>(
    problem: &P,
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
) -> usize {
    let case = with_bytes(seed.into(), 0, |bytes| match parse(problem, &data[..size]) {
        Some(case) if !bytes.ratio(1_u8, 8)? => problem.mutate(&case, bytes),
        _ => problem.generate(bytes),
    });
    let room = max_size.min(data.len());
    write(problem, case.ok(), &mut data[..room]).unwrap_or(size.min(room))
}

/// Writes a mix of two cases to `out`, and gives its length; 0 if there is none.
pub fn crossover<P: Problem>(
    problem: &P,
    first: &[u8],
    second: &[u8],
    out: &mut [u8],
    seed: u32,
) -> usize {
    let mixed = parse(problem, first).zip(parse(problem, second)).and_then(|(first, second)| {
        with_bytes(seed.into(), 0, |bytes| problem.crossover(&first, &second, bytes).ok())
    });
    write(problem, mixed, out).unwrap_or(0)
}

/// Copies the problem's own cases, and those of the corpus at `root`, into the fuzzer's `folder`.
///
/// Call it from `fuzz_target!(init: …)`. libFuzzer adds to its folder and `cmin` deletes from it, so
/// it must never be given the corpus itself.
///
/// # Errors
/// If the corpus cannot be read, or the folder cannot be written.
pub fn copy_seeds<P: Problem>(problem: &P, root: &Path, folder: &Path) -> Result<(), Error> {
    let fault = |error| Error::in_file(folder, error);
    fs::create_dir_all(folder).map_err(fault)?;
    for (index, listed) in stored::load(problem, Some(root), &mut Vec::new())?.iter().enumerate() {
        let file = folder.join(format!("seed-{}-{index}", problem.name()));
        fs::write(file, problem.print(&listed.case)).map_err(fault)?;
    }
    Ok(())
}

fn parse<P: Problem>(problem: &P, data: &[u8]) -> Option<P::Case> {
    problem.parse(str::from_utf8(data).ok()?).ok()
}

fn write<P: Problem>(problem: &P, case: Option<P::Case>, out: &mut [u8]) -> Option<usize> {
    let text = problem.print(&case?);
    out.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    Some(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::typed::toy::{self, Sum};

    #[test]
    #[should_panic(expected = "toy: wrong-answer\n\n1 2\n\nexpected: 3\nactual:   4")]
    fn a_disagreement_of_any_subject_panics_and_other_text_does_not() {
        let subjects = [toy::right(), toy::wrong_if(|_| true)];
        check(&Sum, &subjects, b"no case\xff");
        check(&Sum, &[toy::wrong_if(|_| true).legal_only()], b"2 1");
        check(&Sum, &[toy::wrong_if(|_| true).only(|case| case.len() > 1)], b"2");
        check(&Sum, &subjects, b"1 2");
    }

    #[test]
    fn mutation_and_crossover_give_whole_cases_that_fit() {
        let mut distinct = std::collections::HashSet::new();
        for seed in 0..50 {
            let (mut data, mut out) = ([b'1'; 64], [b'x'; 64]);
            let size = mutate(&Sum, &mut data, 2, 24, seed);
            assert!(size <= 24 && parse(&Sum, &data[..size]).is_some());
            let mixed = crossover(&Sum, b"1", b"2", &mut out, seed);
            assert!(parse(&Sum, &out[..mixed]).is_some());
            distinct.extend([(0, data[..size].to_vec()), (1, out[..mixed].to_vec())]);
        }
        assert!(distinct.len() > 50);
        assert_eq!(crossover(&Sum, b"x", b"2", &mut [0; 64], 1), 0);
    }

    #[test]
    fn seeds_are_copied_and_the_corpus_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let (corpus, seeds) = (root.path().join("corpus"), root.path().join("seeds"));
        copy_seeds(&Sum, &corpus, &seeds).unwrap();
        assert_eq!(fs::read_to_string(seeds.join("seed-sum-0")).unwrap(), "1 2\n");
        assert!(!corpus.exists());
    }
}
