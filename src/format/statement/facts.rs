//! What a statement says about judging.

use std::time::Duration;

use super::document::{Document, Topic};
use super::latex::{Spacing, plain};
use super::pattern::regex;

#[derive(Default)]
pub(crate) struct Facts {
    pub time_limit: Option<Duration>,
    pub megabytes: Option<u64>,
    pub tolerance: Option<Tolerance>,
    /// The sentence which says that an answer may be right without being the reference's.
    pub several_answers: Option<String>,
}

/// A number may be off by either of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    pub fn either(error: f64) -> Tolerance {
        Tolerance { absolute: Some(error), relative: Some(error) }
    }

    pub fn in_words(self) -> String {
        let kinds = [self.absolute.map(|_| "absolute"), self.relative.map(|_| "relative")];
        let kinds = Vec::from_iter(kinds.into_iter().flatten()).join(" or ");
        format!("{:e}, {kinds}", self.absolute.or(self.relative).unwrap_or(0.0))
    }
}

impl Facts {
    pub(super) fn of(document: &Document) -> Facts {
        let mut facts = Facts::default();
        for section in
            document.sections.iter().filter(|section| section.topic != Topic::SampleInput)
        {
            for line in &section.lines {
                let text = plain(&line.text, Spacing::Dropped);
                facts.read_limits(&text);
                sentences(&text)
                    .for_each(|sentence| facts.read_what_is_accepted(sentence, section.topic));
            }
        }
        facts
    }

    fn read_limits(&mut self, line: &str) {
        let time = regex!(
            r"(?i)(?:time limit|時間制限)(?: per test)? *:? *([0-9]{1,5}(?:\.[0-9]+)?) *(ms|s|秒)"
        );
        let seconds = time.captures(line).and_then(|found| {
            Some(
                found[1].parse::<f64>().ok()?
                    / if found[2].eq_ignore_ascii_case("ms") { 1000.0 } else { 1.0 },
            )
        });
        self.time_limit = self
            .time_limit
            .or(seconds.filter(|&seconds| seconds > 0.0).map(Duration::from_secs_f64));
        let memory = regex!(
            r"(?i)(?:memory limit|メモリ制限)(?: per test)? *:? *([0-9]{1,6}) *(?:mb|mib|megabytes)"
        );
        self.megabytes =
            self.megabytes.or(memory.captures(line).and_then(|found| found[1].parse().ok()));
    }

    /// If in doubt, this takes it that several answers are right. That only turns a verdict into a question.
    fn read_what_is_accepted(&mut self, sentence: &str, topic: Topic) {
        let is_on_precision = regex!(
            r"(?i)(absolute|relative) (or \w+ )?error|error (is|of) at most|difference from the judge|within 1(0\^\{?-|e-)|誤差"
        );
        let bound =
            regex!(r"(?:^|[^*0-9])10\^\{?\(?-([0-9]{1,2})|\b1[eE]-([0-9]{1,2})|\b(0\.0*[1-9])\b");
        let allows_others = regex!(concat!(
            r"(?i)\bany (one )?of (them|these|those)\b.*(accept|correct|print|output)|case-insensitive|(print|output).* in any order",
            r"|(print|output|find|report)(ing)? (just )?(any\b|one of them)|any .*(accepted|acceptable|correct)",
            r"|(find|print|output|construct|show|present|give|report)( [a-z ]*)? (one|an example of) (such|possible|way|solution|valid)",
            r"|(find|print|output|report) one of the (longest|shortest|[a-z]+s\b)",
            r"|(considered|judged)( as| to be)? correct|(is|are|be) also (accepted|correct|valid)|also be accepted",
            r"|(どれ|いずれ|どちら|どの.{1,20})(を|で)?(出力|答え)しても|どれでも|正解と|正答と|正解に|正解です|順番は問|区別しません",
            r"|(一|ひと|1 ?)(つ|例)を?(求め|出力|構築|構成|示|見つけ|挙げ)",
        ));
        if is_on_precision.is_match(sentence) {
            let tolerance =
                bound.captures(sentence).and_then(|found| match found.get(1).or(found.get(2)) {
                    Some(places) => format!("1e-{}", places.as_str()).parse().ok(),
                    None => found[3].parse().ok(),
                });
            let [is_absolute, is_relative] =
                [regex!("(?i)absolute|絶対"), regex!("(?i)relative|相対")]
                    .map(|word| word.is_match(sentence));
            // If it names neither, either is allowed.
            let tolerance = tolerance.map(|error: f64| Tolerance {
                absolute: (is_absolute || !is_relative).then_some(error),
                relative: (is_relative || !is_absolute).then_some(error),
            });
            self.tolerance = self.tolerance.or(tolerance.filter(|_| topic != Topic::SampleOutput));
            if self.tolerance.is_none() && topic == Topic::Output {
                self.several_answers.get_or_insert(sentence.to_owned());
            }
        } else if (allows_others.is_match(sentence) || asks_for_any_example(sentence, topic))
            && (self.tolerance.is_none() || topic != Topic::SampleOutput)
        {
            self.several_answers.get_or_insert(sentence.to_owned());
        }
    }
}

/// As in "Print a pair that satisfies the conditions", which does not say that only one does.
fn asks_for_any_example(sentence: &str, topic: Topic) -> bool {
    let asks = regex!(concat!(
        r"(?i)\b(find|print|output|show|give) (such )?(a|an|one) ([a-z-]+ ){0,2}",
        r"(pair|triple|tuple|sequence|string|way|permutation|matrix|grid|tree|graph|path|tour|route|set|solution|assignment|arrangement|ordering)\b",
        r"|\b(find|print|output) such an?\b|\bconstruct (a|an|one)\b|構築して|構成して|(条件を満たす|そのような).{0,20}(組|列|方法|経路).{0,12}を(出力|求め)",
    ));
    let singles_one_out = regex!(
        "(?i)lexicograph|smallest|largest|unique|representing|obtained|where|whose|as follows|resulting|辞書順|最小|最大|個数|の数"
    );
    matches!(topic, Topic::Legend | Topic::Output)
        && asks.is_match(sentence)
        && !singles_one_out.is_match(sentence)
}

/// A full stop ends a sentence if a capital, a bracket or Japanese follows it.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let ends = regex!(r"[^.]\.\)? +[A-Z(]|[^.]\. *[^ -~]|[^ -~]\.").find_iter(text);
    let ends = ends.map(|found| found.start() + found.as_str().rfind('.').unwrap_or(0) + 1);
    let mut start = 0;
    let parts =
        ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end]);
    parts.map(|part| part.trim_start_matches(')').trim()).filter(|part| !part.is_empty())
}
