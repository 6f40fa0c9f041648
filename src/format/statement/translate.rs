//! A statement, and the spec that it comes to.

use bytes::Bytes;

use super::document::{Document, Sample, Topic};
use super::draft::{Draft, Sentence};
use super::facts::Facts;
use super::graphs::{self, Edges};
use super::input_section::InputSection;
use super::line_ends::{with_any_line_ends, with_other_spacing};
use super::pattern::regex;
use super::{phrases, promises};
use crate::format::spec::{Column, Spec};

/// More sentences are left unread, and a longer line is cut.
const MOST_SENTENCES: usize = 100;
const LONGEST_LINE: usize = 2000;

pub(crate) struct Statement {
    document: Document,
    pub samples: Vec<Sample>,
    pub facts: Facts,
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
        let (document, input) = (&self.document, InputSection::of(&self.document));
        let format = self.format(&input, samples)?;
        let columns = Spec::parse(&format).map_err(|error| error.cause)?.columns();
        let edges = Edges::among(&columns, document);
        let read = |text: String| self.sentence(input.respelt(&text), &columns, edges.as_ref());
        let open = |text: &str| Sentence { text: text.to_owned(), ..Sentence::default() };

        let promises = promises::of(document, &input.remarks);
        let has_too_many = promises.len() > MOST_SENTENCES;
        let mut sentences = Vec::from_iter(promises.into_iter().take(MOST_SENTENCES).map(read));
        sentences
            .extend(has_too_many.then(|| open("The statement has more constraints than these")));
        let notes = promises::notes(document).take(MOST_SENTENCES).map(read);
        sentences.extend(notes.filter(|note| !note.readings.is_empty()));
        sentences.extend(
            graphs::in_the_story(document).into_iter().filter(|_| edges.is_some()).map(read),
        );
        if document.is_a_browser_copy && samples.is_empty() {
            sentences.push(open("There is no sample to show where the lines of this format end"));
        }
        let mut draft = Draft { format, sentences, samples };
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
                    format.lines().nth(error.line - 1).unwrap_or_default().replace('⋮', "...")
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

    fn sentence(&self, text: String, columns: &[Column], edges: Option<&Edges>) -> Sentence {
        let mut readings =
            if self.may_be_garbled(&text) { Vec::new() } else { phrases::readings(&text, columns) };
        // The samples would show that `A != B` has lost its stroke, but not that a condition has.
        let may_have_lost_a_stroke =
            |line: &String| regex!(" = .* (if|or) | (if|or) .* = ").is_match(line);
        readings.retain(|lines| {
            !(self.document.is_a_browser_copy && lines.iter().any(may_have_lost_a_stroke))
        });

        // The phrases call any block that has kinds `query`.
        let tag = columns
            .iter()
            .find(|column| column.name.len() > 3)
            .map_or("query", |column| &column.name);
        let is_on_a_graph = readings.iter().flatten().any(|line| line.starts_with("graph "));
        for line in readings.iter_mut().flatten() {
            *line = edges
                .map_or(line.clone(), |edges| edges.named_in(line))
                .replace("query = ", &format!("{tag} = "));
        }
        let rival = edges.filter(|_| is_on_a_graph).and_then(Edges::rival);
        Sentence { text, readings, rival, ..Sentence::default() }
    }

    /// Text that has lost its superscripts has 105 for 10^5, and 260 for 2^60. A second dash may be a
    /// minus sign, or the bullet of an inner list.
    fn may_be_garbled(&self, sentence: &str) -> bool {
        let has_powers = || {
            self.document
                .lines_on(Topic::Constraints)
                .any(|line| regex!(r"[$^]|\*\*|[0-9]e[0-9]").is_match(&line.text))
        };
        let flattened_power = regex!(r"[<=*-] ?(10([3-9]|1[0-8])|2(3[0-2]|6[0-4]))\b");
        sentence.starts_with("- ") || flattened_power.is_match(sentence) && !has_powers()
    }
}
