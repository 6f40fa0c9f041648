//! Reads the Input section: the format, and the sentences around it.

use std::collections::BTreeSet;

use super::document::{Document, Topic};
use super::facts::sentences;
use super::latex::{Spacing, plain};
use super::pattern::regex;
use crate::format::spec::parser;

/// A sentence that has only these words says where the format is, and nothing about what is legal.
const ENGLISH_SIGNPOSTS: &str = "the a an is are in of from for and as to be with it this these that which where here then \
    input inputs standard stdin given following follow follows below format formats form each every one two three four \
    first line lines next number test tests case cases testcase testcases query queries event events operation operations \
    denotes denote represents represent refers describing described description processed contains has other words th \
    st nd rd type types kind kinds respectively";
const JAPANESE_SIGNPOSTS: &str = "テストケース それぞれ いずれか すなわち 標準入力 与えられ イベント これら ここで ただし そして その後 \
    クエリ ケース のうち とおり 意味する 処理する 発生する されます される ており である 入力 以下 形式 から ます です 但し \
    番目 個目 回目 行目 表す 表し 表して であり 種類 続く 通り 示す 操作 おり とは は の で る 各 次 を が に つ 個 行 形 数";

pub(super) struct InputSection {
    /// The format, and then those of its tests or queries. Each is a list of rows.
    pub blocks: Vec<Vec<String>>,
    /// The sentences that may say something of what is legal.
    pub remarks: Vec<String>,
    /// Whether it says that tests follow the first line.
    has_tests: bool,
    spelling: Spelling,
}

/// The variables whose subscripts are written in a way that the spec's grammar would misread.
#[derive(Default)]
pub(super) struct Spelling {
    /// `A_{11}` and `A_{ij}` for `A_{1,1}` and `A_{i,j}`
    without_commas: BTreeSet<String>,
    /// `A1` and `Ai` for `A_1` and `A_i`
    without_underscores: BTreeSet<String>,
}

impl InputSection {
    pub fn of(document: &Document) -> InputSection {
        let (mut blocks, mut prose, mut last_block) = (Vec::<Vec<String>>::new(), Vec::new(), None);
        let has_marked_blocks = document.lines_on(Topic::Input).any(|line| line.block.is_some());
        for line in document.lines_on(Topic::Input) {
            let row = plain(&line.text, Spacing::Kept);
            let looks_like_prose =
                regex!(r"(?i)\b(is|are|the|of|each|follows?)\b|[^ -~⋮]|[a-z]{4}[.:]$|[<=]");
            let is_prose = if has_marked_blocks {
                line.block.is_none()
            } else {
                looks_like_prose.is_match(&row)
            };
            if row.is_empty() {
                continue;
            } else if is_prose {
                prose.extend(sentences(&plain(&line.text, Spacing::Dropped)).map(str::to_owned));
                last_block = None;
                continue;
            } else if last_block.replace(line.block) != Some(line.block) {
                blocks.push(Vec::new());
            }
            blocks.last_mut().expect("one was just begun").push(row);
        }
        let spelling = Spelling::of(&blocks.concat().join("\n"));
        blocks.iter_mut().flatten().for_each(|row| *row = tidied(&spelling.mended(row)));
        let has_tests =
            prose.iter().any(|sentence| regex!("(?i)test ?cases|テストケース").is_match(sentence));
        prose.retain(|sentence| !is_a_signpost(sentence));
        InputSection { blocks, remarks: prose, has_tests, spelling }
    }

    /// A sentence, with its subscripts as the format has them.
    pub fn respelt(&self, sentence: &str) -> String {
        self.spelling.mended(sentence)
    }

