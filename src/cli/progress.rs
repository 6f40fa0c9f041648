//! Progress on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::console;
use super::signals::Interrupt;
use crate::engine::{Monitor, Stage, Verdict};
use crate::text;

/// With a longer name, a bar would not fit in 80 columns.
const LONGEST_STAGE: usize = 22;

/// Shows a run of the engine, and passes Ctrl-C on to it.
pub(super) struct Progress<'a> {
    problem: &'a str,
    bar: ProgressBar,
    interrupt: &'a Interrupt,
    /// Whether to say that a failure was found, before it is shrunk.
    pub announces: bool,
}

impl<'a> Progress<'a> {
    pub fn new(problem: &'a str, interrupt: &'a Interrupt) -> Self {
        Progress { problem, bar: bar(problem, None), interrupt, announces: false }
    }
}

impl Monitor for Progress<'_> {
    fn interrupted(&self) -> bool {
        self.interrupt.is_set()
    }

    fn begin(&self, stage: Stage, total: Option<u64>) {
        let stage = match stage {
            Stage::Searching => self.problem,
            Stage::Shrinking => "shrinking",
            Stage::Diagnosing => "diagnosing",
        };
        begin_stage(&self.bar, stage, total);
    }

    fn questioned(&self, subject: &str) {
        self.note(format!(
            "{subject} failed on a case that is in doubt; looking for one that is not"
        ));
    }

    fn found(&self, subject: &str, verdict: Verdict) {
        if self.announces {
            self.bar.suspend(|| {
                console::remark(&format!(
                    "{subject} failed ({verdict}); shrinking. Ctrl-C keeps the smallest so far"
                ))
            });
        }
    }

    fn tick(&self) {
        self.bar.inc(1);
    }

    fn note(&self, note: String) {
        self.bar.suspend(|| console::notes([note]));
    }
}

/// A bar with a rate, shown only on a terminal and cleared when dropped.
pub(super) fn bar(stage: &str, total: Option<u64>) -> ProgressBar {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    begin_stage(&bar, stage, total);
    ticking(bar)
}

/// The same, for work that cannot be counted.
pub(super) fn waiting(stage: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    ticking(bar.with_style(style).with_message(text::inert(stage)))
}

fn ticking(bar: ProgressBar) -> ProgressBar {
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

fn begin_stage(bar: &ProgressBar, stage: &str, total: Option<u64>) {
    let template = match total {
        Some(_) => "{msg} [{bar:24}] {human_pos}/{human_len}, {rate}, {elapsed}",
        None => "{msg} {human_pos}, {rate}, {elapsed}",
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.0}/s", state.per_sec());
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.set_style(style.with_key("rate", rate).progress_chars("=> "));
    bar.set_length(total.unwrap_or(0));
    bar.set_message(String::from_iter(text::inert(stage).chars().take(LONGEST_STAGE)));
    bar.reset();
}
