//! The other ways to read a text that one grammar fits.
//!
//! In a single sample, `4 4` above four lines of three numbers does not say which 4 counts the lines, nor
//! whether a line is as long as some count less one, or always has three fields.

use super::grammar::{Amount, Part, Times};

/// A longer row is a list.
const MOST_FIELDS: usize = 6;
/// Only these first fields are tried as a count.
const FIELDS_OF_A_HEADER: usize = 4;

/// The grammar itself is among them, after those whose rows have fixed fields. Not all fit the text.
pub(super) fn of(grammar: &[Part]) -> Vec<Vec<Part>> {
    let with_fields = |width| {
        with_the_last_rows(grammar, &|_, row| match row {
            Part::List { .. } => Some((None, Part::Fields(vec![None; width]))),
            _ => None,
        })
    };
    let with_other_counts = |grammar: Vec<Part>| {
        let counted_by = |field| {
            let count = Times::Counted(Amount { field, offset: 0, factor: 1 });
            with_the_last_rows(&grammar, &|times, row| {
                matches!(times, Times::Counted(_)).then(|| (Some(count), row.clone()))
            })
        };
        let others = Vec::from_iter((0..FIELDS_OF_A_HEADER).filter_map(counted_by));
        [grammar].into_iter().chain(others)
    };
    let rows = (1..=MOST_FIELDS).filter_map(with_fields).chain([grammar.to_vec()]);
    rows.flat_map(with_other_counts).collect()
}

/// With the first field of its last rows as the kind of a query.
pub(super) fn with_tags(grammar: &[Part]) -> Option<Vec<Part>> {
    with_the_last_rows(grammar, &|_, row| match row {
        Part::Fields(fields) if fields.len() > 1 => Some((None, Part::Tagged)),
        _ => None,
    })
}

/// From the count and the line of a list, to another count if any, and its new line.
type Change<'a> = &'a dyn Fn(Times, &Part) -> Option<(Option<Times>, Part)>;

/// Changes the last list of single lines.
fn with_the_last_rows(block: &[Part], change: Change<'_>) -> Option<Vec<Part>> {
    let place = block.iter().rposition(|part| matches!(part, Part::Repeat { .. }))?;
    let Part::Repeat { times, body } = &block[place] else { return None };
    let changed = match &body[..] {
        [row] if !matches!(row, Part::Repeat { .. }) => {
            let (count, row) = change(*times, row)?;
            Part::Repeat { times: count.unwrap_or(*times), body: vec![row] }
        }
        _ => Part::Repeat { times: *times, body: with_the_last_rows(body, change)? },
    };
    Some([&block[..place], &[changed], &block[place + 1..]].concat())
}
