//! Whole parts of this module in one call each, for the fuzzers, the property tests and the benchmark.

use std::sync::Arc;

use bytes::Bytes;
use rand::SeedableRng;

use super::spec::{Dictionary, Focus, MOST_ITEMS, Misfit, Pattern, Request, Scale, Spec};
use super::statement::Statement;
use super::{Editor, InputModel, PASSES};
use crate::draws::passes::{FLATTEN, LOWER};
use crate::engine::seed::Rng;

/// Infers a format from `inputs`, once as if there were a validator and once as if there were none. Then
/// it makes the first `most` edits of each pass to the last input, and `most` random ones of each kind.
/// Gives how many of them produced a text.
///
/// # Panics
/// If an invariant is broken, or an input is too large to parse.
pub fn exercise_text_edits(inputs: &[&[u8]], most: usize) -> usize {
    let never_cancelled = &|| false;
    let inputs: Vec<Bytes> = inputs.iter().copied().map(Bytes::copy_from_slice).collect();
    let Some(last) = inputs.last() else { return 0 };
    let mut made = 0;
    for has_validator in [true, false] {
        let model = Arc::new(InputModel::new(&inputs, has_validator));
        for input in &inputs {
            let parsed = model.parse(input).expect("an example fits a format");
            assert_eq!(parsed.tree.draft().print(), input, "a tree prints as another text");
            assert!(model.allows(input), "an example lacks what all of them share");
            assert!(
                model.explains(input) == model.explains(last),
                "only some examples are explained"
            );
        }
        let (limits, rng) = (model.limits(&inputs), &mut Rng::seed_from_u64(0));
        let editor = Editor::new(model, last.clone());
        for pass in PASSES {
            let edits = editor.edits(pass).take(most).filter_map(|edit| edit(never_cancelled));
            made += edits.inspect(|edit| assert!(edit != last, "an edit changed nothing")).count();
        }
        // This stands in for a validator. It rejects longer texts, so that probing finds a limit.
        let accepts = |text: &Bytes| Ok(text.len() < last.len() + 5);
        let random = |_| {
            [
                editor.mutated(rng),
                editor.boundary_mutation(rng, &limits, &accepts),
                editor.spliced(&inputs, rng),
            ]
        };
        made += (0..most).flat_map(random).flatten().count();
    }
    made
}

/// Generates `cases` inputs from a spec, and shrinks each by a few steps. Gives how many texts came of
/// that, or nothing if the spec does not parse.
///
/// # Panics
/// If the spec prints as another, or makes an input that it does not accept as it is.
pub fn exercise_a_spec(text: &str, cases: u64) -> Option<usize> {
    const STEPS_OF_A_PASS: usize = 8;
    let spec = Spec::parse(text).ok()?;
    let printed = spec.to_string();
    let again = Spec::parse(&printed).unwrap_or_else(|error| panic!("{error} in:\n{printed}"));
    assert_eq!(again.to_string(), printed, "a printed spec parses as another");

    let mut made = 0;
    for seed in 0..cases {
        let Some(input) = spec.generate(2 + seed as usize % 9, &mut Rng::seed_from_u64(seed))
        else {
            continue;
        };
        let parsed =
            || again.parsed(&input).unwrap_or_else(|| panic!("{input:?} does not fit:\n{printed}"));
        let passes = [
            parsed().cuts(),
            FLATTEN.proposals(parsed().values()),
            LOWER.proposals(parsed().values()),
        ];
        let shrunk = passes
            .into_iter()
            .flat_map(|pass| pass.take(STEPS_OF_A_PASS))
            .filter_map(|step| step(&|| false));
        for text in shrunk.chain([input.clone()]) {
            assert_eq!(spec.tidied(&text), Some(text), "it came of {input:?} under:\n{printed}");
            made += 1;
        }
    }
    // Long lists are filled and checked in other ways than short ones.
    let (scale, pattern) = (Scale::Items(100, Focus::Any), Pattern::Jury(text.len() % 12));
    if let Some(long) =
        spec.draw(Request { scale, pattern, seed: 0 }, &Dictionary::default(), &|| false)
    {
        assert_eq!(spec.tidied(&long.text), Some(long.text), "under:\n{printed}");
    }
    Some(made)
}

/// The largest case of a spec, with uniform values.
pub struct LargeCase(Spec);

impl LargeCase {
    /// # Panics
    /// If the spec does not parse.
    pub fn new(spec: &str) -> LargeCase {
        LargeCase(Spec::parse(spec).unwrap_or_else(|error| panic!("{error}")))
    }

    /// # Panics
    /// If the spec has no legal input.
    pub fn draw(&self) -> Bytes {
        let request = Request {
            scale: Scale::Items(10 * MOST_ITEMS, Focus::All),
            pattern: Pattern::Jury(0),
            seed: 0,
        };
        self.0.draw(request, &Dictionary::default(), &|| false).expect("it has a legal input").text
    }

    /// Whether the spec allows `text`.
    pub fn accepts(&self, text: &Bytes) -> bool {
        self.0.validate(text).is_ok()
    }
}

/// Translates a statement. Gives nothing if it has no format.
///
/// # Panics
/// If its spec has no open line though a sample does not fit, or as [`exercise_a_spec`] does.
pub fn exercise_a_statement(text: &str) -> Option<usize> {
    let statement = Statement::new(text);
    let samples = statement
        .samples
        .iter()
        .map(|sample| ("a sample".to_owned(), Bytes::from(sample.input.clone())));
    let samples = Vec::from_iter(samples);
    let spec = statement.spec(&samples).ok()?;
    let fits = |(_, sample): &(String, Bytes)| {
        matches!(spec.validate(sample), Ok(()) | Err(Misfit::TooLarge { .. }))
    };
    assert!(
        !spec.doubts().is_empty() || samples.iter().all(fits),
        "a sample does not fit:\n{spec}"
    );
    Some(exercise_a_spec(&spec.to_string(), 2).expect("a translation is a spec"))
}
