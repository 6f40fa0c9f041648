//! Tells a remark from a row in another spelling, by its shape.

use std::collections::HashSet;

use super::Grammar;
use super::line::{COMMAS, Kind, Line, is_separator};

/// Words that begin a title or an answer, and so stand for no cell.
const TITLE_WORDS: &str = "input sample example case test board field grid map puyo puzzle boj \
                           baekjoon 11559 1525 예제 입력 반례 백준 번 문제 入力 例";
const ANSWER_WORDS: &str = "ans out expect result chain move => -> → 답 출력 出力";

/// Whether the line falls into about a row's worth of pieces, which are cells or come again as cells do.
pub(super) fn could_be_a_row(grammar: &Grammar, line: &Line, is_whole: bool) -> bool {
    let (width, text) = (grammar.grid.width, line.text.trim_matches(is_separator));
    if line.kind == Kind::Cells {
        // Beside a whole puzzle, a lone number is its title or its answer.
        return !is_whole || text.trim_end_matches('.').parse::<u16>().is_err();
    }
    let (words, pieces) = (line.words(), pieces(grammar, text));
    let singles = |run: &[&str]| String::from_iter(run.iter().copied().filter(is_single));
    let repeats = |run: &[&str]| (1..run.len()).filter(|&at| run[..at].contains(&run[at])).count();
    let runs = |longest| pieces.windows(pieces.len().clamp(2, longest));
    // Any title may have three words, but few have six.
    let (is_wide, fits) = (width > 3, pieces.len() == width);
    let least = width - usize::from(is_wide || fits);

    let has_cells = pieces.windows(width).any(|run| grammar.cells_in(&singles(run)) >= least);
    let is_spelt_otherwise = text.matches(|it| COMMAS.contains(it)).count() >= width - 1
        || fits && repeats(&pieces) > 0 && (words.len() >= width || pieces.iter().all(is_single))
        || words.windows(width).any(|run| repeats(run) > usize::from(!text.contains('[')));
    // Where rows are left out, one more would go unnoticed, so it takes less.
    let is_strict = !is_whole && (text.starts_with(':') || !text.ends_with([':', '=']));
    let is_short = words.concat().chars().count().abs_diff(width) <= 2;
    let is_mistyped = || {
        fits || runs(width - 1).any(|run| repeats(run) > 0)
            || runs(width - 2).any(|run| run.iter().all(is_single))
            || is_short && words.len() == 1 && !has_any(text, &[TITLE_WORDS, ANSWER_WORDS])
    };
    has_cells || is_wide && (is_spelt_otherwise || is_strict && is_mistyped())
}

fn is_single(piece: &&str) -> bool {
    piece.chars().count() == 1
}

/// Whatever may stand for one cell: each plain word or short number, and each other character.
fn pieces<'a>(grammar: &Grammar, text: &'a str) -> Vec<&'a str> {
    let cut = |word: &'a str| {
        let bare = word.strip_suffix('.').unwrap_or(word);
        let name = bare.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let (len, cells) = (name.chars().count(), grammar.cells_in(name));
        let is_varied = 2 * HashSet::<char>::from_iter(name.chars()).len() > len;
        let digits = bare.len() - name.len();
        let is_one = (digits < 3 || len == 0 && digits < 6 && digits != grammar.grid.width)
            && name.split('.').all(|part| part.chars().all(char::is_alphabetic))
            && (len < 4 || is_varied && !name.chars().skip(1).any(char::is_uppercase))
            && (cells < 4 || 3 * cells < 2 * len);
        word.split_inclusive(move |_| !is_one)
    };
    let is_known = |word: &str| word.len() < 9 && has_any(word, &[TITLE_WORDS, ANSWER_WORDS]);
    let words = text.split(|symbol| is_separator(symbol) || ":=#<>-*~?!".contains(symbol));
    words.filter(|it| grammar.filler.is_none() || !is_known(it)).flat_map(cut).collect()
}

/// The line's first number, if it leads the line or follows a word such as "answer".
pub(super) fn stated_answer(line: &Line) -> Option<i64> {
    let (before, rest) = line.text.split_at(line.text.find(|it: char| it.is_ascii_digit())?);
    let number: i64 = rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()?;
    let (before, number) = before.strip_suffix('-').map_or((before, number), |it| (it, -number));
    // In "Sample output 1" the number is the sample's.
    let is_announced = has_any(before, &[ANSWER_WORDS]) && !has_any(before, &[TITLE_WORDS]);
    (before.is_empty() || is_announced).then_some(number)
}

fn has_any(text: &str, lists: &[&str]) -> bool {
    let text = text.to_lowercase();
    lists.iter().flat_map(|list| list.split(' ')).any(|word| text.contains(word))
}
