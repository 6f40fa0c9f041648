//! The HTML page and the JUnit file. A program's output goes into both, so the engine escapes it all.

use std::collections::BTreeMap;

use minijinja::{AutoEscape, Environment, Value, context};

use super::terminal::Terminal;
use super::{FindingSummary, Summary};
use crate::text::inert;
use crate::{Error, Label};

pub(crate) fn html(summaries: &[Summary], error: Option<&Error>) -> String {
    render(include_str!("page.html"), summaries, error)
}

pub(crate) fn junit(summaries: &[Summary], error: Option<&Error>) -> String {
    render(include_str!("junit.xml"), summaries, error)
}

/// `error` is what ended the run after these summaries, if anything did.
fn render(template: &str, summaries: &[Summary], error: Option<&Error>) -> String {
    let mut engine = Environment::new();
    engine.set_auto_escape_callback(|_| AutoEscape::Html);
    engine.set_trim_blocks(true);
    engine.set_lstrip_blocks(true);
    engine.set_keep_trailing_newline(true);
    let runs: Vec<Value> = summaries.iter().map(run).collect();
    let seconds = format!("{:.3}", summaries.iter().map(|run| run.seconds).sum::<f64>());
    let error = error.map(|error| inert(&error.to_string()));
    let values = context! { runs, error, seconds, version => env!("CARGO_PKG_VERSION") };
    engine.render_str(template, values).expect("the built-in templates are valid")
}

fn run(summary: &Summary) -> Value {
    context! {
        problem => inert(&summary.problem),
        // A test keeps its name, whichever subject fails it.
        subject => inert(&summary.subjects[0]),
        status => summary.status(),
        headline => inert(&summary.headline()),
        seconds => format!("{:.3}", summary.seconds),
        usage => summary.usage.as_ref().map(|usage| usage.in_words()),
        reached => summary.reached.as_ref().map(|reached| inert(&reached.in_words())),
        warnings => Vec::from_iter(summary.warnings.iter().map(|warning| inert(warning))),
        found => summary.found().map(found),
        text => Terminal { colour: false }.summary(summary),
        sources => summary.sources_in_words(),
        charts => charts(&summary.labels),
        flags => flags(summary),
    }
}

fn found(found: &FindingSummary) -> Value {
    context! {
        origin => inert(&found.origin),
        shown => found.shown(),
        shape => found.shape.as_deref().map(inert),
        unchecked => found.unchecked(),
        reason => found.question.as_ref().map(|question| inert(&question.reason)),
        accept => found.question.as_ref().map(|question| inert(&question.accept)),
        wholes => found.wholes,
        marked => found.marked,
        clues => Vec::from_iter(found.clues.iter().map(|clue| (clue.heading, inert(&clue.text)))),
        detail => inert(&found.detail),
        behaves_like => found.behaves_like,
        reproduce => inert(&found.reproduce),
        strips => found.strips,
    }
}

/// A bar chart for each label with levels. Levels that were not tried show as gaps.
fn charts(labels: &BTreeMap<Label, u64>) -> Vec<Value> {
    let mut by_name: BTreeMap<&str, Vec<u64>> = BTreeMap::new();
    for (name, level, count) in
        labels.iter().filter_map(|(l, &count)| Some((l.name, l.level? as usize, count)))
    {
        let counts = by_name.entry(name).or_default();
        counts.resize(level, 0);
        counts.push(count);
    }
    let mut charts: Vec<_> = by_name.into_iter().collect();
    charts.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.len()));
    charts
        .iter()
        .map(|(name, counts)| context! { name, counts, most => counts.iter().max() })
        .collect()
}

fn flags(summary: &Summary) -> Vec<Value> {
    let flags = summary.labels.iter().filter(|(label, _)| label.level.is_none());
    flags
        .map(|(label, count)| context! { name => label.name, count, of => summary.cases })
        .collect()
}
