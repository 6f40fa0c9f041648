//! Chooses the *sizes* of one case: its counts, and the lengths of its strings.
//!
//! Sizes multiply where one list is in another, as the rows of a grid or of many tests do. Those of one
//! such *nest* share the items that the case may have.

use rand::RngExt;

use crate::engine::seed::{Rng, pick, pick_weighted};
use crate::format::spec::domain::Watch;
use crate::format::spec::interval::Interval;
use crate::format::spec::rules::Rules;
use crate::format::spec::shape::Kind;
use crate::format::spec::term::{Binary, Cell, Term, VariableId};

/// No case has more items in one nest, whatever its spec allows.
pub(crate) const MOST_ITEMS: usize = 5_000_000;

/// How large a case is to be.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// Each size is at most this far above its least.
    Small(usize),
    /// No nest has more than this many items, unless it must.
    Items(usize, Focus),
}

/// Which size of a large case is as large as it may be.
#[derive(Clone, Copy)]
pub(crate) enum Focus {
    /// All are, and the innermost first: one huge test.
    All,
    /// The size with this number is, and the others are least: many tiny tests, or a sparse graph. The
    /// number after the last stands for a dense graph or a square grid. Then the numbers start again.
    InTurn(usize),
    Any,
}

/// What the sizes that are not the favourite are.
#[derive(Clone, Copy, PartialEq)]
enum Others {
    Greatest,
    Least,
    /// So many vertices have about as many pairs as the most that the size may be.
    Root,
    Any,
}

pub(super) struct Sizer {
    scale: Scale,
    favourite: Option<VariableId>,
    others: Others,
    /// How large the favourite may be, and how many items a nest with it may have.
    room_for_the_favourite: (i128, i128),
    /// These two are empty for a small case.
    sizes: Vec<VariableId>,
    nests: Vec<Vec<VariableId>>,
    /// By variable, the last size that it had.
    chosen: Vec<Option<i128>>,
    /// The most items that a nest has had.
    pub items: usize,
}

/// The variables that are sizes, in the order that they are read.
pub(in crate::format::spec) fn sizes_of(rules: &Rules) -> Vec<VariableId> {
    let is_a_size = |&variable: &VariableId| {
        let (domain, range) = (&rules.domains[variable], rules.ranges[variable]);
        let is_a_string =
            rules.shape.variables[variable].is_text() && length_of(rules, variable).is_none();
        (domain.is_a_size || is_a_string || is_a_range_of_indexes(rules, variable))
            && domain.choices.is_empty()
            && range.low < range.high
    };
    (0..rules.domains.len()).filter(is_a_size).collect()
}

/// As the `N` of `1 <= u_i <= N` or of `M <= N*(N-1)` is, though it may count no list.
fn is_a_range_of_indexes(rules: &Rules, variable: VariableId) -> bool {
    let own = &rules.shape.variables[variable];
    let needs_room = |cell: &Cell| {
        let scope = rules.shape.variables[cell.variable].scope;
        cell.variable > variable && (scope != own.scope || rules.domains[cell.variable].is_a_size)
    };
    let bounds_another = |watch: &Watch| {
        matches!(rules.constraints[watch.constraint].plain_test().and_then(Term::as_binary),
            Some((Binary::Less | Binary::AtMost, Term::Cell(other), bound))
                if needs_room(other) && bound.cells().any(|cell| cell.variable == variable))
    };
    own.kind == Kind::Integer
        && own.rank == 0
        && rules.ranges[variable].high <= MOST_ITEMS as i128
        && rules.domains[variable].watches.iter().any(bounds_another)
}

/// The `N` of `|S| = N`.
fn length_of(rules: &Rules, string: VariableId) -> Option<&Term> {
    rules.constraints.iter().find_map(|constraint| match constraint.plain_test()?.as_binary()? {
        (Binary::Equal, Term::Length(cell), length) if cell.variable == string => Some(length),
        (Binary::Equal, length @ Term::Cell(_), Term::Length(cell)) if cell.variable == string => {
            Some(length)
        }
        _ => None,
    })
}

/// For each variable, the sizes that say how many values or letters it has.
fn nests(rules: &Rules) -> Vec<Vec<VariableId>> {
    let shape = &rules.shape;
    let nest = |variable: VariableId| {
        let own = &shape.variables[variable];
        let counts = shape.lists_to(own.scope).filter_map(|list| Some(shape.ends(list)?.1));
        let length = length_of(rules, variable);
        let sizes = counts.chain(length).filter_map(|size| Some(size.cells().next()?.variable));
        sizes.chain((own.is_text() && length.is_none()).then_some(variable)).collect()
    };
    (0..shape.variables.len()).map(nest).collect()
}