    /// The format lines of a spec, with `main` for the first block.
    pub fn format(&self, main: &[String], others: &[Vec<String>]) -> Option<String> {
        let mut main = main.to_vec();
        let placeholder = regex!(r"^([A-Za-z]{4,})_\{?1\}?$");
        let name = main.iter().find_map(|row| Some(placeholder.captures(row)?[1].to_owned()));
        let name = match (name, &main[..]) {
            _ if others.is_empty() => {
                return (!main.iter().any(|row| placeholder.is_match(row))).then(|| lines(&main));
            }
            (Some(name), _) => name,
            (None, [count]) if self.has_tests && !count.contains(' ') => {
                main.extend(["case_1".to_owned(), "...".to_owned(), format!("case_{{{count}}}")]);
                "case".to_owned()
            }
            _ => return None,
        };
        let rows = others.concat();
        let starts_with_a_tag =
            |row: &String| row.starts_with(|first: char| first.is_ascii_digit() || first == '"');
        let definitions = match others {
            _ if rows.iter().all(starts_with_a_tag) => {
                rows.iter().map(|row| format!("{name}: {row}\n")).collect()
            }
            [only] => format!("{name}:\n{}", lines(only)),
            _ => return None,
        };
        Some(format!("{}\n{definitions}", lines(&main)))
    }
}

fn lines(rows: &[String]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

/// People type `u_N-1` for `u_{N-1}`, and rows of single dots for vertical ones.
fn tidied(row: &str) -> String {
    if regex!("^[.:⋮ ]+$").is_match(row) {
        return "⋮".to_owned();
    }
    let row =
        regex!(r"_([0-9]*[A-Za-z][-+][0-9]+|[0-9]+[A-Za-z])( |$)").replace_all(row, "_{$1}$2");
    let row = regex!(r"(\.\.+) +\.\.+").replace_all(&row, "$1");
    parser::row(&row).map_or(row.into_owned(), |row| row.to_string())
}

impl Spelling {
    fn of(format: &str) -> Spelling {
        let names = |pattern: &regex_lite::Regex| {
            pattern.captures_iter(format).map(|found| found[1].to_owned()).collect()
        };
        let without_commas: BTreeSet<String> = names(regex!(r"([A-Za-z])_\{11\}"));
        let is_flat = !format.contains('_') && regex!(r"\.\.|:|⋮").is_match(format);
        Spelling {
            // A list with ten items and more has an eleventh too.
            without_commas: without_commas
                .into_iter()
                .filter(|name| !format.contains(&format!("{name}_{{10}}")))
                .collect(),
            without_underscores: if is_flat {
                names(regex!(r"\b([A-Za-z])1\b"))
            } else {
                BTreeSet::new()
            },
        }
    }

    fn mended(&self, text: &str) -> String {
        let mend = |names: &BTreeSet<String>, separator: &str, found: &regex_lite::Captures<'_>| {
            match names.contains(&found[1]) {
                true => format!("{}{separator}", &found[1]).replace('@', &found[2]),
                false => found[0].to_owned(),
            }
        };
        let text = regex!(r"([A-Za-z])_\{(\w)([\w{][^,]*?\})").replace_all(
            text,
            |found: &regex_lite::Captures<'_>| {
                mend(&self.without_commas, &format!("_{{@,{}", &found[3]), found)
            },
        );
        let flat = regex!(r"\b([A-Za-z])([0-9]+|[ijA-Z]|[nmkq])\b");
        flat.replace_all(&text, |found: &regex_lite::Captures<'_>| {
            mend(&self.without_underscores, "_@", found)
        })
        .into_owned()
    }
}

fn is_a_signpost(sentence: &str) -> bool {
    let names_and_ranges = regex!(r"\(1<=i<=[A-Z]\)|[A-Za-z]+_\{?[a-z]\}?|\b[A-Zi1-4]\b|[-,.:]");
    let rest = names_and_ranges.replace_all(sentence, " ").to_lowercase();
    let mut japanese = Vec::from_iter(JAPANESE_SIGNPOSTS.split(' '));
    japanese.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let rest = japanese.into_iter().fold(rest, |rest, word| rest.replace(word, " "));
    // "X is a number" has only such words too, but names no format.
    let is_on_the_format =
        regex!("(?i)format|follow|input|-th|form\\b|形|続く|入力|目").is_match(sentence);
    is_on_the_format
        && rest
            .split_whitespace()
            .all(|word| ENGLISH_SIGNPOSTS.split(' ').any(|known| known == word))
}
