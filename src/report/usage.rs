use serde::Serialize;

use crate::text;

/// What a program used, beside what the judge allows its language.
#[derive(Serialize)]
pub(crate) struct UsageSummary {
    pub slowest_seconds: f64,
    pub peak_memory_bytes: u64,
    /// If false, the peak is only known to be lower than stated.
    pub peak_memory_is_exact: bool,
    /// At which a run is stopped here.
    pub limit_seconds: f64,
    pub judge_seconds: Option<f64>,
    pub judge_memory_bytes: Option<u64>,
    /// The language, if the judge's limits are that language's own.
    #[serde(skip)]
    pub language: Option<&'static str>,
    /// Whether the slowest case was cut off at that time.
    #[serde(skip)]
    pub was_cut_off: bool,
    /// Whether the figures are mostly a sanitizer's.
    #[serde(skip)]
    pub is_sanitized: bool,
}

impl UsageSummary {
    /// What keeps a pass from being one on the judge.
    pub fn excesses(&self) -> Vec<String> {
        let over =
            |used: String, limit: String| format!("it {used}, over the judge's limit of {limit}");
        let time = self.time_limit().filter(|_| Some(self.slowest_seconds) > self.judge_seconds);
        let time = time.map(|limit| over(format!("took {:.3} s", self.slowest_seconds), limit));
        let is_over =
            self.peak_memory_is_exact && Some(self.peak_memory_bytes) > self.judge_memory_bytes;
        let memory = self
            .memory_limit()
            .filter(|_| is_over)
            .map(|limit| over(format!("used {}", self.peak()), limit));
        [time, memory].into_iter().flatten().filter(|_| !self.is_sanitized).collect()
    }

    pub(super) fn in_words(&self) -> String {
        let over = if self.was_cut_off { "over " } else { "" };
        let slowest = format!("slowest case {over}{:.3} s", self.slowest_seconds);
        if self.is_sanitized {
            return format!(
                "{slowest} with the sanitizers, whose time and memory are not the judge's"
            );
        }
        let [time, memory] = [self.time_limit(), self.memory_limit()].map(|limit| {
            limit.map_or(String::new(), |limit| format!(" (the judge allows {limit})"))
        });
        let is_another_limit = self.judge_seconds != Some(self.limit_seconds) && !self.was_cut_off;
        let own =
            if is_another_limit { format!(" of {} s", self.limit_seconds) } else { String::new() };
        format!("{slowest}{own}{time}; peak memory {}{memory}", self.peak())
    }

    fn peak(&self) -> String {
        let under = if self.peak_memory_is_exact { "" } else { "under " };
        format!("{under}{:.1} MB", self.peak_memory_bytes as f64 / f64::from(1 << 20))
    }

    fn time_limit(&self) -> Option<String> {
        Some(format!("{} s{}", self.judge_seconds?, self.for_language()))
    }

    fn memory_limit(&self) -> Option<String> {
        Some(text::megabytes(self.judge_memory_bytes?) + &self.for_language())
    }

    fn for_language(&self) -> String {
        self.language.map_or(String::new(), |language| format!(" for {language}"))
    }
}
