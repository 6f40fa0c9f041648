//! Changes a parse tree, and prints it. Each count is printed as the number of items that it has left.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::patch::Patch;
use super::tree::Tree;

/// For each count that is cut, by its place in [`Tree::counts`], which of its items are kept.
pub(super) type Kept = BTreeMap<usize, Vec<bool>>;

/// A tree with changes that are not yet printed. With none, it prints as its text, byte for byte.
pub(super) struct Draft<'a> {
    tree: &'a Tree,
    pub kept: Kept,
    /// For a list that does not follow its count item by item, as the edges of a tree do not.
    kept_in_list: BTreeMap<usize, Vec<bool>>,
    patch: Patch<'a>,
}

impl Tree {
    pub fn draft(&self) -> Draft<'_> {
        let patch = Patch::new(&self.input);
        Draft { tree: self, kept: Kept::new(), kept_in_list: BTreeMap::new(), patch }
    }

    /// The text in which these tokens have these numbers.
    pub fn with_numbers(&self, numbers: impl IntoIterator<Item = (usize, i64)>) -> Bytes {
        let mut draft = self.draft();
        numbers.into_iter().for_each(|(token, number)| draft.set(token, number));
        draft.print()
    }
}

impl Draft<'_> {
    pub fn set(&mut self, token: usize, number: i64) {
        self.patch.set(token, number);
    }

    /// Which items of `count` are kept so far.
    pub fn items_of(&mut self, count: usize) -> &mut Vec<bool> {
        self.kept.entry(count).or_insert_with(|| vec![true; self.tree.counts[count].len])
    }

    /// Keeps these items of one list, whichever its count keeps.
    pub fn keep_in_list(&mut self, list: usize, kept: Vec<bool>) {
        self.kept_in_list.insert(list, kept);
    }

    pub fn print(self) -> Bytes {
        let Draft { tree, kept, mut kept_in_list, mut patch } = self;
        for (count, kept) in kept.iter().map(|(&count, kept)| (&tree.counts[count], kept)) {
            if let Some(token) = count.token {
                patch.set(token, count_kept(kept) as i64);
            }
            for &list in &count.lists {
                let own = kept_in_list.remove(&list);
                let list = &tree.lists[list];
                let mut start = 0;
                for run in own.unwrap_or_else(|| shifted(kept, list.offset)).chunk_by(bool::eq) {
                    if !run[0] {
                        patch.delete(tree.bytes_of(list, start..start + run.len()));
                    }
                    start += run.len();
                }
            }
        }
        patch.apply()
    }
}

pub(super) fn count_kept(kept: &[bool]) -> usize {
    kept.iter().filter(|&&is_kept| is_kept).count()
}

/// Which items a list keeps, if it is one longer or shorter than its count. A longer one has an extra
/// item in front. A shorter one has an item before each of the count's, but for the first.
fn shifted(kept: &[bool], offset: i8) -> Vec<bool> {
    let mut items = kept.to_vec();
    if offset > 0 {
        items.insert(0, true);
    } else if offset < 0 && !items.is_empty() {
        if let Some(first_kept) = items.iter_mut().find(|is_kept| **is_kept) {
            *first_kept = false;
        }
        items.remove(0);
    }
    items
}
