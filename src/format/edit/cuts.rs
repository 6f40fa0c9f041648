//! Chooses which items to cut from a parsed text.

use std::ops::Range;
use std::sync::Arc;

use super::lazy::{Edit, Edits};
use super::repair::{Repair, cut, without_the_unnamed};
use crate::draws::pieces::{all_pieces, in_turn, levels, pieces};
use crate::format::parsed::ParsedInput;
use crate::format::print::Kept;
use crate::format::tree::{ColumnKind, List, Tree};
use crate::format::walk::Items;

/// Only this many of the largest counts are cut. Others get their turn once these have shrunk.
const MOST_COUNTS: usize = 48;
/// How many of the largest counts are collapsed alone, and sifted.
const MOST_ALONE: usize = 4;
/// How many items a collapse keeps. Keeping none comes last, since few problems allow it.
const FEW: [usize; 7] = [1, 2, 3, 5, 10, 40, 0];
/// Quarters and eighths are also tried as all that is kept.
const LEVELS_KEPT_ALONE: [u32; 2] = [2, 3];
/// How many other counts may lose the items that a cut leaves unnamed.
const MOST_FOLLOWERS: usize = 2;

/// The items of a list that a cut keeps.
#[derive(Clone)]
pub(super) enum Selection {
    First(usize),
    Last(usize),
    Only(Range<usize>),
    Without(Range<usize>),
}

impl Selection {
    fn kept(&self, len: usize) -> Vec<bool> {
        let keeps = |item: usize| match self {
            Selection::First(few) => item < *few,
            Selection::Last(few) => item + few >= len,
            Selection::Only(items) => items.contains(&item),
            Selection::Without(items) => !items.contains(&item),
        };
        (0..len).map(keeps).collect()
    }
}

/// Keeps the first or the last few items, of all counts at once and then of each large one alone.
pub(super) fn collapse(parsed: &Arc<ParsedInput>) -> Edits {
    let cutter = Cutter::new(parsed);
    let mut groups: Vec<Arc<[usize]>> = vec![parsed.tree.counts_of_lists().collect()];
    groups.extend(cutter.counts().take(MOST_ALONE).map(|count| Arc::from([count])));
    Box::new(FEW.into_iter().flat_map(move |few| {
        let mut edits = Vec::new();
        for counts in &groups {
            if counts.iter().any(|&count| cutter.len_of(count) > few) {
                edits.extend(cutter.cuts(counts.clone(), Selection::First(few)));
                edits.extend(cutter.cuts(counts.clone(), Selection::Last(few)));
            }
        }
        edits
    }))
}

/// Cuts halves, then quarters and so on. At each level the counts take turns.
pub(super) fn halve(parsed: &Arc<ParsedInput>) -> Edits {
    let cutter = Arc::new(Cutter::new(parsed));
    let longest = parsed.tree.counts.iter().map(|count| count.len).max().unwrap_or(0);
    Box::new((1..=levels(longest)).flat_map(move |level| {
        let of_count = |count: usize| {
            let cutter = cutter.clone();
            pieces(cutter.len_of(count), level).flat_map(move |items| {
                let mut edits = Vec::new();
                if LEVELS_KEPT_ALONE.contains(&level) {
                    edits = cutter.cuts(Arc::from([count]), Selection::Only(items.clone()));
                }
                edits.extend(cutter.cuts(Arc::from([count]), Selection::Without(items)));
                edits
            })
        };
        in_turn(cutter.counts().map(of_count).collect())
    }))
}

/// Sorts the items of a list into classes by their last token, and cuts ever fewer classes at a time.
pub(super) fn sift(parsed: &Arc<ParsedInput>) -> Edits {
    let tree = &parsed.tree;
    let of_count = |count: usize| {
        let classes = classes_of_items(tree, &tree.lists[tree.counts[count].lists[0]]);
        let class_count = classes.iter().max().map_or(0, |last| last + 1);
        let parsed = parsed.clone();
        all_pieces(class_count).skip(1).map(move |dropped| {
            let classes = classes.clone();
            parsed.edit(move |parsed| {
                let kept = classes.iter().map(|class| !dropped.contains(class)).collect();
                Some(cut(parsed, Kept::from([(count, kept)]), Repair::Merge))
            })
        })
    };
    let mut counts = parsed.largest_counts(MOST_ALONE);
    counts.retain(|count| tree.counts_of_lists().contains(count));
    Box::new(in_turn(counts.into_iter().map(of_count).collect()))
}

