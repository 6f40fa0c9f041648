//! Tells a remark, which may be dropped, from a row in another spelling, which may not.

use super::Grammar;
use super::line::{COMMAS, Line, LineKind, is_separator};

const TITLE_WORDS: &str = "input sample example case test board field grid map puyo puzzle problem \
                           boj baekjoon 예제 입력 반례 백준 번 문제 퍼즐 入力 例";
const ANSWER_WORDS: &str =
    "ans answer out output expect expected result chain chains move moves 답 정답 출력 出力";
const OTHER_WORDS: &str = "the is no my actual got 내";

/// Whether the line looks like a whole row: it has a row's cells, or as many other things as a row.
pub(super) fn resembles_a_row(grammar: &Grammar, line: &Line) -> bool {
    let width = grammar.grid.width;
    if line.kind == LineKind::Cells {
        // A lone number is a puzzle's title or its answer.
        return !is_number(grammar, line.text.trim_matches(is_separator));
    }
    let mut words = words(&line.text);
    words.retain(|word| !(is_known(word) || word.len() > width && is_number(grammar, word)));
    let symbols = Vec::from_iter(words.concat().chars());

    // Any title may have three words or two digits, so a narrow row is told only by its cells.
    let is_wide = width > 3;
    let is_cells_but_one_a_row = |run: String| {
        let (cells, len) = (grammar.cells_in(&run), run.chars().count());
        let has_enough = cells >= width - usize::from(is_wide || symbols.len() == width);
        has_enough && len - cells <= len.div_ceil(width)
    };
    let runs = words.chunk_by(|left, right| left.len() == 1 && right.len() == 1);
    let is_a_list = line.text.matches(|symbol| COMMAS.contains(symbol)).count() >= width - 1;
    let is_a_word = symbols.iter().all(|symbol| symbol.is_alphabetic());
    let has_repeats = words.len() == width && repeats(&words) > 0
        || words.windows(width).any(|run| repeats(run) > 1)
        || symbols.len() == width && repeats(&symbols) > if is_a_word { 2 } else { 0 };
    runs.map(|run| run.concat()).any(is_cells_but_one_a_row)
        || is_wide && (is_a_list || has_repeats)
}

/// Whether the line is a label, a title or an answer beyond doubt. Where rows are left out, one more
/// would go unnoticed, so no other line is dropped there.
pub(super) fn is_plainly_a_remark(grammar: &Grammar, line: &Line) -> bool {
    let text = line.text.trim_end_matches(['"', '\'', '`', '\\', ' ']);
    // A leading colon may begin an emoji's name.
    let is_a_label = text.ends_with([':', '[', '{', '(']) && !text.starts_with(':');
    let words = words(text);
    let (known, others): (Vec<_>, Vec<_>) = words.iter().partition(|word| is_known(word));
    let is_a_title = match known[..] {
        [] => is_number(grammar, text),
        _ => others.len() <= 2 && others.iter().all(|word| is_number(grammar, word)),
    };
    is_a_label || text.ends_with(" =") || is_a_title
}

/// The line's first number, if it leads the line or follows a word such as "answer".
pub(super) fn stated_answer(line: &Line) -> Option<i64> {
    let (before, rest) =
        line.text.split_at(line.text.find(|symbol: char| symbol.is_ascii_digit())?);
    let number: i64 = rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()?;
    let lead = words(before).join(" ");
    let has_any = |list: &str| list.split(' ').any(|word| lead.contains(word));
    // In "Sample output 1" the number is the sample's.
    let is_announced = has_any(ANSWER_WORDS) && !has_any(TITLE_WORDS);
    let sign = if before.ends_with('-') { -1 } else { 1 };
    (is_announced || ["", "-"].contains(&before)).then_some(sign * number)
}

/// The words in lower case, with an arrow spelt as "answer".
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("=>", "→").replace("->", "→").replace('→', " answer ");
    let words = text.split(|symbol| is_separator(symbol) || ":=#*<>".contains(symbol));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether the word belongs to a title or an answer, and so stands for no cell.
fn is_known(word: &str) -> bool {
    [TITLE_WORDS, ANSWER_WORDS, OTHER_WORDS].iter().any(|list| is_among(list, word))
}

/// A number may be attached to the word, as in "BOJ1525".
pub(super) fn is_among(list: &str, word: &str) -> bool {
    let name = word.strip_suffix('.').unwrap_or(word).trim_matches(char::is_numeric);
    list.split(' ').any(|listed| listed == name)
}

/// A short number. One with as many digits as a row has cells may be a row.
fn is_number(grammar: &Grammar, word: &str) -> bool {
    let number = word.strip_suffix('.').unwrap_or(word);
    number.len() != grammar.grid.width && number.parse::<i16>().is_ok()
}

/// How many items are the same as an earlier one.
fn repeats<T: PartialEq>(items: &[T]) -> usize {
    (1..items.len()).filter(|&at| items[..at].contains(&items[at])).count()
}
