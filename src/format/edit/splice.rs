//! Random edits that move whole lines and items, for inputs whose lines are free text.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cuts::Selection;
use super::editor::Editor;
use crate::engine::seed::Rng;
use crate::format::parsed::ParsedInput;
use crate::format::tree::Tree;
use crate::format::walk::Items;

const MOST_STEPS: usize = 5;

impl Editor {
    /// A few times over, it copies a line from this text or one of the `donors`, swaps two lines, repeats
    /// an item or cuts one. The result may be illegal.
    pub fn spliced(&self, donors: &[Bytes], rng: &mut Rng) -> Option<Bytes> {
        let mut parsed = self.parses().first()?.clone();
        for _ in 0..rng.random_range(1..=MOST_STEPS) {
            parsed = self.spliced_once(&parsed, donors, rng).unwrap_or(parsed);
        }
        Some(parsed.tree.input.text.clone()).filter(|text| *text != self.text)
    }

    fn spliced_once(
        &self,
        parsed: &Arc<ParsedInput>,
        donors: &[Bytes],
        rng: &mut Rng,
    ) -> Option<Arc<ParsedInput>> {
        let tree = &parsed.tree;
        let changes = match rng.random_range(0..6) {
            0 => {
                copy_a_line(tree, &self.model.parse(donors.choose(rng)?)?.tree, rng)?[..1].to_vec()
            }
            1 | 2 => copy_a_line(tree, tree, rng)?[..1].to_vec(),
            3 => copy_a_line(tree, tree, rng)?.to_vec(),
            4 => repeat_an_item(tree, rng)?,
            _ => {
                return self.cut_at_random(parsed, rng, |rng, len| {
                    let item = rng.random_range(0..len);
                    Selection::Without(item..item + 1)
                });
            }
        };
        self.model.parse(&changed(&tree.input.text, changes)?)
    }
}

/// Some bytes of a text, and what takes their place.
type Change = (Range<usize>, Vec<u8>);

/// The change that copies a line of `donor` over one of `tree`, and the one that would copy it back.
/// The two lines are of one part of the grammar, or are both words, and neither has a count.
fn copy_a_line(tree: &Tree, donor: &Tree, rng: &mut Rng) -> Option<[Change; 2]> {
    let movable =
        |tree: &Tree| {
            let lines = (0..tree.input.line_count()).map(|line| (line, tree.input.tokens_on(line)));
            let lines = lines.filter(|(_, tokens)| {
                !tokens.is_empty() && !tokens.clone().any(|it| tree.is_count(it))
            });
            let part = |token| tree.number(token).map(|_| tree.column(token).part);
            Vec::from_iter(lines.map(|(line, tokens)| {
                (tree.input.bytes_of_lines(line..line + 1), part(tokens.start))
            }))
        };
    let (to, part) = movable(tree).choose(rng)?.clone();
    let alike = Vec::from_iter(movable(donor).into_iter().filter(|(_, own)| *own == part));
    let from = alike.choose(rng)?.0.clone();
    Some([
        (to.clone(), donor.input.text[from.clone()].to_vec()),
        (from, tree.input.text[to].to_vec()),
    ])
}

/// In each list of one count.
fn repeat_an_item(tree: &Tree, rng: &mut Rng) -> Option<Vec<Change>> {
    let count = tree.counts[tree.counts_of_lists()].choose(rng)?;
    let (item, input) = (rng.random_range(0..count.len.max(1)), &tree.input);
    let mut changes = Vec::from_iter(
        count.token.map(|it| (input.bytes_of(it), (count.len + 1).to_string().into_bytes())),
    );
    for list in count.lists.iter().map(|&list| &tree.lists[list]) {
        let len = tree.len_of(&list.items);
        let item = item.min(len.checked_sub(1)?);
        let bytes = tree.bytes_of(list, item..item + 1);
        let own = &input.text[bytes.clone()];
        let lacks_a_space = matches!(list.items, Items::Tokens { .. }) && own.trim_ascii() == own;
        changes.push((bytes, [own, own].join(if lacks_a_space { &b" "[..] } else { b"" })));
    }
    Some(changes)
}

/// Nothing if two changes overlap.
fn changed(text: &[u8], mut changes: Vec<Change>) -> Option<Bytes> {
    changes.sort_by_key(|(bytes, _)| bytes.start);
    let (mut new, mut done) = (Vec::new(), 0);
    for (bytes, replacement) in changes {
        new.extend(text.get(done..bytes.start)?.iter().chain(&replacement));
        done = bytes.end;
    }
    new.extend(&text[done..]);
    Some(new.into())
}

#[cfg(test)]
#[test]
fn lines_are_copied_swapped_and_repeated_and_their_count_follows() {
    let examples = ["2\npea soup\nrice\n", "3\na\nb c d\ne f\n"].map(Bytes::from);
    let model = Arc::new(crate::format::InputModel::new(&examples, true));
    let editor = Editor::new(model, examples[0].clone());
    let spliced = |index| editor.spliced(&examples, &mut crate::engine::seed::rng(1, index));
    let all = Vec::from_iter((0..400).filter_map(spliced));
    for wanted in ["2/rice/rice/", "2/rice/pea soup/", "3/pea soup/rice/rice/", "2/pea soup/e f/"] {
        assert!(all.contains(&wanted.replace('/', "\n").into()), "{wanted}");
    }
}
