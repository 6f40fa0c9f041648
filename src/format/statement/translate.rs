//! Writes the spec of a statement, and holds each of its lines against the samples.

use bytes::Bytes;

use super::document::{Document, Sample, Topic};
use super::facts::{Facts, sentences};
use super::input_section::InputSection;
use super::latex::{Spacing, plain};
use super::line_ends::{with_any_line_ends, with_other_spacing};
use super::pattern::regex;
use super::phrases::readings;
use crate::format::spec::{Column, Misfit, Spec};

/// More sentences are left open unread, and a longer line is cut.
const MOST_SENTENCES: usize = 100;
const LONGEST_LINE: usize = 2000;

pub(crate) struct Statement {
    document: Document,
    pub samples: Vec<Sample>,
    pub facts: Facts,
}

/// One sentence that may be a constraint.
struct Sentence {
    text: String,
    /// Each way to read it, as lines of a spec.
    readings: Vec<Vec<String>>,
    /// The reading that was taken. With none, it stays open.
    lines: Option<Vec<String>>,
    /// How a sample contradicts the reading that came nearest.
    objection: Option<String>,
}

/// A spec that is being written.
struct Draft<'a> {
    format: String,
    sentences: Vec<Sentence>,
    /// Each with its name.
    samples: &'a [(String, Bytes)],
}

impl Statement {
    pub fn new(text: &str) -> Statement {
        let mut document = Document::new(text);
        let samples = document.samples();
        for line in document.sections.iter_mut().flat_map(|section| &mut section.lines) {
            if let Some((end, _)) = line.text.char_indices().nth(LONGEST_LINE) {
                line.text.replace_range(end.., " (cut)");
            }
        }
        Statement { samples, facts: Facts::of(&document), document }
    }

    /// `samples` are all that are known, each with its name. An error says why there is no format.
    pub fn spec(&self, samples: &[(String, Bytes)]) -> Result<Spec, String> {
        let input = InputSection::of(&self.document);
        let format = self.format(&input, samples)?;
        let columns = Spec::parse(&format).map_err(|error| error.cause)?.columns();
        let read = |(place, text): (usize, String)| {
            let readings = if place < MOST_SENTENCES {
                self.readings(&input.respelt(&text), &columns)
            } else {
                Vec::new()
            };
            Sentence { text, readings, lines: None, objection: None }
        };
        let mut texts = self.constraints(&input);
        if texts.len() > 2 * MOST_SENTENCES {
            texts.splice(
                2 * MOST_SENTENCES..,
                ["The statement has more constraints than these".to_owned()],
            );
        }
        let mut draft =
            Draft { format, sentences: texts.into_iter().enumerate().map(read).collect(), samples };
        if self.document.is_a_browser_copy && samples.is_empty() {
            let text = "There is no sample to show where the lines of this format end".to_owned();
            draft.sentences.push(Sentence {
                text,
                readings: Vec::new(),
                lines: None,
                objection: None,
            });
        }
        draft.settle();
        draft.finish()
    }

    /// The format as it is written if the samples fit that, or else the one other spacing that they fit.
    fn format(&self, input: &InputSection, samples: &[(String, Bytes)]) -> Result<String, String> {
        let (main, others) =
            input.blocks.split_first().ok_or("it gives no format under a heading Input")?;
        let fits = |format: &String| -> Result<(), String> {
            let spec = Spec::parse(format).map_err(|error| {
                format!(
                    "`{}` in its format is not understood",
                    format.lines().nth(error.line - 1).unwrap_or_default()
                )
            })?;
            let misfit = |name, misfit| {
                format!("{name} does not fit its format: {}", spec.in_words(&misfit))
            };
            samples.iter().try_for_each(|(name, sample)| {
                spec.read(sample).map(drop).map_err(|error| misfit(name, error))
            })
        };
        let written = input
            .format(main, others)
            .ok_or("it does not give the format of each test or query as a block")?;
        let Err(cause) = fits(&written) else { return Ok(written) };

        let mut variants = vec![main.clone()];
        if self.document.is_a_browser_copy {
            variants.extend(with_any_line_ends(main));
        }
        let respaced = Vec::from_iter(variants.iter().flat_map(|main| with_other_spacing(main)));
        let mut formats = Vec::from_iter(
            variants.iter().chain(&respaced).filter_map(|main| input.format(main, others)),
        );
        formats.sort();
        formats.dedup();
        formats.retain(|format| !samples.is_empty() && fits(format).is_ok());
        let mut printed = Vec::from_iter(
            formats.iter().filter_map(|format| Some(Spec::parse(format).ok()?.to_string())),
        );
        printed.sort();
        printed.dedup();
        printed.pop().filter(|_| printed.is_empty()).ok_or(cause)
    }

