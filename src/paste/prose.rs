//! Lines that are no rows: titles, stated answers, and rows that were mistyped.

use super::Grammar;
use super::line::Line;

/// Words that show a line to be a title, whatever its length.
const TITLE_WORDS: [&str; 22] = [
    "input", "sample", "example", "case", "test", "board", "field", "grid", "map", "puyo",
    "puzzle", "boj", "baekjoon", "예제", "입력", "반례", "백준", "번", "문제", "入力", "例",
    "样例",
];
const ANSWER_WORDS: [&str; 12] =
    ["ans", "out", "expect", "result", "chain", "move", "=>", "->", "→", "답", "출력", "出力"];

/// Whether so much of the line is cells that a typing slip is the likelier story.
pub(super) fn resembles_a_row(grammar: &Grammar, line: &Line) -> bool {
    let width = grammar.grid.width;
    let is_mostly_cells = |glyphs: &str, least: usize| {
        let cells = glyphs.chars().filter(|&symbol| (grammar.cell)(symbol).is_some()).count();
        cells >= least && 3 * cells >= 2 * glyphs.chars().count()
    };
    let glyphs: String = line.glyphs().collect();
    let longest_run = glyphs.split(|symbol| (grammar.cell)(symbol).is_none()).map(str::len).max();
    let holds_a_row = longest_run >= Some(width)
        || line.words().iter().any(|word| is_mostly_cells(word, width - 2));
    // Where rows may be omitted, dropping one goes unnoticed, so a row beside a remark counts too.
    grammar.filler.is_some() && holds_a_row
        || is_mostly_cells(&glyphs, width - 1) && !has_known_word(line)
}

/// Whether the line could be a row in some other notation, such as `112233` or `XXXX..`.
pub(super) fn has_a_rows_length(grammar: &Grammar, line: &Line) -> bool {
    let is_label = line.glyphs().last() == Some(':');
    line.glyphs().count().abs_diff(grammar.grid.width) <= 2 && !is_label && !has_known_word(line)
}

/// One or two digits alone: below a whole puzzle, that is its answer and no row.
pub(super) fn is_short_number(line: &Line) -> bool {
    matches!(&line.words()[..], [word] if word.len() <= 2 && word.parse::<u8>().is_ok())
}

/// The number that ends the line, if it stands alone or after a word such as "answer".
pub(super) fn stated_answer(line: &Line) -> Option<i64> {
    let text = line.text().to_lowercase();
    let end = text.rfind(|symbol: char| symbol.is_ascii_digit())? + 1;
    let before = text[..end].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let before = before.strip_suffix('-').unwrap_or(before);
    // In "Sample output 1" the number is the sample's.
    let is_announced = has_any(before, &ANSWER_WORDS) && !has_any(before, &TITLE_WORDS);
    (before.is_empty() || is_announced).then(|| text[before.len()..end].parse().ok())?
}

fn has_known_word(line: &Line) -> bool {
    let text = line.text().to_lowercase();
    has_any(&text, &TITLE_WORDS) || has_any(&text, &ANSWER_WORDS)
}

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}
