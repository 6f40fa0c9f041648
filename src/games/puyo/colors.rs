//! Boards for simulators that know fewer than five colours.

use super::{Puyo, geometry};
use crate::Subject;
use crate::puyo::{Board, Color};

impl Subject<'_, Puyo> {
    /// Asks for boards of only these colours, while shrinking too. No case is lost: other colours are
    /// renamed.
    ///
    /// ```
    /// use twinsolve::puyo::{Board, Color::*};
    /// use twinsolve::{Check, Puyo, Subject};
    ///
    /// let mine = Subject::new("mine", |board: &Board| {
    ///     assert!(!board.to_string().contains('P'));
    ///     board.chains()
    /// });
    /// Check::new(&Puyo, mine.colors(&[Red, Green, Blue, Yellow])).assert();
    /// ```
    ///
    /// # Panics
    /// If `colors` is empty.
    #[must_use]
    pub fn colors(mut self, colors: &[Color]) -> Self {
        assert!(!colors.is_empty(), "a subject needs at least one colour");
        let colors = colors.to_vec();
        self.scope.fit = Some(Box::new(move |board| within(board, &colors)));
        self
    }
}

/// Each other colour becomes the rarest allowed one. If that is unused, the game stays the same.
fn within(board: &Board, allowed: &[Color]) -> Board {
    let others = Color::ALL.into_iter().filter(|color| !allowed.contains(color));
    others.fold(*board, |board, other| {
        let count = |&&color: &&Color| geometry::cells_of(&board, color).count_ones();
        let rarest = *allowed.iter().min_by_key(count).expect("there is at least one colour");
        geometry::painted(&board, geometry::cells_of(&board, other), rarest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puyo::Color::*;
    use crate::{Check, Label};

    #[test]
    fn four_colours_lose_no_case_and_keep_the_long_chains() {
        let subject = Subject::new("four", |board: &Board| {
            assert!(!board.to_string().contains('P'));
            board.chains()
        });
        let check = Check::new(&Puyo, subject.legal_only().colors(&[Red, Green, Blue, Yellow]));
        let outcome = check.seed(1).cases(3000).run().unwrap();
        assert!(outcome.counterexample().is_none() && outcome.cases() == 3000, "{outcome}");
        for label in [Label::level("chain", 18), Label::level("colours", 4)] {
            assert!(outcome.labels().any(|(seen, _)| seen == label), "{label}");
        }
    }

    #[test]
    fn a_counterexample_keeps_to_the_colours() {
        let subject = Subject::new("impatient", |board: &Board| board.chains().min(1));
        let outcome = Check::new(&Puyo, subject.colors(&[Red, Yellow])).seed(1).run().unwrap();
        let board = outcome.counterexample().unwrap().case;
        assert_eq!(board.count(), 8);
        assert!(!board.to_string().contains(['G', 'B', 'P']), "{board}");
    }
}