/// The least constant that a sum of this variable must stay under.
fn ceiling_of(rules: &Rules, variable: VariableId) -> Option<i128> {
    let limits = rules.domains[variable].watches.iter().filter_map(|watch| {
        match &watch.summed.as_ref()?.ceiling.as_ref()?.limit {
            Term::Constant(limit) => limit.as_integer(),
            _ => None,
        }
    });
    limits.min()
}

impl Sizer {
    pub fn new(rules: &Rules, scale: Scale, rng: &mut Rng) -> Sizer {
        let mut sizer = Sizer {
            scale,
            favourite: None,
            others: Others::Any,
            room_for_the_favourite: (1, 1),
            sizes: Vec::new(),
            nests: Vec::new(),
            chosen: vec![None; rules.domains.len()],
            items: 0,
        };
        let Scale::Items(most, focus) = scale else { return sizer };
        let sizes = sizes_of(rules);
        let last = sizes.last().copied();
        (sizer.favourite, sizer.others) = match focus {
            Focus::All => (last, Others::Greatest),
            Focus::InTurn(nth) => match sizes.get(nth % (sizes.len() + 1)) {
                Some(&size) => (Some(size), Others::Least),
                None => (last, Others::Root),
            },
            Focus::Any => {
                let others = [
                    (3, Others::Greatest),
                    (1, Others::Least),
                    (2, Others::Root),
                    (3, Others::Any),
                ];
                (last.map(|_| pick(&sizes, rng)), pick_weighted(&others, rng))
            }
        };
        if let Some(favourite) = sizer.favourite {
            let room =
                ceiling_of(rules, favourite).unwrap_or(i128::MAX).clamp(1, most.max(1) as i128);
            sizer.room_for_the_favourite = (rules.ranges[favourite].high.clamp(1, room), room);
        }
        Sizer { sizes, nests: nests(rules), ..sizer }
    }

    /// Whether it chooses this variable of a large case, even if that counts no list.
    pub fn chooses(&self, variable: VariableId) -> bool {
        self.sizes.contains(&variable)
    }

    pub fn size(&mut self, variable: VariableId, allowed: Interval, rng: &mut Rng) -> i128 {
        let Interval { low, high } = allowed;
        let most = match self.scale {
            Scale::Items(most, _) => most as i128,
            // The largest at this scale is the likeliest.
            Scale::Small(scale) => {
                let most = high.min(low + scale as i128);
                return if rng.random_ratio(1, 4) { most } else { rng.random_range(low..=most) };
            }
        };
        let greatest = self.room(variable, most).clamp(low, high);
        let size = match self.others {
            _ if self.favourite == Some(variable) => greatest,
            Others::Greatest => greatest,
            Others::Least => low.max(1),
            Others::Root => (2 * high.clamp(0, most)).isqrt() + 1,
            Others::Any => (greatest.max(1) as f64).powf(rng.random::<f64>().sqrt()) as i128,
        };
        let size = size.clamp(low, greatest);
        self.chosen[variable] = Some(size.max(1));
        let items = self.nests_with(variable).map(|nest| self.product(nest, None)).max();
        self.items = self.items.max(items.unwrap_or(size).clamp(0, most) as usize);
        size
    }

    pub fn rows_before_a_sentinel(&mut self, rng: &mut Rng) -> usize {
        match self.scale {
            Scale::Small(scale) => rng.random_range(1..=scale.max(1)),
            // No spec has a limit for such a list, so it stays short.
            Scale::Items(..) => rng.random_range(1..=20),
        }
    }

    /// The most that `variable` may be, with the earlier sizes of its nests as they are.
    fn room(&self, variable: VariableId, most: i128) -> i128 {
        let in_a_nest = |nest: &Vec<VariableId>| {
            let comes_later = |favourite| favourite > variable && nest.contains(&favourite);
            let is_reserved =
                self.others == Others::Greatest && self.favourite.is_some_and(comes_later);
            let (reserved, most) =
                if is_reserved { self.room_for_the_favourite } else { (1, most) };
            let left = most / reserved / self.product(nest, Some(variable));
            let is_a_side_of_a_square = nest.iter().filter(|&&size| size == variable).count() > 1;
            if is_a_side_of_a_square { left.isqrt() } else { left }
        };
        self.nests_with(variable).map(in_a_nest).min().unwrap_or(most)
    }

    fn nests_with(&self, variable: VariableId) -> impl Iterator<Item = &Vec<VariableId>> {
        self.nests.iter().filter(move |nest| nest.contains(&variable))
    }

    /// Of the sizes in `nest` that have been chosen. With `before`, only of those that are read earlier.
    fn product(&self, nest: &[VariableId], before: Option<VariableId>) -> i128 {
        let earlier = nest.iter().filter(|&&size| before.is_none_or(|before| size < before));
        earlier.filter_map(|&size| self.chosen[size]).fold(1, i128::saturating_mul)
    }
}
