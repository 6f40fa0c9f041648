//! Chooses the cases of the decks, as a greedy weighted set cover.
//!
//! A *slip* is one rule of a game, applied slightly wrongly. A case *reveals* a slip if the slip changes
//! its answer. Each next case of a deck is the one that reveals the most slips that are new to that deck.

use std::collections::HashSet;
use std::hash::Hash;

use rayon::prelude::*;
use twinsolve::internal::{DECK_COUNT, DECK_SIZE};

/// A real mistake is only like a slip, so revealing a slip again is still worth this share.
const AGAIN: f32 = 0.3;
/// A case that another deck has is worth this share. So decks differ, unless nothing can stand in for it.
const IN_ANOTHER_DECK: f32 = 0.7;

/// The slips that one game's solvers can make.
pub trait Slips: Sync {
    type Case: Copy + Eq + Hash + Send + Sync;

    /// How many slips there are of each kind. They are numbered through all kinds, and some
    /// can never show, such as a missed move off the board.
    fn kinds(&self) -> Vec<usize>;

    /// The slips that change the case's answer.
    fn revealed_by(&self, case: &Self::Case) -> Vec<usize>;

    /// The class of a case, such as small or crowded. Cases of different classes do not compete.
    fn class_of(&self, case: &Self::Case) -> usize;

    /// The class of each place in a deck. The pattern repeats until the deck is full.
    fn class_pattern(&self) -> &'static [usize];
}

struct Candidate<C> {
    case: C,
    class: usize,
    revealed: Vec<usize>,
}

pub struct DeckBuilder<S: Slips> {
    slips: S,
    candidates: Vec<Candidate<S::Case>>,
}

/// What is left to reveal, for one class of one deck.
#[derive(Clone)]
struct Coverage {
    /// What revealing each slip is still worth.
    worth: Vec<f32>,
    /// What each candidate was last worth. That only ever falls, so most need not be summed again.
    bounds: Vec<f32>,
}

impl<S: Slips> DeckBuilder<S> {
    pub fn new(slips: S) -> Self {
        DeckBuilder { slips, candidates: Vec::new() }
    }

    pub fn consider(&mut self, mut cases: Vec<S::Case>) {
        let mut known =
            HashSet::<_>::from_iter(self.candidates.iter().map(|candidate| candidate.case));
        cases.retain(|&case| known.insert(case));
        let slips = &self.slips;
        self.candidates.par_extend(cases.into_par_iter().map(|case| Candidate {
            case,
            class: slips.class_of(&case),
            revealed: slips.revealed_by(&case),
        }));
    }

    /// The decks take turns, so that they are equally good.
    pub fn build(&self) -> Vec<S::Case> {
        // A kind of many narrow slips counts for more than one broad slip, but not for as many.
        let each_of = |count: usize| vec![1.0 / (count as f32).sqrt(); count];
        let worth = self.slips.kinds().into_iter().flat_map(each_of).collect();
        let coverage = Coverage { worth, bounds: vec![f32::INFINITY; self.candidates.len()] };
        let class_pattern = self.slips.class_pattern();
        let mut coverages =
            vec![vec![coverage; class_pattern.iter().max().unwrap() + 1]; DECK_COUNT];
        let mut is_taken = vec![false; self.candidates.len()];
        let mut decks = vec![Vec::new(); DECK_COUNT];
        for &class in class_pattern.iter().cycle().take(DECK_SIZE) {
            for (deck, coverages) in decks.iter_mut().zip(&mut coverages) {
                let best = self.take_best(&mut coverages[class], class, &is_taken);
                is_taken[best] = true;
                deck.push(self.candidates[best].case);
            }
        }
        decks.concat()
    }

    fn take_best(&self, coverage: &mut Coverage, class: usize, is_taken: &[bool]) -> usize {
        let (mut best, mut most) = (None, -1.0);
        for (at, candidate) in
            self.candidates.iter().enumerate().filter(|(_, candidate)| candidate.class == class)
        {
            let share = if is_taken[at] { IN_ANOTHER_DECK } else { 1.0 };
            if share * coverage.bounds[at] > most {
                coverage.bounds[at] =
                    candidate.revealed.iter().map(|&slip| coverage.worth[slip]).sum();
            }
            if share * coverage.bounds[at] > most {
                (best, most) = (Some(at), share * coverage.bounds[at]);
            }
        }
        let best = best.expect("there are enough candidates of each class");
        coverage.bounds[best] = f32::NEG_INFINITY;
        self.candidates[best].revealed.iter().for_each(|&slip| coverage.worth[slip] *= AGAIN);
        best
    }
}

/// The share of all slips that some of the cases reveal.
#[cfg(test)]
pub fn share_revealed<S: Slips>(slips: &S, cases: impl IntoIterator<Item = S::Case>) -> f64 {
    let revealed =
        HashSet::<_>::from_iter(cases.into_iter().flat_map(|case| slips.revealed_by(&case)));
    revealed.len() as f64 / slips.kinds().iter().sum::<usize>() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each number is a set of slips, by its bits. Odd ones are a class of their own.
    struct Bits;

    impl Slips for Bits {
        type Case = u16;

        fn kinds(&self) -> Vec<usize> {
            vec![1; 12]
        }

        fn revealed_by(&self, case: &u16) -> Vec<usize> {
            (0..12).filter(|bit| case >> bit & 1 == 1).collect()
        }

        fn class_of(&self, case: &u16) -> usize {
            usize::from(case % 2)
        }

        fn class_pattern(&self) -> &'static [usize] {
            &[0, 0, 1]
        }
    }

    #[test]
    fn a_deck_goes_on_with_what_it_has_not_revealed() {
        let mut builder = DeckBuilder::new(Bits);
        builder.consider((0..4096u16).filter(|case| case.count_ones() <= 6).collect());
        let cases = builder.build();
        assert!(HashSet::<_>::from_iter(&cases).len() > DECK_COUNT * DECK_SIZE * 3 / 4);
        for deck in cases.chunks(DECK_SIZE) {
            assert_eq!(HashSet::<_>::from_iter(deck).len(), DECK_SIZE);
            assert_eq!((deck[0] | deck[1], deck[2] % 2), (0xffe, 1));
        }
    }
}
