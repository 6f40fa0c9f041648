//! Takes items out, and repairs what counted them or named them.

use std::collections::BTreeMap;

use bytes::Bytes;
use rustc_hash::FxHashSet;

use super::graph::nearest_kept;
use super::patch::Patch;
use super::view::{Edge, Index, View};

/// For each count that is cut, which of its items are kept.
pub(super) type Kept = BTreeMap<usize, Vec<bool>>;

/// What becomes of the numbers that a count bounds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repair {
    /// Items are renumbered, and one that goes is named by the nearest before it. Order is kept.
    Merge,
    /// As `Merge`, but in a graph by the nearest along its edges. Loops and double edges go.
    Contract,
    /// A record that names an item that goes, goes too.
    Drop,
    /// They are no indexes, and are only held to the new count, as in `K ≤ N`.
    Clamp,
    /// They were only small by chance.
    Leave,
}

pub(super) fn cut(view: &View, kept: Kept, repair: Repair) -> Bytes {
    let counts: Vec<usize> = kept.keys().copied().collect();
    let mut cut =
        Cut { view, kept, kept_edges: BTreeMap::new(), patch: Patch::new(&view.reading.page) };
    if repair != Repair::Leave {
        counts.into_iter().for_each(|count| cut.renumber(count, repair));
    }
    cut.finish()
}

/// `kept`, and of the `others`' items only those that a kept record names: a graph without the
/// vertices that have lost their edges.
pub(super) fn without_the_unnamed(view: &View, mut kept: Kept, others: &[usize]) -> Option<Kept> {
    let reading = &view.reading;
    let stays = |index: &Index| {
        let (list, item) = reading.holder(index.token())?;
        kept.get(&reading.lists[list].count)?.get(item).copied()
    };
    let named = |&count: &usize| {
        let (len, indexes) = (reading.counts[count].len, view.indexes(count));
        let mut named = vec![false; len];
        indexes
            .iter()
            .filter(|it| len > 0 && stays(it) == Some(true))
            .for_each(|it| named[it.item(len)] = true);
        (named.contains(&true) && named.contains(&false)).then_some((count, named))
    };
    let more: Vec<_> =
        others.iter().filter(|count| !kept.contains_key(count)).filter_map(named).collect();
    (!more.is_empty()).then(|| kept.extend(more)).map(|()| kept)
}

struct Cut<'a> {
    view: &'a View,
    kept: Kept,
    /// For a tree's list of edges, which does not follow its count item by item.
    kept_edges: BTreeMap<usize, Vec<bool>>,
    patch: Patch<'a>,
}

