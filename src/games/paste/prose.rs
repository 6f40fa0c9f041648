//! Tells a remark from a row in another spelling, by its shape.

use std::collections::HashSet;

use super::Grammar;
use super::line::{COMMAS, Kind, Line, is_separator};

/// Words of a title or an answer, which stand for no cell.
const TITLE_WORDS: &str = "input sample example case test board field grid map puyo puzzle boj \
                           baekjoon 11559 1525 예제 입력 반례 백준 번 문제 入力 例";
const ANSWER_WORDS: &str = "ans out expect result chain move => -> → 답 출력 出力";

/// Whether the line has a row's shape: about as many pieces, which are cells or repeat as cells do.
pub(super) fn could_be_a_row(grammar: &Grammar, line: &Line, is_whole: bool) -> bool {
    let (width, text) = (grammar.grid.width, line.text.trim_matches(is_separator));
    if line.kind == Kind::Cells {
        // Beside a whole puzzle, a lone number is its title or its answer.
        return !is_whole || text.trim_end_matches('.').parse::<u16>().is_err();
    }
    let (words, pieces) = (line.words(), pieces(grammar, text));
    let is_single = |piece: &&str| piece.chars().count() == 1;
    let is_cells = |piece: &&str| grammar.cells_in(piece) == piece.len();
    let cells = |run: &[&str]| run.iter().filter(|it| is_single(it) && is_cells(it)).count();
    let repeats = |run: &[&str]| (1..run.len()).filter(|&at| run[..at].contains(&run[at])).count();
    let runs = |longest| pieces.windows(pieces.len().clamp(2, longest));
    // Any title may have three words, but few have six.
    let (is_wide, fits, is_titled) = (width > 3, pieces.len() == width, is_known(text));
    let least = width - usize::from(is_wide || fits && !is_titled);

    let has_cells = pieces.windows(width).any(|run| cells(run) >= least);
    let is_spelt_otherwise = text.matches(|it| COMMAS.contains(it)).count() >= width - 1
        || fits && repeats(&pieces) > 0 && (words.len() >= width || pieces.iter().all(is_single))
        || words.windows(width).any(|run| repeats(run) > usize::from(!text.contains('[')));
    // Where rows are left out, one more would go unnoticed, so a part of one is enough.
    let is_a_label = line.text.ends_with([':', '[', '{', '(']) || text.ends_with(" =");
    let is_a_word = |piece: &&str| pieces.len() > 1 && piece.chars().all(char::is_lowercase);
    let is_short = words.len() == 1 && words[0].chars().count().abs_diff(width) <= 2;
    let is_partial = || {
        fits || runs(width - 1).any(|run| repeats(run) > 0)
            || runs(width - 2).any(|it| it.iter().all(is_single) && (it.len() > 2 || !is_titled))
            || pieces.iter().any(|piece| is_cells(piece) && !is_a_word(piece))
            || is_short && !is_titled
            || line.text.ends_with(',')
    };
    let is_strict = !is_whole && (!is_a_label || text.starts_with(':'));
    has_cells || line.computes() || is_wide && (is_spelt_otherwise || is_strict && is_partial())
}

/// Whatever may stand for one cell: each plain word or short number, and each other character.
fn pieces<'a>(grammar: &Grammar, text: &'a str) -> Vec<&'a str> {
    let cut = |word: &'a str| {
        let bare = word.strip_suffix(['.', '?', '!']).unwrap_or(word);
        let name = bare.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let (len, digits) = (name.chars().count(), bare.len() - name.len());
        let is_varied = 2 * HashSet::<char>::from_iter(name.chars()).len() > len;
        let is_one = (digits < 3 || len == 0 && digits < 6 && digits != grammar.grid.width)
            && name.chars().all(|symbol| symbol.is_alphabetic() || symbol == '.')
            && (len < 4 || is_varied && !name.chars().skip(1).any(char::is_uppercase))
            && grammar.cells_in(name) < (2 * len).div_ceil(3).max(4);
        word.split_inclusive(move |_| !is_one)
    };
    let words = text.split(|symbol| is_separator(symbol) || ":=#<>-*~".contains(symbol));
    words.filter(|word| word.len() > 8 || !is_known(word)).flat_map(cut).collect()
}

/// The line's first number, if it leads the line or follows a word such as "answer".
pub(super) fn stated_answer(line: &Line) -> Option<i64> {
    let (before, rest) = line.text.split_at(line.text.find(|it: char| it.is_ascii_digit())?);
    let number: i64 = rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()?;
    let (before, number) = before.strip_suffix('-').map_or((before, number), |it| (it, -number));
    // In "Sample output 1" the number is the sample's.
    let is_announced = has_any(before, ANSWER_WORDS) && !has_any(before, TITLE_WORDS);
    (before.is_empty() || is_announced).then_some(number)
}

fn is_known(text: &str) -> bool {
    has_any(text, TITLE_WORDS) || has_any(text, ANSWER_WORDS)
}

fn has_any(text: &str, words: &str) -> bool {
    let text = text.to_lowercase();
    words.split(' ').any(|word| text.contains(word))
}
