//! Matches a sentence against a table of phrases, and writes the lines of a spec for it.
//!
//! A row of a table is `kind: pattern => output`. In a pattern, `(a|b)` is a choice, `[a]` may be left out,
//! and a backslash makes the next character plain. Spaces and letter case do not matter. `<kind>` is a
//! hole for another phrase or for a [formula](super::formulas), and `<kind2>` a second one of that kind.
//!
//! In the output, `$kind` is what its hole came to, and `;` ends a line. Two operators join outputs:
//!
//! - `A <- B` says `B` of each subject in `A`. In `B`, `@` is one subject, `@@` all of them, and `@^` the
//!   string that one is a letter of.
//! - `A if B` adds the guard `B` to each line of `A`.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use super::formulas::{self, HOLES};
use super::pattern::regex;
use crate::format::spec::syntax::{Expr, Head};
use crate::format::spec::{Column, parser};

/// A longer sentence is left open.
const LONGEST_SENTENCE: usize = 400;
/// The most readings that are kept of one stretch of a sentence.
const MOST_READINGS: usize = 8;
/// The most steps that one sentence may take.
const MOST_STEPS: usize = 300_000;

static ENGLISH: LazyLock<Table> = LazyLock::new(|| table(include_str!("english.txt")));
static JAPANESE: LazyLock<Table> = LazyLock::new(|| table(include_str!("japanese.txt")));

type Table = HashMap<&'static str, Vec<(Vec<Node>, &'static str)>>;

enum Node {
    Literal(char),
    /// With its name, which may end in a digit.
    Hole(String),
    Choice(Vec<Vec<Node>>),
}

peg::parser! {
    grammar patterns() for str {
        pub rule sequence() -> Vec<Node> = " "* nodes:(node:node() " "* { node })* { nodes }

        rule node() -> Node
            = "<" name:$(['a'..='z' | '0'..='9' | '_']+) ">" { Node::Hole(name.to_owned()) }
            / "(" options:sequence() ++ "|" ")" { Node::Choice(options) }
            / "[" options:sequence() ++ "|" "]" { Node::Choice(options.into_iter().chain([Vec::new()]).collect()) }
            / "\\" symbol:[_] { Node::Literal(symbol) }
            / symbol:[^ '(' | ')' | '[' | ']' | '|'] { Node::Literal(symbol) }
    }
}

fn table(text: &'static str) -> Table {
    let mut table = Table::new();
    for row in text.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        let (kind, rest) = row.split_once(": ").expect("a row starts with its kind");
        let (pattern, output) = rest.split_once("=>").unwrap_or((rest, ""));
        let nodes = patterns::sequence(pattern).unwrap_or_else(|error| panic!("{row}: {error}"));
        table.entry(kind).or_default().push((nodes, output.trim()));
    }
    table
}

/// The ways to read a whole sentence, the likeliest first. Each is some lines of a spec, or none.
pub(super) fn readings(sentence: &str, columns: &[Column]) -> Vec<Vec<String>> {
    if sentence.chars().count() > LONGEST_SENTENCE {
        return Vec::new();
    }
    let table = if sentence.is_ascii() { &*ENGLISH } else { &*JAPANESE };
    let mut matcher = Matcher { table, sentence, columns, memo: HashMap::new(), steps: 0 };
    let found = matcher.phrases("sentence", 0);
    let whole = found.iter().filter(|(end, _)| *end == sentence.len());
    whole.map(|(_, output)| lines(output).map(str::to_owned).collect()).collect()
}

fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Where each reading of a stretch ends, with its output.
type Readings = Rc<Vec<(usize, String)>>;
/// A place in the sentence, and the holes that were filled on the way there.
type State = (usize, Vec<(&'static str, String)>);

struct Matcher<'a> {
    table: &'static Table,
    sentence: &'a str,
    columns: &'a [Column],
    memo: HashMap<(&'static str, usize), Readings>,
    steps: usize,
}

impl Matcher<'_> {
    fn phrases(&mut self, kind: &'static str, start: usize) -> Readings {
        if let Some(known) = self.memo.get(&(kind, start)) {
            return known.clone();
        }
        let mut found = if HOLES.contains(&kind) { self.formulas(kind, start) } else { Vec::new() };
        for (pattern, output) in self.table.get(kind).into_iter().flatten() {
            for (end, holes) in self.follow(pattern, vec![(start, Vec::new())]) {
                let reading = (end, written(output, &holes));
                let rivals = found.iter().filter(|(other, _)| *other == end).count();
                if rivals < MOST_READINGS && !found.contains(&reading) {
                    found.push(reading);
                }
            }
        }
        self.memo.entry((kind, start)).or_insert(found.into()).clone()
    }

    /// A formula starts and ends between words. The longest comes first.
    fn formulas(&mut self, kind: &str, start: usize) -> Vec<(usize, String)> {
        let text = self.sentence;
        let is_in_a_word = |at: usize| {
            let is_wordy = |symbol: Option<char>| {
                symbol.is_some_and(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_')
            };
            is_wordy(text[..at].chars().next_back()) && is_wordy(text[at..].chars().next())
        };
        let reach = if kind == "any" {
            text.len()
        } else {
            text[start..]
                .find(|symbol: char| !symbol.is_ascii())
                .map_or(text.len(), |len| start + len)
        };
        let is_an_end = |&end: &usize| {
            text.is_char_boundary(end) && !is_in_a_word(end) && !text[..end].ends_with(' ')
        };
        let ends = (start + 1..=reach).rev().filter(is_an_end).filter(|_| !is_in_a_word(start));
        self.steps += reach - start;
        ends.filter_map(|end| Some((end, formulas::fill(kind, &text[start..end], self.columns)?)))
            .collect()
    }

    fn follow(&mut self, pattern: &'static [Node], mut states: Vec<State>) -> Vec<State> {
        for node in pattern {
            self.steps += states.len();
            if states.is_empty() || self.steps > MOST_STEPS {
                return Vec::new();
            }
            states = match node {
                Node::Choice(options) => {
                    options.iter().flat_map(|option| self.follow(option, states.clone())).collect()
                }
                _ => states.into_iter().flat_map(|state| self.step(node, state)).collect(),
            };
        }
        states
    }

    fn step(&mut self, node: &'static Node, (at, holes): State) -> Vec<State> {
        let rest = self.sentence[at..].trim_start();
        let at = self.sentence.len() - rest.len();
        match node {
            Node::Literal(symbol)
                if rest.starts_with(|next: char| next.eq_ignore_ascii_case(symbol)) =>
            {
                vec![(at + symbol.len_utf8(), holes)]
            }
            Node::Hole(name) => {
                let found = self.phrases(name.trim_end_matches(char::is_numeric), at);
                let filled = |(end, output): &(usize, String)| {
                    (*end, [&holes[..], &[(&name[..], output.clone())]].concat())
                };
                found.iter().map(filled).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn written(output: &str, holes: &[(&str, String)]) -> String {
    if let Some((first, rest)) = output.split_once(';') {
        return format!("{}\n{}", written(first, holes), written(rest, holes));
    } else if let Some((guarded, guard)) =
        output.rsplit_once(" if ").filter(|(_, guard)| !guard.contains(')'))
    {
        let (guarded, guard) = (written(guarded, holes), written(guard, holes));
        let with_the_guard = |line: &str| {
            lines(&guard).fold(line.to_owned(), |line, guard| format!("{line} if {guard}"))
        };
        return Vec::from_iter(lines(&guarded).map(with_the_guard)).join("\n");
    } else if let Some((subjects, claim)) = output.split_once(" <- ") {
        return said_of(&written(subjects, holes), &written(claim, holes));
    }
    let filling = |found: &regex_lite::Captures<'_>| {
        holes
            .iter()
            .find(|(name, _)| *name == &found[1])
            .map_or(String::new(), |(_, output)| output.clone())
    };
    regex!(r"\$([a-z_]+[0-9]?)").replace_all(output.trim(), filling).into_owned()
}

/// The first line of `subjects` lists them. Any others are constraints that came with them.
fn said_of(subjects: &str, claim: &str) -> String {
    let (all, others) = subjects.split_once('\n').unwrap_or((subjects, ""));
    let mut each = parser::list(all).map_or(Vec::new(), |list| list.parts);
    if each.is_empty() || each.iter().any(|subject| subject.head == Head::Dots) {
        each = vec![Expr::name(all)];
    }
    let mut said = vec![others.to_owned()];
    // A quoted letter may be an `@` too.
    let mark = regex!(r#""[^" ]*"|@[@^]?"#);
    for (line, subject) in
        lines(claim).flat_map(|line| each.iter().map(move |subject| (line, subject)))
    {
        let string =
            Expr::new(subject.head.clone(), subject.parts.iter().rev().skip(1).rev().cloned());
        let line = mark.replace_all(line, |found: &regex_lite::Captures<'_>| match &found[0] {
            "@@" => all.to_owned(),
            "@^" if subject.parts.is_empty() => found[0].to_owned(),
            "@^" => string.to_string(),
            "@" => subject.to_string(),
            quoted => quoted.to_owned(),
        });
        said.extend(Some(line.into_owned()).filter(|line| !said.contains(line)));
    }
    said.join("\n")
}
