//! Takes rows out of what surrounds them: source code, indented JSON, and twinsolve's own report.

use super::line::{Kind, Line, is_separator};
use super::{Grammar, prose};

const OPENERS: [char; 3] = ['[', '{', '('];

/// The rows in `a = f(vec!["......"], dtype=str)`, or in `Input: 1 0 3`, and whether a label led them.
pub(super) fn unlabelled(grammar: &Grammar, line: &Line) -> Option<(Line, bool)> {
    let text = line.text.replace("vec![", "    [");
    let is_foreign = |symbol| !is_separator(symbol) && (grammar.cell)(symbol).is_none();
    let run = text.split(is_foreign).max_by_key(|run| grammar.cells_in(run))?;
    let (from, len) = (run.as_ptr().addr() - text.as_ptr().addr(), run.len());
    let start =
        from + if from == 0 || text[..from].ends_with([':', '=']) { 0 } else { run.find(OPENERS)? };
    let end = from + if from + len == text.len() { len } else { run.rfind([']', '}', ')'])? + 1 };
    let rows = line.with(grammar, text.clone()).part(grammar, start, end.max(start));
    let is_remark = |(start, end)| {
        let part = line.part(grammar, start, end);
        part.kind != Kind::Cells && !prose::could_be_a_row(grammar, &part, true)
    };
    let holds_a_row = grammar.cells_in(&rows.text) >= grammar.grid.width && !line.computes();
    (holds_a_row && [(0, start), (end, text.len())].into_iter().all(is_remark))
        .then_some((rows, start > 0))
}

/// Puts each list that has one item a line on a line of its own.
pub(super) fn unindented(grammar: &Grammar, lines: &[Line]) -> Vec<Line> {
    let is_a_cell = |line: &Line, word: &str| word.len() == 1 || line.kind == Kind::Prose;
    let is_item = |line: &&Line| matches!(line.words()[..], [word] if is_a_cell(line, word));
    let (mut joined, mut rest) = (Vec::<Line>::new(), lines);
    while let [first, ..] = rest {
        let is_open = joined.last().is_some_and(|it| it.text.ends_with(OPENERS));
        let count = rest.iter().take_while(|it| is_open && is_item(it)).count();
        let text = Vec::from_iter(rest[..count.max(1)].iter().map(|it| &it.text[..])).join(" ");
        let is_closed = rest.get(count).is_some_and(|it| matches!(&it.text[..], "]" | "],"));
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
    let is_cells = |line: &Line| line.kind == Kind::Cells;
    let is_whole = lines[start..end - 2].iter().all(is_cells);
    (is_whole && !lines[..start].iter().chain(below).any(is_cells)).then_some(&lines[start..end])
}
