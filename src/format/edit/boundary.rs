//! Random edits towards the boundaries of what is legal, to find failures that a generator misses.

use bytes::Bytes;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cuts::Selection;
use super::editor::Editor;
use super::mutate::{mutate_letters, picks_letters};
use crate::engine::seed::{Rng, pick, pick_weighted};
use crate::format::bisect::Accepts;
use crate::format::constraints::ProbedLimits;
use crate::format::tree::Tree;

/// How many items a cut keeps, each after its weight.
const FEW_ITEMS: [(u32, usize); 4] = [(2, 1), (2, 2), (1, 3), (1, 4)];
const MOST_MUTATIONS: usize = 2;

/// Which values one mutation changes, around one that is picked at random.
#[derive(Clone, Copy)]
enum Reach {
    One,
    Line,
    HalfOfColumn,
    Column,
    All,
}

const REACHES: [(u32, Reach); 5] = [
    (3, Reach::One),
    (1, Reach::Line),
    (1, Reach::HalfOfColumn),
    (2, Reach::Column),
    (1, Reach::All),
];

/// What those values become.
#[derive(Clone, Copy)]
enum NewValue {
    /// Another number of the text.
    Other,
    NextToOther,
    NextToItself,
    /// The same one of its column's two limits for all.
    Limit,
    NearLimit,
    EitherLimit,
    /// The same values, in order.
    Sorted,
    Small,
    /// Any between the limits.
    Uniform,
}

const NEW_VALUES: [(u32, NewValue); 9] = [
    (2, NewValue::Other),
    (1, NewValue::NextToOther),
    (1, NewValue::NextToItself),
    (3, NewValue::Limit),
    (1, NewValue::NearLimit),
    (1, NewValue::EitherLimit),
    (1, NewValue::Sorted),
    (1, NewValue::Small),
    (1, NewValue::Uniform),
];

impl Editor {
    /// Cuts the text down to a few items, or mutates it once or twice, or both. `accepts` is only asked
    /// to find a limit, so the result may be illegal.
    pub fn boundary_mutation(
        &self,
        rng: &mut Rng,
        limits: &ProbedLimits,
        accepts: Accepts<'_>,
    ) -> Option<Bytes> {
        let mut parsed = self.parses().first()?.clone();
        let is_cut = rng.random_ratio(2, 5);
        if is_cut {
            let few = pick_weighted(&FEW_ITEMS, rng);
            parsed = self.cut_at_random(&parsed, rng, |rng, len| {
                let first = rng.random_range(0..=len.saturating_sub(few));
                Selection::Only(first..first + few)
            })?;
        }
        for _ in 0..rng.random_range(usize::from(!is_cut)..=MOST_MUTATIONS) {
            let limit = |token, is_upper| limits.of(parsed.tree.column(token), is_upper, accepts);
            let text = match picks_letters(&parsed, rng) {
                true => mutate_letters(&parsed, rng)?,
                false => mutate_values(&parsed.tree, rng, limit)?,
            };
            parsed = self.model.parse(&text)?;
        }
        Some(parsed.tree.input.text.clone())
    }
}

/// `limit` gives the upper or the lower limit of a token's column.
fn mutate_values(
    tree: &Tree,
    rng: &mut Rng,
    limit: impl Fn(usize, bool) -> Option<i64>,
) -> Option<Bytes> {
    let (input, columns) = (&tree.input, tree.values_by_column());
    let column = columns.choose(rng)?;
    let (token, value) = pick(column, rng);
    let chosen: Vec<(usize, i64)> = match pick_weighted(&REACHES, rng) {
        Reach::One => vec![(token, value)],
        Reach::Line => {
            let line = input.tokens_on(input.line_of(token));
            tree.values().filter(|(token, _)| line.contains(token)).collect()
        }
        Reach::HalfOfColumn => column.iter().copied().filter(|_| rng.random()).collect(),
        Reach::Column => column.clone(),
        Reach::All => columns.concat(),
    };
    let any_number = input.number(rng.random_range(0..input.token_count())).unwrap_or(value);
    let other = pick(&[pick(column, rng).1, any_number], rng);
    let mut sorted: Vec<i64> = chosen.iter().map(|&(_, value)| value).collect();
    sorted.sort_unstable();

    let (new_value, is_upper) = (pick_weighted(&NEW_VALUES, rng), rng.random_ratio(2, 3));
    let (nudge, inwards) = (pick(&[-1, 1], rng), if is_upper { -1 } else { 1 });
    let mut draft = tree.draft();
    for (nth, &(token, value)) in chosen.iter().enumerate() {
        let (least, most) = (|| limit(token, false), || limit(token, true));
        let new = match new_value {
            NewValue::Other => other,
            NewValue::NextToOther => other.saturating_add(nudge),
            NewValue::NextToItself => value.saturating_add(nudge),
            NewValue::Limit => limit(token, is_upper)?,
            NewValue::NearLimit => {
                limit(token, is_upper)?.saturating_add(inwards * rng.random_range(0..3))
            }
            NewValue::EitherLimit => limit(token, rng.random())?,
            NewValue::Sorted => sorted[if is_upper { nth } else { sorted.len() - 1 - nth }],
            NewValue::Small => least()?.max(-1).saturating_add(rng.random_range(0..3)),
            NewValue::Uniform => rng.random_range(least()?..=most()?.max(least()?)),
        };
        draft.set(token, new);
    }
    Some(draft.print())
}
