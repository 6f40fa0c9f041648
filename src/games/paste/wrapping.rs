//! Takes rows out of what surrounds them: source code, indented JSON, and twinsolve's own report.

use super::Grammar;
use super::line::{Line, LineKind, is_separator};
use super::remarks::{is_among, resembles_a_row};
use crate::ParseError;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// Functions that are known to leave an array's order alone.
const HARMLESS_CALLS: &str = "array asarray matrix tensor list tuple of asList print solve solution \
                              from_tiles from_rows from_bottom_rows";

/// The rows in `a = f(vec!["......"], dtype=str)`, or in `Input: 1 0 3`, and whether a label led them.
pub(super) fn unlabelled(grammar: &Grammar, line: &Line) -> Option<(Line, bool)> {
    let is_foreign = |symbol| !is_separator(symbol) && (grammar.cell)(symbol).is_none();
    let run = line.text.split(is_foreign).max_by_key(|run| grammar.cells_in(run))?;
    let (before, after) = line.text.split_once(run)?;
    let is_announced = before.is_empty() || before.ends_with([':', '=']);
    let start = before.len() + if is_announced { 0 } else { run.find(OPENERS)? };
    let end = before.len() + if after.is_empty() { run.len() } else { run.rfind(CLOSERS)? + 1 };
    let [label, rows, tail] = [(0, start), (start, end.max(start)), (end, line.text.len())]
        .map(|(start, end)| line.part(grammar, start, end));

    let has_other_items = label.text.trim_end().ends_with(',') || tail.text.contains(']');
    let is_remark = |part: &Line| part.kind != LineKind::Cells && !resembles_a_row(grammar, part);
    let holds_a_row = grammar.cells_in(&rows.text) >= grammar.grid.width;
    (holds_a_row && !has_other_items && is_remark(&label) && is_remark(&tail))
        .then_some((rows, start > 0))
}

/// Refuses an array that is repeated, joined or sliced, has a method called on it, or is passed to an
/// unknown function. Its rows may not be the case's.
pub(super) fn refuse_computing(grammar: &Grammar, line: &Line) -> Result<(), ParseError> {
    let refuse =
        |what: &str| Err(line.error(format!("{what} may change the array. Paste it alone")));
    let ends_a_name = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let is_too_small = |arguments| grammar.cells_in(arguments) < grammar.grid.width;
    for calls in line.text.split_inclusive(')') {
        let Some((_, arguments)) = calls.split_once('(') else { continue };
        let mut names =
            calls.rsplit('(').skip(1).filter_map(|head| head.rsplit(ends_a_name).next());
        if !(calls.ends_with(')') && is_too_small(arguments))
            && let Some(name) =
                names.find(|name| !name.is_empty() && !is_among(HARMLESS_CALLS, name))
        {
            return refuse(&format!("the call to {name}"));
        }
    }
    let text = line.text.replace([' ', ')'], "");
    let is_left_operand = ["]*", "]+", "].", "[:"].iter().any(|operator| text.contains(operator));
    let before = line.text.split_once('[').map_or("", |(before, _)| before);
    let operand = before.rsplit(['=', ':']).next().unwrap_or_default().replace("**", "");
    let is_right_operand = ["*", "+", " - "].iter().any(|operator| operand.contains(operator));
    if is_left_operand || is_right_operand { refuse("this operation") } else { Ok(()) }
}

/// Refuses a line that goes on computing with an array above it, as `.reverse()` and `a = a.T` do.
pub(super) fn refuse_later_changes(lines: &[Line]) -> Result<(), ParseError> {
    let mut array_name = None;
    for (above, line) in lines.iter().zip(lines.iter().skip(1)) {
        if let Some((target, value)) = above.text.split_once('=')
            && value.contains(OPENERS)
        {
            array_name = array_name.or(target.split_whitespace().last());
        }
        let is_a_method = above.text.ends_with(CLOSERS) && line.text.starts_with('.');
        let after_the_name = array_name.and_then(|name| line.text.strip_prefix(name));
        let is_a_statement =
            after_the_name.is_some_and(|rest| rest.trim_start().starts_with(['=', '.', '[']));
        if line.kind == LineKind::Prose && (is_a_method || is_a_statement) {
            return Err(line.error("this line may change the array. Paste it alone"));
        }
    }
    Ok(())
}

/// Whether the text stops in the middle of a list of rows.
pub(super) fn is_cut_off(lines: &[Line], last_row: &Line) -> bool {
    let count = |mark| lines.iter().map(|line| line.text.matches(mark).count()).sum::<usize>();
    count('[') > count(']') || last_row.text.ends_with('/')
}

/// Joins the items of a list that has one item a line, as indented JSON has.
pub(super) fn unindented(grammar: &Grammar, lines: &[Line]) -> Vec<Line> {
    let is_a_cell = |line: &Line, word: &str| word.len() == 1 || line.kind == LineKind::Prose;
    let is_item = |line: &&Line| matches!(line.words()[..], [word] if is_a_cell(line, word));
    let (mut joined, mut rest) = (Vec::<Line>::new(), lines);
    while let [first, ..] = rest {
        let is_open = joined.last().is_some_and(|above| above.text.ends_with(OPENERS));
        let count = rest.iter().take_while(|line| is_open && is_item(line)).count();
        let text = Vec::from_iter(rest[..count.max(1)].iter().map(|item| &item.text[..])).join(" ");
        let is_closed = rest.get(count).is_some_and(|below| matches!(&below.text[..], "]" | "],"));
        // Its own brackets go with it, so that nothing stands between two rows.
        joined.pop_if(|opener| count > 1 && opener.text.len() == 1);
        rest = &rest[count.max(1) + usize::from(count > 1 && is_closed)..];
        joined.push(first.with(grammar, text));
    }
    joined
}

/// The case and its answer, if the lines are one of twinsolve's reports.
pub(super) fn reported<'a>(grammar: &Grammar, lines: &'a [Line]) -> Option<&'a [Line]> {
    let mut answers = (1..lines.len()).filter(|&at| lines[at].text.starts_with("actual:"));
    let end = answers.next().filter(|_| answers.next().is_none())?;
    let start = end.checked_sub(grammar.grid.height + 2)?;
    let below = lines[end..].iter().take_while(|line| !line.text.starts_with("The right answer"));
    let is_cells = |line: &Line| line.kind == LineKind::Cells;
    let is_whole = lines[start..end - 2].iter().all(is_cells);
    (is_whole && !lines[..start].iter().chain(below).any(is_cells)).then_some(&lines[start..end])
}
