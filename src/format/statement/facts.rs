//! What a statement says about judging.

use std::time::Duration;

use super::document::{Document, Topic};
use super::latex::{Spacing, plain};
use super::pattern::regex;

#[derive(Default)]
pub(crate) struct Facts {
    pub time_limit: Option<Duration>,
    pub megabytes: Option<u64>,
    pub tolerance: Option<f64>,
    /// The sentence which says that an answer may be right without being the reference's.
    pub several_answers: Option<String>,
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
            r"(?i)(absolute|relative) (or \w+ )?error|error (is|of) at most|difference from the judge|誤差"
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
            self.tolerance = self.tolerance.or(tolerance.filter(|_| topic != Topic::SampleOutput));
            if self.tolerance.is_none() && topic == Topic::Output {
                self.several_answers.get_or_insert(sentence.to_owned());
            }
        } else if allows_others.is_match(sentence)
            && (self.tolerance.is_none() || topic != Topic::SampleOutput)
        {
            self.several_answers.get_or_insert(sentence.to_owned());
        }
    }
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
