//! Writes the format that is inferred from some samples as a spec, with its bounds left open.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;

use super::grammar::{Amount, Part, PartId, Times};
use super::infer::infer;
use super::readings;
use super::spec::{Reading, Spec};
use super::tokenized::Tokenized;
use super::walk::{Visitor, walk};

const NAMES_OF_COUNTS: &str = "NMKQLHWT";
const NAMES_OF_VALUES: &str = "ABCDEFGPRSUVXYZ";

/// Nothing if no format that a spec can state fits them all.
pub(crate) fn draft(samples: &[Bytes]) -> Option<Spec> {
    formats_of(samples).find_map(|format| {
        Spec::parse(&format!("{format}\n{}", format.lines_for_gaps(samples).join("\n"))).ok()
    })
}

/// The formats that fit all the samples, the likeliest first. They say nothing of any value.
pub(crate) fn formats_of(samples: &[Bytes]) -> impl Iterator<Item = Spec> {
    let inputs: Vec<Arc<Tokenized>> = samples.iter().map(Tokenized::new).collect();
    let grammars = infer(&Vec::from_iter(inputs.iter().map(Arc::as_ref)));
    grammars.into_iter().filter_map(move |grammar| format_of(&grammar, &inputs))
}

/// The same, with the other readings that a few samples leave open. A validator can tell them apart.
pub(crate) fn readings_of(samples: &[Bytes]) -> impl Iterator<Item = Reading> {
    let inputs: Vec<Arc<Tokenized>> = samples.iter().map(Tokenized::new).collect();
    let mut grammars = Vec::new();
    for inferred in infer(&Vec::from_iter(inputs.iter().map(Arc::as_ref))) {
        for grammar in readings::of(&inferred) {
            grammars.extend((!grammars.contains(&grammar)).then_some(grammar));
        }
    }
    grammars.into_iter().filter_map(move |grammar| {
        let format = format_of(&grammar, &inputs)?;
        let with_kinds = readings::with_tags(&grammar).and_then(|it| format_of(&it, &inputs));
        Some(Reading { format, with_kinds })
    })
}

fn format_of(grammar: &[Part], inputs: &[Arc<Tokenized>]) -> Option<Spec> {
    let mut writer = Writer::default();
    for input in inputs {
        walk(input, grammar, &mut Constants { input, found: &mut writer.constants })?;
    }
    let main = writer.block(grammar, 0)?;
    let spec =
        Spec::parse(&format!("{main}{}\n{}", writer.definitions, writer.constraints)).ok()?;
    inputs.iter().all(|input| spec.read(&input.text).is_ok()).then_some(spec)
}

/// For a tagged line, each tag with how many words follow it. For a sentinel, its words.
type ConstantsByPart = BTreeMap<PartId, BTreeMap<String, usize>>;

struct Constants<'a> {
    input: &'a Tokenized,
    found: &'a mut ConstantsByPart,
}

impl Visitor for Constants<'_> {
    const NEEDS_ITEMS: bool = false;

    fn line(&mut self, id: PartId, part: &Part, line: usize) {
        let literal = |token| match self.input.number(token) {
            Some(number) => number.to_string(),
            None => format!("\"{}\"", String::from_utf8_lossy(self.input.word(token))),
        };
        let tokens = self.input.tokens_on(line);
        let constant = match part {
            Part::Tagged => (literal(tokens.start), tokens.len() - 1),
            Part::Sentinel => (Vec::from_iter(tokens.map(literal)).join(" "), 0),
            _ => return,
        };
        self.found.entry(id).or_default().extend([constant]);
    }
}

#[derive(Default)]
struct Writer {
    constants: ConstantsByPart,
    /// The names of the fields that are in scope.
    fields: Vec<String>,
    used_names: Vec<String>,
    definitions: String,
    constraints: String,
}

impl Writer {
    fn block(&mut self, parts: &[Part], of: PartId) -> Option<String> {
        let (outer, mut text) = (self.fields.len(), String::new());
        for (place, part) in parts.iter().enumerate() {
            let id = of * 16 + place as PartId + 1;
            text += &match part {
                Part::Fields(lengths) => self.fields(lengths, &parts[place..], "")?.join(" "),
                &Part::List { lead, length } => {
                    let mut words = self.fields(&vec![None; lead], &parts[place..], "")?;
                    let name = self.new_name(NAMES_OF_VALUES);
                    words.push(format!("{name}_1 ... {name}_{{{}}}", self.amount(length)?));
                    words.join(" ")
                }
                Part::Repeat { times, body } => self.repeat(*times, body, id)?,
                Part::Sentinel => self.constants.get(&id)?.keys().next()?.clone(),
                Part::Tagged | Part::Free => return None,
            };
            text.push('\n');
        }
        self.fields.truncate(outer);
        Some(text)
    }

