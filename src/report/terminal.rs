//! Plain text, with colour on request. Letters and brackets carry everything that colour does.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::summary::{Shown, Unchecked};
use super::{Clue, FindingSummary, Question, Status, Summary};
use crate::Label;
use crate::picture::{Cell, Strip};
use crate::text::inert;

#[derive(Clone, Copy)]
pub(crate) struct Terminal {
    pub colour: bool,
}

impl Terminal {
    fn styled(self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub fn status(self, is_good: bool, text: &str) -> String {
        self.styled(
            if is_good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold(),
            text,
        )
    }

    pub fn strip(self, strip: &Strip) -> String {
        strip.to_text(|Cell { symbol, marked }, text| {
            let style = match symbol {
                'R' => AnsiColor::Red.on_default(),
                'G' => AnsiColor::Green.on_default(),
                'B' => AnsiColor::BrightBlue.on_default(),
                'P' => AnsiColor::Magenta.on_default(),
                'Y' => AnsiColor::Yellow.on_default(),
                '.' => Style::new().dimmed(),
                _ => Style::new(),
            };
            self.styled(if marked { style.bold().invert() } else { style }, text)
        })
    }

    pub fn summary(self, summary: &Summary) -> String {
        let status = self
            .status(summary.verdict == Status::AGREE && !summary.interrupted, &summary.status());
        let mut text =
            format!("{}: {status}: {}\n", inert(&summary.problem), inert(&summary.headline()));
        let is_a_failed_replay = summary.seed.is_none() && summary.found().is_some();
        if let Some(sources) = summary.sources_in_words().filter(|_| !is_a_failed_replay) {
            text += &format!("  tried: {sources}\n");
        } else if summary.found().is_none() && !summary.labels.is_empty() {
            text += &format!("  tried: {}\n", tried(&summary.labels));
        }
        if let Some(reached) = &summary.reached {
            text += &format!("  reached: {}\n", inert(&reached.in_words()));
        }
        if let Some(usage) = &summary.usage {
            text += &format!("  {}\n", usage.in_words());
        }
        for warning in &summary.warnings {
            let label = self.styled(AnsiColor::Yellow.on_default().bold(), "warning:");
            text += &format!("  {label} {}\n", inert(warning));
        }
        text + &summary.found().map_or(String::new(), |found| self.found(found))
    }

    pub fn clue(self, Clue { heading, text }: &Clue) -> String {
        format!("\n{}\n{}\n", self.styled(Style::new().bold(), &format!("{heading}:")), inert(text))
    }

    fn found(self, found: &FindingSummary) -> String {
        let clues = found.clues.iter().map(|clue| self.clue(clue));
        self.cases(found) + &String::from_iter(clues)
    }

    fn cases(self, found: &FindingSummary) -> String {
        let main = self.failure(found);
        let Some(Unchecked { heading, shown, detail, reproduce, comes_first }) = found.unchecked()
        else {
            return main;
        };
        let unchecked = format!("{}\nreproduce: {reproduce}\n", case(&heading, shown, &detail));
        if comes_first { unchecked + &main } else { main + &unchecked }
    }

    fn failure(self, found: &FindingSummary) -> String {
        let shown = match (&found.shape, found.shown()) {
            // The files have the rest, and the verdict stays on the screen.
            (Some(shape), Shown { expected, actual, has_answers, .. }) => Shown {
                has_answers,
                input: shape.clone(),
                expected: glimpse(&expected),
                actual: glimpse(&actual),
            },
            (None, shown) => shown,
        };
        let mut text = case(&found.origin, shown, &found.detail) + "\n";
        text.extend(found.strips.iter().map(|strip| self.strip(strip)));
        for mistake in &found.behaves_like {
            text += &format!("{} {mistake}\n", self.styled(Style::new().bold(), "behaves like:"));
        }
        text.extend(found.wholes.iter().map(|(part, path)| format!("whole {part}: {path}\n")));
        if let Some(path) = &found.path {
            text += &format!("file:      {}\n", crate::text::path(path.as_ref()));
        }
        text += &format!("reproduce: {}\n", inert(&found.reproduce));
        if let Some(Question { reason, accept }) = &found.question {
            let label = self.styled(AnsiColor::Yellow.on_default().bold(), "In doubt:");
            text += &format!("\n{label} {}.\n", inert(reason));
            text += &format!(
                "If the input is legal and the fault is the program's ({}), this saves it:\n",
                found.verdict
            );
            text += &format!("accept:    {}\n", inert(accept));
        }
        text
    }
}

fn case(
    heading: &str,
    Shown { input, expected, actual, has_answers }: Shown,
    detail: &str,
) -> String {
    let [expected, actual] = [expected, actual].map(|answer| answer.replace('\n', "\n          "));
    let input = input.strip_suffix('\n').unwrap_or(&input);
    let answers = if has_answers {
        format!("expected: {expected}\nactual:   {actual}\n")
    } else {
        String::new()
    };
    let facts = format!("\n{heading}:\n\n{input}\n\n{answers}{detail}");
    inert(facts.trim_end()) + "\n"
}

/// As much of an answer as fits on one line.
fn glimpse(answer: &str) -> String {
    let start = String::from_iter(answer.lines().next().unwrap_or_default().chars().take(60));
    if start == answer.trim_end() { start } else { start + " …" }
}

/// Levels as ranges, then flags: "chain 0-7 9, floating".
fn tried(labels: &BTreeMap<Label, u64>) -> String {
    let mut labels: Vec<Label> = labels.keys().copied().collect();
    labels.sort_by_key(|label| label.level.is_none());
    let describe = |same_name: &[Label]| {
        let levels: Vec<u32> = same_name.iter().filter_map(|label| label.level).collect();
        let ranges = levels.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
            [low, .., high] => format!(" {low}-{high}"),
            _ => format!(" {}", run[0]),
        });
        same_name[0].name.to_owned() + &ranges.collect::<String>()
    };
    labels.chunk_by(|a, b| a.name == b.name).map(describe).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
#[test]
fn levels_that_were_not_tried_show_as_gaps() {
    let labels = [0, 1, 2, 5]
        .map(|level| Label::level("chain", level))
        .into_iter()
        .chain([Label::flag("big")]);
    assert_eq!(tried(&labels.map(|label| (label, 1)).collect()), "chain 0-2 5, big");
}
