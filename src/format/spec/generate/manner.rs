//! All that one variable keeps to throughout one case: at random, or as in one of a jury's usual tests.

use rand::RngExt;

use super::column::Arrangement;
use super::edges::TreeShape;
use super::habit::{Habit, Preference};
use super::spelling::Spelling;
use crate::draws::Bias;
use crate::engine::seed::Rng;

pub(super) struct Manner {
    pub habit: Habit,
    pub arrangement: Arrangement,
    pub preference: Preference,
    pub spelling: Spelling,
}

/// One manner for all the variables of a case.
#[derive(Clone, Copy)]
pub(super) struct Style {
    habit: Habit,
    arrangement: Arrangement,
    letters: Letters,
    spelling: Spelling,
    /// With none, any.
    pub tree: Option<TreeShape>,
    /// Whether each range such as `L_i <= R_i` is about as wide as it may be.
    pub is_wide: bool,
    /// Whether no list has a value twice, if its range has room for that.
    pub is_distinct: bool,
}

/// Which letters or listed values are used.
#[derive(Clone, Copy)]
enum Letters {
    All,
    First,
    Last,
    FirstTwo,
}

const LEAST: Habit = Habit::FromBelow(Bias::Below(1));

/// The tests that every jury has, the most telling first.
pub(super) const JURY: [Style; 10] = {
    use {Arrangement::*, Letters::*, TreeShape as Tree};
    const fn style(
        habit: Habit,
        arrangement: Arrangement,
        (letters, spelling): (Letters, Spelling),
        tree: Option<TreeShape>,
        is_wide: bool,
    ) -> Style {
        let is_distinct = matches!(arrangement, Sorted | Reversed | Mountain);
        Style { habit, arrangement, letters, spelling, tree, is_wide, is_distinct }
    }
    let (uniform, ends) = (Habit::UNIFORM, Habit::FromBelow(Bias::EitherEnd));
    [
        style(uniform, AsDrawn, (All, Spelling::Random), None, false),
        style(Habit::Top(1), AsDrawn, (Last, Spelling::Random), Some(Tree::Path), true),
        style(LEAST, AsDrawn, (First, Spelling::Random), Some(Tree::Star), false),
        style(uniform, Sorted, (All, Spelling::Sorted), Some(Tree::Broom), true),
        style(uniform, Reversed, (FirstTwo, Spelling::Random), Some(Tree::Binary), false),
        style(Habit::NearZero(3), AsDrawn, (All, Spelling::Quoted), Some(Tree::Caterpillar), true),
        style(ends, Alternating, (FirstTwo, Spelling::Periodic), Some(Tree::Deep), false),
        style(Habit::Top(1000), AsDrawn, (All, Spelling::Palindrome), None, true),
        style(uniform, Mountain, (All, Spelling::Runs), Some(Tree::Path), false),
        style(ends, AsDrawn, (All, Spelling::Periodic), Some(Tree::Star), true),
    ]
};

impl Style {
    pub const DISTINCT: Style = Style { is_distinct: true, ..JURY[0] };
    /// The shortest text of its size.
    pub const PLAIN: Style =
        Style { habit: Habit::NearZero(0), tree: Some(TreeShape::Path), ..JURY[2] };

    /// For a variable with this many letters or listed values.
    pub fn manner(self, options: usize) -> Manner {
        let Style { habit, arrangement, spelling, .. } = self;
        let places = match self.letters {
            Letters::All => 0..options,
            Letters::First => 0..1,
            Letters::Last => options - 1..options,
            Letters::FirstTwo => 0..options.min(2),
        };
        Manner { habit, arrangement, spelling, preference: Preference::of(places) }
    }
}

impl Manner {
    /// Ties between variables need them all to be alike, so half of the cases have one habit for all.
    pub fn for_each(
        options: impl Iterator<Item = usize>,
        is_short: bool,
        rng: &mut Rng,
    ) -> Vec<Manner> {
        let shared = rng.random::<bool>().then(|| Habit::any(rng));
        let any = |options| Manner {
            habit: shared.unwrap_or_else(|| Habit::any(rng)),
            arrangement: Arrangement::any(is_short, rng),
            preference: Preference::among(options, rng),
            spelling: Spelling::any(rng),
        };
        options.map(any).collect()
    }

    /// Keeps it at the low end of its range, or at the high end.
    pub fn keep_to_an_end(&mut self, is_high: bool) {
        self.habit = if is_high { Habit::Top(2) } else { Habit::FromBelow(Bias::Below(2)) };
    }
}