    /// All that is under Constraints, the remarks under Input, and the guarantees elsewhere.
    fn constraints(&self, input: &InputSection) -> Vec<String> {
        let plain_lines =
            |topic| self.document.lines_on(topic).map(|line| plain(&line.text, Spacing::Dropped));
        let bullet = regex!(r"^([-*+•・] +|[•・]|[0-9]\. +)+");
        let mut constraints = Vec::from_iter(
            plain_lines(Topic::Constraints).map(|line| bullet.replace(&line, "").into_owned()),
        );
        constraints.extend(input.remarks.iter().cloned());

        let is_a_guarantee =
            regex!(r"(?i)\b(is|are|'s) guaranteed|input guarantees|(may|can) assume|保証");
        let follows_from_the_rest =
            regex!("(?i)constraints|can be (proved|shown)|whether|^if it is|制約|証明");
        for line in plain_lines(Topic::Legend).chain(plain_lines(Topic::Output)) {
            let guarantees = sentences(&line).filter(|text| {
                is_a_guarantee.is_match(text) && !follows_from_the_rest.is_match(text)
            });
            constraints.extend(guarantees.map(|text| bullet.replace(text, "").into_owned()));
        }
        constraints.retain(|text| !regex!("^[-=*_ ]*$").is_match(text));
        constraints
    }

    fn readings(&self, sentence: &str, columns: &[Column]) -> Vec<Vec<String>> {
        // Text that has lost its superscripts has 105 for 10^5.
        if regex!(r"[<=*-] ?10([3-9]|1[0-8])\b").is_match(sentence) && !self.has_powers() {
            return Vec::new();
        }
        let mut found = readings(sentence, self.document.language, columns);
        // The samples would show that `A != B` has lost its stroke, but not that a condition has.
        let may_have_lost_a_stroke =
            |line: &String| regex!(" = .* (if|or) | (if|or) .* = ").is_match(line);
        found.retain(|lines| {
            !(self.document.is_a_browser_copy && lines.iter().any(may_have_lost_a_stroke))
        });
        let tag = columns
            .iter()
            .find(|column| column.name.len() > 3)
            .map_or("query", |column| &column.name);
        let with_variables = |lines: &Vec<String>| {
            let lines = Vec::from_iter(
                lines.iter().map(|line| line.replace("query = ", &format!("{tag} = "))),
            );
            match lines.iter().any(|line| line.starts_with("graph ")) {
                true => {
                    Vec::from_iter(self.edges(columns).map(|edges| self.with_edges(&lines, &edges)))
                }
                false => vec![lines],
            }
        };
        found.iter().flat_map(with_variables).collect()
    }

    fn has_powers(&self) -> bool {
        self.document.lines_on(Topic::Constraints).any(|line| line.text.contains(['^', '$']))
    }

    /// The first two variables of the first list that has two. If a later list is called `u` and `v`,
    /// it is not clear which has the edges.
    fn edges(&self, columns: &[Column]) -> Option<String> {
        let lists = columns.chunk_by(|first, second| first.list == second.list);
        let mut pairs = lists
            .filter(|list| list.len() > 1 && list[0].rank == 1)
            .map(|list| format!("{} {}", list[0].name, list[1].name));
        let is_usual = |pair: &String| pair.eq_ignore_ascii_case("u v");
        pairs.next().filter(|first| is_usual(first) || !pairs.any(|pair| is_usual(&pair)))
    }

