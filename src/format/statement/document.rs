//! Splits a statement into its sections, and takes out its samples.

use super::pattern::regex;
use super::{browser, html};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    /// The story, and whatever else has no heading that is known.
    Legend,
    Notes,
    Constraints,
    Input,
    Output,
    /// Limits for partial scores, which do not hold for all inputs.
    Scoring,
    SampleInput,
    SampleOutput,
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    English,
    Japanese,
}

/// The headings, in small letters and without their numbers. Each list has `|` between them.
const HEADINGS: [(Topic, &str, &str); 8] = [
    (Topic::Legend, "problem statement|statement|problem", "問題文|問題"),
    (Topic::Notes, "notes|note", "注記|注意"),
    (
        Topic::Constraints,
        "constraints|constraint|constrains|limits|additional constraints|additional constraints on the input|other constraints",
        "制約|制約条件|追加の制約|追加制約",
    ),
    (Topic::Input, "input|inputs|input format", "入力|入力形式"),
    (Topic::Output, "output|outputs|output format|print", "出力|出力形式"),
    (Topic::Scoring, "partial score|partial scores|subscores|subtasks|scoring", "部分点|小課題"),
    (Topic::SampleInput, "sample input|example input", "入力例"),
    (Topic::SampleOutput, "sample output|example output", "出力例"),
];

pub(super) struct Section {
    pub topic: Topic,
    pub lines: Vec<TextLine>,
}

#[derive(Clone)]
pub(super) struct TextLine {
    pub text: String,
    /// Which fenced or quoted block of the statement it is in, if any.
    pub block: Option<usize>,
}

pub(crate) struct Sample {
    pub input: String,
    /// There is none if it cannot be told from the explanation after it.
    pub answer: Option<String>,
}

pub(super) struct Document {
    pub sections: Vec<Section>,
    pub is_a_browser_copy: bool,
}

impl Document {
    /// Of a statement in two languages, only the English is kept.
    pub fn new(text: &str) -> Document {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let is_a_page = regex!(r"(?i)<(h[1-4]|html|section)[ >]").is_match(&text)
            && !regex!("(?m)^#+ ").is_match(&text)
            || regex!(r"(?i)^\s*<(!doctype|html)").is_match(&text);
        let text = if is_a_page { html::as_markdown(&text) } else { text };
        let mut sections = sections(&text);
        let is_in = |wanted| {
            sections
                .iter()
                .any(|(language, own)| *language == Some(wanted) && own.topic == Topic::Input)
        };
        let language = if is_in(Language::Japanese) && !is_in(Language::English) {
            Language::Japanese
        } else {
            Language::English
        };
        sections.retain(|(own, _)| own.is_none_or(|own| own == language));

        let is_a_browser_copy = !is_a_page && browser::is_a_copy(&text);
        let mut sections = Vec::from_iter(sections.into_iter().map(|(_, section)| section));
        sections.iter_mut().filter(|_| is_a_browser_copy).for_each(Section::mend_formulas);
        Document { sections, is_a_browser_copy }
    }

    pub fn lines_on(&self, topic: Topic) -> impl Iterator<Item = &TextLine> {
        self.sections
            .iter()
            .filter(move |section| section.topic == topic)
            .flat_map(|section| &section.lines)
    }

    pub fn samples(&self) -> Vec<Sample> {
        let mut samples = Vec::new();
        for (place, section) in self.sections.iter().enumerate() {
            let Some(input) = section.data().filter(|_| section.topic == Topic::SampleInput) else {
                continue;
            };
            let output =
                self.sections.get(place + 1).filter(|next| next.topic == Topic::SampleOutput);
            samples.push(Sample { input, answer: output.and_then(Section::data) });
        }
        samples
    }
}