    /// Names the fields of one line. `onwards` are the parts that may take them as counts.
    fn fields(
        &mut self,
        lengths: &[Option<Amount>],
        onwards: &[Part],
        subscript: &str,
    ) -> Option<Vec<String>> {
        let start = self.fields.len();
        for field in start..start + lengths.len() {
            let name = self.new_name(if is_a_count(field, onwards) {
                NAMES_OF_COUNTS
            } else {
                NAMES_OF_VALUES
            });
            self.fields.push(name);
        }
        for (field, length) in (start..).zip(lengths) {
            let Some(length) = *length else { continue };
            let name = format!("{}{subscript}", self.fields[field]);
            self.constraints += &format!("{name}: string\n|{name}| = {}\n", self.amount(length)?);
        }
        Some(self.fields[start..].to_vec())
    }

    fn repeat(&mut self, times: Times, body: &[Part], id: PartId) -> Option<String> {
        let outer = self.fields.len();
        let names = match body {
            [Part::Fields(lengths)]
                if !(outer..outer + lengths.len()).any(|field| is_a_count(field, body)) =>
            {
                self.fields(lengths, &[], "_i")?
            }
            [Part::Tagged] => {
                let name = self.new_name_like("query");
                for (tag, count) in self.constants.get(&(id * 16 + 1))?.clone() {
                    let arguments =
                        Vec::from_iter((0..count).map(|_| self.new_name(NAMES_OF_VALUES)));
                    self.definitions += &format!("\n{name}: {tag} {}", arguments.join(" "));
                }
                self.definitions.push('\n');
                vec![name]
            }
            _ => {
                let (name, rows) = (self.new_name_like("case"), self.block(body, id)?);
                self.definitions += &format!("\n{name}:\n{rows}");
                vec![name]
            }
        };
        self.fields.truncate(outer);
        let row = |index: &str| {
            Vec::from_iter(names.iter().map(|name| format!("{name}_{{{index}}}"))).join(" ")
        };
        match times {
            Times::Counted(amount) => {
                Some(format!("{}\n...\n{}", row("1"), row(&self.amount(amount)?)))
            }
            Times::UpToSentinel => Some(format!("{}\n...", row("1"))),
            Times::ToTheEnd => None,
        }
    }

    fn amount(&self, Amount { field, offset, factor }: Amount) -> Option<String> {
        let name = self.fields.get(field)?;
        let sum = if offset == 0 { name.clone() } else { format!("{name}{offset:+}") };
        Some(if factor == 1 { sum } else { format!("{factor}*({sum})") })
    }

    fn new_name(&mut self, letters: &str) -> String {
        let unused =
            letters.chars().map(String::from).find(|letter| !self.used_names.contains(letter));
        self.new_name_like(&unused.unwrap_or(letters[..1].to_owned()))
    }

    /// `stem`, with a number after it if that is taken.
    fn new_name_like(&mut self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let name = [stem.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|name| !self.used_names.contains(name));
        self.used_names.extend(name.clone());
        name.expect("there are more numbers than names")
    }
}

fn is_a_count(field: usize, parts: &[Part]) -> bool {
    parts.iter().any(|part| {
        part.is_counted_by(field)
            || matches!(part, Part::Repeat { body, .. } if is_a_count(field, body))
    })
}

#[cfg(test)]
#[test]
fn a_draft_has_the_shape_of_the_samples_and_vouches_for_nothing() {
    for (samples, start) in [
        (
            &["3 7/5 1 9/", "2 4/8 8/"][..],
            "N A/B_1 ... B_N//? N has no stated bounds. The samples have 2 to 3/",
        ),
        (&["2 3/#.#/..#/", "3 2/#./../##/"], "N M/A_1/.../A_N//A_i: string/|A_i| = M/"),
        (
            &["2/3/5 1 9/2/8 8/", "3/1/4/2/7 6/4/1 1 2 9/"],
            "N/case_1/.../case_N//case:/M/A_1 ... A_M/",
        ),
        (&["4/1 5 6/2/1 7 7/2/", "3/2/2/1 9 8/"], "N/query_1/.../query_N//query: 1 A B/query: 2/"),
    ] {
        let spec = draft(&Vec::from_iter(
            samples.iter().map(|sample| Bytes::from(sample.replace('/', "\n"))),
        ))
        .unwrap();
        assert!(spec.to_string().replace('\n', "/").starts_with(start), "{spec}");
        assert!(!spec.doubts().is_empty());
    }
}