    fn with_edges(&self, lines: &[String], edges: &str) -> Vec<String> {
        let is_directed = regex!(r"(?i)\b(directed|one-way|unidirectional)|有向|一方通行");
        let is_undirected = regex!(r"(?i)\bundirected|無向");
        let says = |pattern: &regex_lite::Regex| {
            self.document.lines_on(Topic::Legend).any(|line| pattern.is_match(&line.text))
        };
        let direction = if says(is_directed) && !says(is_undirected) { "directed, " } else { "" };
        let named = |line: &String| match line.strip_prefix("graph ") {
            Some("tree") => format!("graph {edges}: tree"),
            Some(properties) => format!("graph {edges}: {direction}{properties}"),
            None => line.clone(),
        };
        lines.iter().map(named).collect()
    }
}

impl Draft<'_> {
    /// Gives each sentence its first reading that is valid beside the others, and that the samples fit.
    /// Types come first, since `|S|` means nothing before them. A graph needs its bounds, and waits for them.
    fn settle(&mut self) {
        for only_types in [true, false, false] {
            for place in 0..self.sentences.len() {
                let Sentence { lines: None, readings, .. } = &self.sentences[place] else {
                    continue;
                };
                let has_a_type = |lines: &Vec<String>| {
                    lines.iter().any(|line| regex!("\"|: string|: decimal").is_match(line))
                };
                if only_types && !readings.iter().any(has_a_type) {
                    continue;
                }
                let readings = readings.clone();
                self.sentences[place].objection = None;
                for reading in readings {
                    self.sentences[place].lines = Some(reading);
                    let Err(objection) = self.test() else { break };
                    let sentence = &mut self.sentences[place];
                    (sentence.lines, sentence.objection) =
                        (None, sentence.objection.take().or(objection));
                }
            }
        }
    }

    /// An error has the sample's objection, if the spec is valid.
    fn test(&self) -> Result<(), Option<String>> {
        let spec = Spec::parse(&self.text()).map_err(|_| None)?;
        let objection = |(name, sample): &(String, Bytes)| match spec
            .validate_what_is_stated(sample)
        {
            Ok(()) | Err(Misfit::TooLarge { .. }) => None,
            Err(misfit) => {
                Some(format!("{name} does not fit this as it was read: {}", spec.in_words(&misfit)))
            }
        };
        self.samples.iter().find_map(objection).map_or(Ok(()), |objection| Err(Some(objection)))
    }

    fn lines_of(sentence: &Sentence) -> Vec<String> {
        match (&sentence.lines, &sentence.objection) {
            (Some(lines), _) => lines.clone(),
            (None, Some(objection)) => vec![format!("? {} ({objection})", sentence.text)],
            (None, None) => vec![format!("? {}", sentence.text)],
        }
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        for line in self.sentences.iter().flat_map(Draft::lines_of) {
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        // `S: string` says nothing beside `S: string of "a-z"`.
        let is_needed = |line: &&String| {
            !line.ends_with(": string")
                || !lines.iter().any(|other| other.starts_with(&format!("{line} of")))
        };
        format!(
            "{}\n{}",
            self.format,
            String::from_iter(lines.iter().filter(is_needed).map(|line| format!("{line}\n")))
        )
    }

    /// Opens the sentences that no input can be found for, and adds a line for what was never stated.
    fn finish(mut self) -> Result<Spec, String> {
        let inputs = Vec::from_iter(self.samples.iter().map(|(_, input)| input.clone()));
        loop {
            let mut text = self.text();
            let spec = Spec::parse(&text).map_err(|error| error.cause)?;
            text.extend(spec.lines_for_gaps(&inputs).iter().map(|line| format!("{line}\n")));
            let spec = Spec::parse(&text).map_err(|error| error.cause)?;
            let Err(error) = spec.require_an_input() else { return Ok(spec) };
            let line = text.lines().nth(error.line - 1).unwrap_or_default();
            let has_the_line =
                |sentence: &&mut Sentence| sentence.lines.iter().flatten().any(|own| own == line);
            let opened = self
                .sentences
                .iter()
                .filter(|sentence| sentence.objection.as_ref() == Some(&error.cause))
                .count();
            let sentence = self
                .sentences
                .iter_mut()
                .find(has_the_line)
                .filter(|_| opened < 2)
                .ok_or(error.cause.clone())?;
            (sentence.lines, sentence.objection) = (None, Some(error.cause));
        }
    }
}
