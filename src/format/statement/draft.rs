//! A spec that is being written: which reading of each sentence is taken, if any.

use bytes::Bytes;

use super::pattern::regex;
use crate::format::spec::{Misfit, Spec};

/// One sentence that may be a constraint.
#[derive(Default)]
pub(super) struct Sentence {
    pub text: String,
    /// Each way to read it, as lines of a spec.
    pub readings: Vec<Vec<String>>,
    /// A line that it could mean as well, if that is valid. It then stays open.
    pub rival: Option<String>,
    /// The reading that was taken. With none, it stays open.
    pub lines: Option<Vec<String>>,
    /// Why the reading that came nearest was not taken.
    pub objection: Option<String>,
}

pub(super) struct Draft<'a> {
    pub format: String,
    pub sentences: Vec<Sentence>,
    /// Each with its name.
    pub samples: &'a [(String, Bytes)],
}

impl Draft<'_> {
    /// Gives each sentence its first reading that is valid beside the others, and that the samples fit.
    /// Types come first, since `|S|` means nothing before them. A graph needs its bounds, and waits for them.
    pub fn settle(&mut self) {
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
                let is_valid = |rival: &String| Spec::parse(&(self.text() + rival)).is_ok();
                if self.sentences[place].rival.as_ref().is_some_and(is_valid) {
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
    pub fn finish(mut self) -> Result<Spec, String> {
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