impl Section {
    /// A sample's first block. In plain text it ends at a blank line, and an answer must look like one.
    fn data(&self) -> Option<String> {
        let is_filler =
            |line: &&TextLine| line.block.is_none() && ["", "Copy"].contains(&line.text.trim());
        let lines = Vec::from_iter(self.lines.iter().skip_while(is_filler));
        let block = lines.first()?.block;
        let own = lines.iter().take_while(|line| {
            line.block == block && (block.is_some() || !line.text.trim().is_empty())
        });
        let lines = Vec::from_iter(
            own.map(|line| if block.is_some() { line.text.trim_end() } else { line.text.trim() }),
        );
        let is_an_answer = |line: &&str| {
            regex!(r"^([-0-9. ]*[0-9]|[!-~]*[^.:,])$").is_match(line) && line.is_ascii()
        };
        let is_certain =
            block.is_some() || self.topic == Topic::SampleInput || lines.iter().all(is_an_answer);
        is_certain.then(|| lines.join("\n").trim_matches('\n').to_owned() + "\n")
    }

    fn mend_formulas(&mut self) {
        if matches!(self.topic, Topic::SampleInput | Topic::SampleOutput) {
            return;
        }
        let mut text = String::from_iter(self.lines.iter().map(|line| format!("{}\n", line.text)));
        text = browser::with_subscripts(&text);
        if self.topic != Topic::Input {
            text = browser::with_powers(&text);
        }
        let text = browser::with_whole_lines(&text);
        self.lines =
            text.lines().map(|text| TextLine { text: text.to_owned(), block: None }).collect();
    }
}

/// Each comes with the language of the last heading that showed one.
fn sections(text: &str) -> Vec<(Option<Language>, Section)> {
    let mut sections = vec![(None, Section { topic: Topic::Legend, lines: Vec::new() })];
    let (mut blocks, mut is_fenced, mut was_quoted) = (0, false, false);
    for line in text.lines() {
        let language = sections.last().and_then(|(language, _)| *language);
        let mut start =
            |language, topic| sections.push((language, Section { topic, lines: Vec::new() }));
        if let Some(label) = line.trim().strip_prefix("```") {
            (blocks, is_fenced) = (blocks + 1, !is_fenced);
            match label
                .strip_suffix(|last: char| last.is_ascii_digit())
                .map(|word| word.trim_end_matches(char::is_numeric))
            {
                Some("input") => start(language, Topic::SampleInput),
                Some("output") => start(language, Topic::SampleOutput),
                _ => {}
            }
            continue;
        }
        let quoted = line.strip_prefix('>').filter(|_| !is_fenced);
        if !is_fenced && let Some((own_language, topic)) = heading(line) {
            let has_had = |topic| {
                sections
                    .iter()
                    .any(|(other, section)| *other == own_language && section.topic == topic)
            };
            // Under a heading such as "Examples", the samples are only called Input and Output.
            let topic = match topic {
                Topic::Input if has_had(Topic::Output) => Topic::SampleInput,
                Topic::Output if has_had(Topic::Output) => Topic::SampleOutput,
                other => other,
            };
            sections.push((own_language.or(language), Section { topic, lines: Vec::new() }));
            continue;
        }
        let (_, section) = sections.last_mut().expect("there is a first section");
        let is_a_sample = matches!(section.topic, Topic::SampleInput | Topic::SampleOutput);
        // Under the constraints or the format, an unknown heading may lead more of the same.
        let is_known_to_end = !matches!(section.topic, Topic::Constraints | Topic::Input);
        if !is_fenced && is_known_to_end && regex!("^#{1,6} +[A-Za-z]{3}").is_match(line) {
            sections.push((language, Section { topic: Topic::Legend, lines: Vec::new() }));
            continue;
        }
        let quoted = quoted.filter(|_| !is_a_sample);
        blocks += usize::from(quoted.is_some() && !was_quoted);
        was_quoted = quoted.is_some();
        let block = (is_fenced || was_quoted).then_some(blocks);
        section.lines.push(TextLine { text: quoted.unwrap_or(line).to_owned(), block });
    }
    sections
}

fn heading(line: &str) -> Option<(Option<Language>, Topic)> {
    let is_decoration = |symbol: char| {
        symbol.is_whitespace() || symbol.is_numeric() || "#*_:：=-[]【】".contains(symbol)
    };
    let title = line.trim_end().trim_end_matches("Copy").trim_matches(is_decoration).to_lowercase();
    HEADINGS.iter().find_map(|&(topic, english, japanese)| {
        let titles = [(Language::English, english), (Language::Japanese, japanese)];
        let (language, _) =
            titles.into_iter().find(|(_, titles)| titles.split('|').any(|known| known == title))?;
        Some((Some(language), topic))
    })
}
