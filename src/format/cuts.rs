//! The passes that take items out.

use std::ops::Range;
use std::sync::Arc;

use super::cut::{Kept, Repair, cut, without_the_unnamed};
use super::grammar::Items;
use super::reading::Role;
use super::view::{Edit, Edits, View};
use crate::draws::pieces::{all_pieces, in_turn, levels, pieces};

/// Lighter counts get their turn once these have shrunk.
const MOST_COUNTS: usize = 48;
/// How many counts are tried alone at each of the tiny sizes.
const MOST_COLLAPSED: usize = 4;
const TINY: [usize; 6] = [1, 2, 3, 5, 10, 40];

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

/// Keeps only a few items, of all counts at once and then of each: `200000 / 5 8 …` to `1 / 5`.
pub(super) fn collapse(view: &Arc<View>) -> Edits {
    let cutter = Cutter::new(view);
    let everything: Arc<[usize]> = view.reading.counts_of_lists().collect();
    let mut groups = vec![everything];
    groups.extend(cutter.counts.iter().take(MOST_COLLAPSED).map(|&(count, _)| Arc::from([count])));
    let tries = TINY
        .into_iter()
        .chain([0])
        .flat_map(move |few| groups.clone().into_iter().map(move |it| (few, it)));
    Box::new(tries.flat_map(move |(few, counts)| {
        let is_cut = counts.iter().any(|&count| cutter.view.reading.counts[count].len > few);
        let selections =
            [Selection::First(few), Selection::Last(few)].into_iter().filter(|_| is_cut);
        Vec::from_iter(selections.flat_map(|selection| cutter.cuts(counts.clone(), selection)))
    }))
}

/// Takes out halves, then quarters and so on, of each count in turn: `4 / 5 8 1 9` to `2 / 5 8`.
pub(super) fn halve(view: &Arc<View>) -> Edits {
    let cutter = Arc::new(Cutter::new(view));
    let longest = view.reading.counts.iter().map(|count| count.len).max().unwrap_or(0);
    Box::new((1..=levels(longest)).flat_map(move |level| {
        let of_count = |&(count, _): &(usize, _)| {
            let cutter = cutter.clone();
            pieces(cutter.view.reading.counts[count].len, level).flat_map(move |items| {
                let only = (2..=3).contains(&level).then(|| Selection::Only(items.clone()));
                let selections = only.into_iter().chain([Selection::Without(items)]);
                Vec::from_iter(selections.flat_map(|it| cutter.cuts(Arc::from([count]), it)))
            })
        };
        in_turn(cutter.counts.iter().map(of_count).collect())
    }))
}

/// Takes out all records that hold certain values, so that a removal goes with its insertion:
/// `add 7 / add 3 / pop 7` to `add 3`.
pub(super) fn sift(view: &Arc<View>) -> Edits {
    let reading = &view.reading;
    let of_count = |count: usize| {
        let list = &reading.lists[reading.counts[count].lists[0]];
        let last_word = |item: usize| match &list.items {
            Items::Lines(starts) => reading.page.tokens_in(starts[item]..starts[item + 1]).last(),
            Items::Tokens { tokens, each } => Some(tokens.start + item * each),
            Items::Letters { .. } => None,
        };
        let key = |token| (reading.column(token).role == Role::Marker, reading.page.word(token));
        let keys: Vec<_> =
            (0..reading.len_of(&list.items)).map(|item| last_word(item).map(key)).collect();
        let mut distinct = keys.clone();
        distinct.sort_unstable();
        distinct.dedup();
        // If all differ, this would only be cutting in another order.
        let classes =
            if list.offset == 0 && distinct.len() < keys.len() { distinct.len() } else { 0 };
        let class: Arc<[usize]> =
            keys.iter().map(|key| distinct.partition_point(|it| it < key)).collect();
        let view = view.clone();
        all_pieces(classes).skip(1).map(move |dropped| {
            let class = class.clone();
            view.edit(move |view| {
                let kept = class.iter().map(|it| !dropped.contains(it)).collect();
                Some(cut(view, Kept::from([(count, kept)]), Repair::Merge))
            })
        })
    };
    Box::new(in_turn(
        view.weightiest_counts(MOST_COLLAPSED)
            .into_iter()
            .filter(|it| reading.counts_of_lists().contains(it))
            .map(of_count)
            .collect(),
    ))
}

pub(super) struct Cutter {
    view: Arc<View>,
    /// The weightiest counts, each with the repairs that could suit it.
    pub counts: Vec<(usize, &'static [Repair])>,
}

impl Cutter {
    pub fn new(view: &Arc<View>) -> Cutter {
        let repairs = |count| -> &[Repair] {
            let indexes = view.indexes(count);
            let is_in_a_list =
                |index: &super::view::Index| view.reading.holder(index.token()).is_some();
            if indexes.is_empty() {
                &[Repair::Leave]
            } else if view.edges(count, &indexes).is_some() {
                &[Repair::Contract, Repair::Drop, Repair::Merge, Repair::Leave]
            } else if indexes.iter().any(is_in_a_list) {
                &[Repair::Merge, Repair::Leave, Repair::Drop, Repair::Clamp]
            } else {
                &[Repair::Merge, Repair::Clamp, Repair::Leave]
            }
        };
        let counts =
            view.weightiest_counts(MOST_COUNTS).into_iter().map(|it| (it, repairs(it))).collect();
        Cutter { view: view.clone(), counts }
    }

    /// One cut of `counts`, which are in order, with each repair that could suit them.
    pub fn cuts(&self, counts: Arc<[usize]>, selection: Selection) -> Vec<Edit> {
        let is_cut = |count: &usize| counts.binary_search(count).is_ok();
        let (cut_ones, others): (Vec<_>, Vec<_>) =
            self.counts.iter().partition(|(count, _)| is_cut(count));
        let repairs = cut_ones
            .iter()
            .map(|(_, repairs)| *repairs)
            .max_by_key(|it| (it[0] == Repair::Contract, it.len()));
        let kept = move |view: &View| -> Kept {
            let masks =
                counts.iter().map(|&count| (count, selection.kept(view.reading.counts[count].len)));
            masks.filter(|(_, kept)| kept.contains(&false)).collect()
        };
        let mut edits = Vec::new();
        let named: Vec<usize> = others
            .iter()
            .filter(|(_, repairs)| repairs.len() > 3)
            .map(|(count, _)| *count)
            .take(2)
            .collect();
        if !named.is_empty() {
            let kept = kept.clone();
            edits.push(self.view.edit(move |view| {
                Some(cut(view, without_the_unnamed(view, kept(view), &named)?, Repair::Merge))
            }));
        }
        for &repair in repairs.unwrap_or(&[Repair::Leave]) {
            let kept = kept.clone();
            edits.push(self.view.edit(move |view| Some(cut(view, kept(view), repair))));
        }
        edits
    }
}
