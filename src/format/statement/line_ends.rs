//! Other ways to space a format, for when the samples do not fit it as it is written.

use super::pattern::regex;

/// Each kind of gap doubles the number of formats to try.
const MOST_KINDS_OF_GAP: usize = 9;

/// With the letters of a row apart if they stand side by side, and the other way round.
pub(super) fn with_other_spacing(rows: &[String]) -> [Vec<String>; 3] {
    let apart = |row: &String| {
        regex!(r"_\{[^ ]*?\}+|_[0-9]+|_[A-Za-z]|\.\.\.").replace_all(row, "$0 ").into_owned()
    };
    let side_by_side = |needle: &'static str| {
        move |row: &String| {
            let mut names = regex!("([A-Za-z]+)_")
                .captures_iter(row)
                .map(|found| found[1].to_owned())
                .collect::<Vec<_>>();
            names.dedup();
            if names.len() == 1 && row.contains(needle) {
                row.replace(' ', "")
            } else {
                row.clone()
            }
        }
    };
    [
        rows.iter().map(apart).collect(),
        rows.iter().map(side_by_side(",")).collect(),
        rows.iter().map(side_by_side("...")).collect(),
    ]
}

/// Every way to break the words into lines that treats gaps between the same two variables alike. A
/// copy from a browser may have each variable on a line of its own.
pub(super) fn with_any_line_ends(rows: &[String]) -> Vec<Vec<String>> {
    let words = Vec::from_iter(rows.iter().flat_map(|row| row.split(' ')));
    let mut kinds = Vec::new();
    let mut gaps = Vec::new();
    for pair in words.windows(2) {
        gaps.push(if pair.contains(&"⋮") {
            Gap::LineEnd
        } else if pair.contains(&"...") {
            Gap::Space
        } else {
            let kind = kind_of_gap(pair[0], pair[1]);
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
            Gap::Either(kinds.iter().position(|known| *known == kind).unwrap_or(0))
        });
    }
    let broken = |choice: usize| {
        let mut text = String::from_iter(words.first().copied());
        for (gap, word) in gaps.iter().zip(words.iter().skip(1)) {
            let ends_a_line = match gap {
                Gap::Either(kind) => choice >> kind & 1 == 1,
                fixed => *fixed == Gap::LineEnd,
            };
            text += &format!("{}{word}", if ends_a_line { '\n' } else { ' ' });
        }
        text.lines().map(str::to_owned).collect()
    };
    if kinds.len() > MOST_KINDS_OF_GAP {
        Vec::new()
    } else {
        (0..1 << kinds.len()).map(broken).collect()
    }
}

#[derive(PartialEq)]
enum Gap {
    Space,
    LineEnd,
    /// With the number of its kind.
    Either(usize),
}

/// The two names, and whether they are in one row of a grid.
fn kind_of_gap<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str, bool) {
    let name = |word: &'a str| word.split('_').next().unwrap_or(word);
    let row = |word: &'a str| word.split_once(',').map(|(row, _)| row);
    (name(before), name(after), row(before) == row(after))
}