/// The class of each item, from 0. It is empty if all differ, since `halve` then makes the same cuts.
fn classes_of_items(tree: &Tree, list: &List) -> Arc<[usize]> {
    let last_token = |item: usize| match &list.items {
        Items::Lines(starts) => tree.input.tokens_in(starts[item]..starts[item + 1]).last(),
        Items::Tokens { tokens, each } => Some(tokens.start + item * each),
        Items::Letters { .. } => None,
    };
    let key = |token| (tree.column(token).kind == ColumnKind::Marker, tree.input.word(token));
    let keys: Vec<_> =
        (0..tree.len_of(&list.items)).map(|item| last_token(item).map(key)).collect();
    let mut distinct = keys.clone();
    distinct.sort_unstable();
    distinct.dedup();
    if list.offset != 0 || distinct.len() == keys.len() {
        return Arc::default();
    }
    keys.iter().map(|key| distinct.partition_point(|other| other < key)).collect()
}

/// What the numbers that a count bounds seem to be, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Referrers {
    None,
    /// Single fields, such as `K` beside `N`.
    Fields,
    /// Items of a list, such as queries.
    Indexes,
    Edges,
}

impl Referrers {
    fn of(parsed: &ParsedInput, count: usize) -> Referrers {
        let indexes = parsed.indexes(count);
        if indexes.is_empty() {
            Referrers::None
        } else if parsed.edges(count, &indexes).is_some() {
            Referrers::Edges
        } else if indexes.iter().any(|index| parsed.list_of(index).is_some()) {
            Referrers::Indexes
        } else {
            Referrers::Fields
        }
    }

    /// The likeliest first.
    fn repairs(self) -> &'static [Repair] {
        match self {
            Referrers::None => &[Repair::Leave],
            Referrers::Fields => &[Repair::Merge, Repair::Clamp, Repair::Leave],
            Referrers::Indexes => &[Repair::Merge, Repair::Leave, Repair::Drop, Repair::Clamp],
            Referrers::Edges => &[Repair::Contract, Repair::Drop, Repair::Merge, Repair::Leave],
        }
    }
}

/// Makes each cut with every repair that could suit it.
pub(super) struct Cutter {
    parsed: Arc<ParsedInput>,
    /// The largest first.
    counts: Vec<(usize, Referrers)>,
}

impl Cutter {
    pub fn new(parsed: &Arc<ParsedInput>) -> Cutter {
        let largest = parsed.largest_counts(MOST_COUNTS).into_iter();
        let counts = largest.map(|count| (count, Referrers::of(parsed, count))).collect();
        Cutter { parsed: parsed.clone(), counts }
    }

    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().map(|&(count, _)| count)
    }

    pub fn len_of(&self, count: usize) -> usize {
        self.parsed.tree.counts[count].len
    }

    /// The edits that keep `selection` of each of `counts`, which are in order.
    pub fn cuts(&self, counts: Arc<[usize]>, selection: Selection) -> Vec<Edit> {
        let (mut referrers, mut followers) = (Referrers::None, Vec::new());
        for &(count, own) in &self.counts {
            if counts.binary_search(&count).is_ok() {
                referrers = referrers.max(own);
            } else if own >= Referrers::Indexes && followers.len() < MOST_FOLLOWERS {
                followers.push(count);
            }
        }
        let kept = move |parsed: &ParsedInput| -> Kept {
            let of_count = |&count: &usize| (count, selection.kept(parsed.tree.counts[count].len));
            counts.iter().map(of_count).filter(|(_, kept)| kept.contains(&false)).collect()
        };

        let mut edits = Vec::new();
        if !followers.is_empty() {
            let kept = kept.clone();
            edits.push(self.parsed.edit(move |parsed| {
                Some(cut(
                    parsed,
                    without_the_unnamed(parsed, kept(parsed), &followers)?,
                    Repair::Merge,
                ))
            }));
        }
        for &repair in referrers.repairs() {
            let kept = kept.clone();
            edits.push(self.parsed.edit(move |parsed| Some(cut(parsed, kept(parsed), repair))));
        }
        edits
    }
}