impl Cut<'_> {
    fn renumber(&mut self, count: usize, repair: Repair) {
        let reading = &self.view.reading;
        let mut indexes = self.view.indexes(count);
        let kept = self.kept[&count].clone();
        if indexes.is_empty() || kept.is_empty() {
            return;
        }
        let ranks = ranks(&kept);
        if repair == Repair::Contract
            && let Some((list, edges)) = self.view.edges(count, &indexes)
        {
            self.contract(count, list, &edges, &ranks, indexes[0].least());
            indexes.retain(|index| reading.holder(index.token()).is_none_or(|(it, _)| it != list));
        }
        let left = kept.iter().filter(|&&it| it).count() as i64;
        let list_of = |index: &Index| reading.holder(index.token()).map(|(list, _)| list);
        for in_list in indexes.chunk_by(|a, b| list_of(a) == list_of(b)) {
            let own_ranks = self.permutation(count, in_list).map(|kept| self::ranks(&kept));
            for index in in_list {
                let (item, least) = (index.item(kept.len()), index.least());
                let number = match (&own_ranks, repair) {
                    (Some(ranks), _) => ranks[item] + least,
                    (_, Repair::Clamp) => index.number().min(left - index.margin()).max(least),
                    _ if list_of(index).is_none() => {
                        (ranks[item] + least).min(left - index.margin()).max(least)
                    }
                    _ => ranks[item] + least,
                };
                self.patch.set(index.token(), number);
                if repair == Repair::Drop && own_ranks.is_none() && !kept[item] {
                    self.drop_record(count, index.token());
                }
            }
        }
    }

    /// If these name each of the count's items once, in a list of its own: the items that stay named.
    fn permutation(&self, count: usize, indexes: &[Index]) -> Option<Vec<bool>> {
        let (reading, kept) = (&self.view.reading, &self.kept[&count]);
        let list = &reading.lists[reading.holder(indexes[0].token())?.0];
        (list.count == count && list.offset == 0 && indexes.len() == kept.len()).then_some(())?;
        let mut stays = vec![None; kept.len()];
        for (index, &is_kept) in indexes.iter().zip(kept) {
            stays[index.item(kept.len())] = Some(is_kept);
        }
        stays.into_iter().collect()
    }

    fn contract(&mut self, count: usize, list: usize, edges: &[Edge], ranks: &[i64], least: i64) {
        let nearest = nearest_kept(edges, &self.kept[&count]);
        let is_ascending = edges.iter().all(|edge| edge.ends.is_sorted());
        let mut seen = FxHashSet::default();
        let mut stays = Vec::new();
        for edge in edges {
            let mut ends = edge.ends.map(|end| nearest[end as usize]);
            let is_new = seen.insert([ends[0].min(ends[1]), ends[0].max(ends[1])]);
            let is_whole = ends == edge.ends.map(Some);
            stays.push(!ends.contains(&None) && is_new && (ends[0] != ends[1] || is_whole));
            if is_ascending {
                ends.sort();
            }
            for (token, end) in edge.tokens().into_iter().zip(ends) {
                self.patch.set(token, end.map_or(0, |end| ranks[end as usize]) + least);
            }
        }
        match self.view.reading.lists[list].count {
            own if own == count => drop(self.kept_edges.insert(list, stays)),
            other => {
                let kept = self.kept_of(other);
                kept.iter_mut().zip(stays).for_each(|(kept, stays)| *kept &= stays);
            }
        }
    }

    /// Drops the record that `token` is in, if that is in the scope of `count` and has its own count.
    fn drop_record(&mut self, count: usize, token: usize) {
        let reading = &self.view.reading;
        let Some((list, item)) = reading.holder(token) else { return };
        let (other, offset) = (reading.lists[list].count, reading.lists[list].offset);
        if other != count
            && offset == 0
            && reading.counts[other].scope.start >= reading.counts[count].scope.start
        {
            self.kept_of(other)[item] = false;
        }
    }

    fn kept_of(&mut self, count: usize) -> &mut Vec<bool> {
        self.kept.entry(count).or_insert_with(|| vec![true; self.view.reading.counts[count].len])
    }

    fn finish(mut self) -> Bytes {
        let reading = &self.view.reading;
        for (&count, kept) in &self.kept {
            let count = &reading.counts[count];
            if let Some(token) = count.token {
                self.patch.set(token, kept.iter().filter(|&&it| it).count() as i64);
            }
            for &list in &count.lists {
                let items = self
                    .kept_edges
                    .remove(&list)
                    .unwrap_or_else(|| shifted(kept, reading.lists[list].offset));
                let mut start = 0;
                for run in items.chunk_by(|a, b| a == b) {
                    if !run[0] {
                        self.patch.delete(
                            reading.bytes_of(&reading.lists[list], start..start + run.len()),
                        );
                    }
                    start += run.len();
                }
            }
        }
        self.patch.apply()
    }
}

/// Each item's new place from 0. One that goes has that of the last one kept before it.
fn ranks(kept: &[bool]) -> Vec<i64> {
    let rank = |seen: &mut i64, &is_kept: &bool| {
        *seen += i64::from(is_kept);
        Some((*seen - 1).max(0))
    };
    kept.iter().scan(0, rank).collect()
}

/// A list of one fewer has an item between each two, and one of one more has one in front.
fn shifted(kept: &[bool], offset: i8) -> Vec<bool> {
    let mut items = kept.to_vec();
    if offset > 0 {
        items.insert(0, true);
    } else if offset < 0 && !items.is_empty() {
        items.iter_mut().filter(|it| **it).take(1).for_each(|first| *first = false);
        items.remove(0);
    }
    items
}
