//! Cuts items out of a tree, and repairs the numbers that named them.

use bytes::Bytes;
use rustc_hash::FxHashSet;

use crate::format::graph::nearest_kept;
use crate::format::parsed::{Edge, Index, ParsedInput};
use crate::format::print::{Draft, Kept, count_kept};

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

pub(super) fn cut(parsed: &ParsedInput, kept: Kept, repair: Repair) -> Bytes {
    let counts: Vec<usize> = kept.keys().copied().collect();
    let mut cut = Cut { parsed, draft: parsed.tree.draft() };
    cut.draft.kept = kept;
    if repair != Repair::Leave {
        counts.into_iter().for_each(|count| cut.renumber(count, repair));
    }
    cut.draft.print()
}

/// `kept`, and of the `others`' items only those that a kept record names: a graph without the
/// vertices that have lost their edges.
pub(super) fn without_the_unnamed(
    parsed: &ParsedInput,
    mut kept: Kept,
    others: &[usize],
) -> Option<Kept> {
    let tree = &parsed.tree;
    let stays = |index: &Index| {
        let (list, item) = tree.parent(index.token())?;
        kept.get(&tree.lists[list].count)?.get(item).copied()
    };
    let named = |count: usize| {
        let mut named = vec![false; tree.counts[count].len];
        for index in parsed.indexes(count).iter().filter(|index| stays(index) == Some(true)) {
            let item = index.item(named.len());
            *named.get_mut(item)? = true;
        }
        (named.contains(&true) && named.contains(&false)).then_some((count, named))
    };
    let uncut = others.iter().copied().filter(|count| !kept.contains_key(count));
    let more: Vec<_> = uncut.filter_map(named).collect();
    if more.is_empty() {
        return None;
    }
    kept.extend(more);
    Some(kept)
}

struct Cut<'a> {
    parsed: &'a ParsedInput,
    draft: Draft<'a>,
}

impl Cut<'_> {
    /// Gives a new number to each index of the items of `count`.
    fn renumber(&mut self, count: usize, repair: Repair) {
        let parsed = self.parsed;
        let mut indexes = parsed.indexes(count);
        let kept = self.draft.kept[&count].clone();
        if indexes.is_empty() || kept.is_empty() {
            return;
        }
        let ranks = ranks(&kept);
        if repair == Repair::Contract
            && let Some((list, edges)) = parsed.edges(count, &indexes)
        {
            self.contract(count, list, &edges, &ranks, indexes[0].least());
            indexes.retain(|index| parsed.list_of(index) != Some(list));
        }
        let left = count_kept(&kept) as i64;
        for in_list in indexes.chunk_by(|a, b| parsed.list_of(a) == parsed.list_of(b)) {
            let own_ranks = self.permutation(count, in_list).map(|kept| self::ranks(&kept));
            for index in in_list {
                let (item, least) = (index.item(kept.len()), index.least());
                let number = match (&own_ranks, repair) {
                    (Some(ranks), _) => ranks[item] + least,
                    (_, Repair::Clamp) => index.number().min(left - index.margin()).max(least),
                    // Outside a list, it may be a size like `K` in `K < N`, and not name an item.
                    _ if parsed.list_of(index).is_none() => {
                        (ranks[item] + least).min(left - index.margin()).max(least)
                    }
                    _ => ranks[item] + least,
                };
                self.draft.set(index.token(), number);
                if repair == Repair::Drop && own_ranks.is_none() && !kept[item] {
                    self.drop_record(count, index.token());
                }
            }
        }
    }

    /// If these name each of the count's items once, in a list of its own: the items that stay named.
    fn permutation(&self, count: usize, indexes: &[Index]) -> Option<Vec<bool>> {
        let (tree, kept) = (&self.parsed.tree, &self.draft.kept[&count]);
        let list = &tree.lists[tree.parent(indexes[0].token())?.0];
        (list.count == count && list.offset == 0 && indexes.len() == kept.len()).then_some(())?;
        let mut stays = vec![None; kept.len()];
        for (index, &is_kept) in indexes.iter().zip(kept) {
            stays[index.item(kept.len())] = Some(is_kept);
        }
        stays.into_iter().collect()
    }

    /// Merges each vertex that goes into the nearest one that stays. `list` holds the `edges`.
    fn contract(&mut self, count: usize, list: usize, edges: &[Edge], ranks: &[i64], least: i64) {
        let nearest = nearest_kept(edges, &self.draft.kept[&count]);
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
                self.draft.set(token, end.map_or(0, |end| ranks[end as usize]) + least);
            }
        }
        match self.parsed.tree.lists[list].count {
            own if own == count => self.draft.keep_in_list(list, stays),
            other => {
                let kept = self.draft.items_of(other);
                kept.iter_mut().zip(stays).for_each(|(kept, stays)| *kept &= stays);
            }
        }
    }

    /// Drops the record that `token` is in, if that is in the scope of `count` and has its own count.
    fn drop_record(&mut self, count: usize, token: usize) {
        let tree = &self.parsed.tree;
        let Some((list, item)) = tree.parent(token) else { return };
        let (other, offset) = (tree.lists[list].count, tree.lists[list].offset);
        if other != count
            && offset == 0
            && tree.counts[other].scope.start >= tree.counts[count].scope.start
        {
            self.draft.items_of(other)[item] = false;
        }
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
