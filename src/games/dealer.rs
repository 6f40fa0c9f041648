//! Makes the decks: each next card is the case that reveals the most of what its deck has not.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::decks::DECK_SIZE;
use crate::engine::scan::{all_cores, scan};

pub(crate) const DECK_COUNT: usize = 16;
/// A real mistake is only like a slip, so revealing a slip again is still worth this share.
const AGAIN: f32 = 0.3;
/// So decks differ, but share a case that nothing can stand in for.
const IN_ANOTHER_DECK: f32 = 0.7;

/// The slips that one game's solvers can make.
pub(crate) trait Slips: Sync {
    type Case: Copy + Eq + Hash + Send + Sync;

    /// How many slips there are of each kind. They are numbered through all kinds, and some
    /// can never show, such as a missed move off the board.
    fn kinds(&self) -> Vec<usize>;

    /// The slips that change the case's answer.
    fn revealed_by(&self, case: &Self::Case) -> Vec<usize>;

    /// Cases of different suits, such as small ones and crowded ones, do not compete.
    fn suit_of(&self, case: &Self::Case) -> usize;

    /// The suit of each card of a deck, over and over.
    fn suits(&self) -> &'static [usize];
}

struct Candidate<C> {
    case: C,
    suit: usize,
    revealed: Vec<usize>,
}

pub(crate) struct Dealer<S: Slips> {
    slips: S,
    candidates: Vec<Candidate<S::Case>>,
}

/// One suit of one deck.
#[derive(Clone)]
struct Hand {
    /// By slip.
    worth: Vec<f32>,
    /// By candidate, what it was last worth. That only ever falls.
    bounds: Vec<f32>,
}

impl<S: Slips> Dealer<S> {
    pub fn new(slips: S) -> Self {
        Dealer { slips, candidates: Vec::new() }
    }

    pub fn consider(&mut self, mut cases: Vec<S::Case>) {
        let Dealer { slips, candidates } = self;
        let mut known = HashSet::<_>::from_iter(candidates.iter().map(|it| it.case));
        cases.retain(|&case| known.insert(case));
        let examine = |case, _: &dyn Fn() -> bool| {
            let (suit, revealed) = (slips.suit_of(&case), slips.revealed_by(&case));
            ControlFlow::Continue(Candidate { case, suit, revealed })
        };
        scan(all_cores(), cases.into_iter(), || false, examine, |it| candidates.push(it));
    }

    /// The decks take turns, so that they are equally good.
    pub fn deal(&self) -> Vec<S::Case> {
        // A kind of many narrow slips counts for more than one broad slip, but not for as many.
        let each_of = |count: usize| vec![1.0 / (count as f32).sqrt(); count];
        let worth = self.slips.kinds().into_iter().flat_map(each_of).collect();
        let hand = Hand { worth, bounds: vec![f32::INFINITY; self.candidates.len()] };
        let suits = self.slips.suits();
        let mut hands = vec![vec![hand; suits.iter().max().unwrap() + 1]; DECK_COUNT];
        let mut is_dealt = vec![false; self.candidates.len()];
        let mut decks = vec![Vec::new(); DECK_COUNT];
        for &suit in suits.iter().cycle().take(DECK_SIZE) {
            for (deck, hands) in decks.iter_mut().zip(&mut hands) {
                let best = self.take_best(&mut hands[suit], suit, &is_dealt);
                is_dealt[best] = true;
                deck.push(self.candidates[best].case);
            }
        }
        decks.concat()
    }

    fn take_best(&self, hand: &mut Hand, suit: usize, is_dealt: &[bool]) -> usize {
        let (mut best, mut most) = (None, -1.0);
        for (at, candidate) in self.candidates.iter().enumerate().filter(|it| it.1.suit == suit) {
            let share = if is_dealt[at] { IN_ANOTHER_DECK } else { 1.0 };
            if share * hand.bounds[at] > most {
                hand.bounds[at] = candidate.revealed.iter().map(|&slip| hand.worth[slip]).sum();
            }
            if share * hand.bounds[at] > most {
                (best, most) = (Some(at), share * hand.bounds[at]);
            }
        }
        let best = best.expect("there are enough candidates of each suit");
        hand.bounds[best] = f32::NEG_INFINITY;
        self.candidates[best].revealed.iter().for_each(|&slip| hand.worth[slip] *= AGAIN);
        best
    }
}

/// The share of all slips that some of the cases reveal.
pub(crate) fn share_revealed<S: Slips>(slips: &S, cases: impl IntoIterator<Item = S::Case>) -> f64 {
    let revealed = HashSet::<_>::from_iter(cases.into_iter().flat_map(|it| slips.revealed_by(&it)));
    revealed.len() as f64 / slips.kinds().iter().sum::<usize>() as f64
}

/// Each number is a set of slips, by its bits. Odd ones are a suit of their own.
struct Bits;

impl Slips for Bits {
    type Case = u16;

    fn kinds(&self) -> Vec<usize> {
        vec![1; 12]
    }

    fn revealed_by(&self, case: &u16) -> Vec<usize> {
        (0..12).filter(|bit| case >> bit & 1 == 1).collect()
    }

    fn suit_of(&self, case: &u16) -> usize {
        usize::from(case % 2)
    }

    fn suits(&self) -> &'static [usize] {
        &[0, 0, 1]
    }
}

#[test]
fn a_deck_goes_on_with_what_it_has_not_revealed() {
    let mut dealer = Dealer::new(Bits);
    dealer.consider((0..4096u16).filter(|case| case.count_ones() <= 6).collect());
    let cards = dealer.deal();
    assert!(HashSet::<_>::from_iter(&cards).len() > DECK_COUNT * DECK_SIZE * 3 / 4);
    for deck in cards.chunks(DECK_SIZE) {
        assert_eq!(HashSet::<_>::from_iter(deck).len(), DECK_SIZE);
        assert_eq!((deck[0] | deck[1], deck[2] % 2), (0xffe, 1));
    }
}
