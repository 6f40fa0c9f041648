//! A spec, as the rest of twinsolve uses it.

use std::fmt;
use std::sync::Arc;

use bytes::Bytes;
use rand::SeedableRng;

use super::check::{self, Misfit};
use super::error::{Fault, SpecError};
use super::generate::{Dictionary, Drawn, Request, Tiniest, generate};
use super::parser;
use super::partial::Stuck;
use super::profile::{self, Bound, Profile};
use super::read::read;
use super::rules::Rules;
use super::shape::Kind;
use super::shrink::ParsedCase;
use super::syntax::Line;
use super::tree::Tree;
use crate::engine::Cancelled;
use crate::engine::seed::Rng;

/// The scales at which a legal input is looked for, before a spec is taken to have none.
const SCALES_TO_TRY: [usize; 6] = [4, 2, 8, 30, 4, 300];

/// A format with its constraints, as a user or a statement gives it.
pub(crate) struct Spec {
    lines: Vec<Line>,
    pub(super) rules: Arc<Rules>,
}

impl Spec {
    /// It may still be one that no input [satisfies](Spec::require_an_input).
    pub fn parse(text: &str) -> Result<Spec, SpecError> {
        let lines = parser::lines(text)?;
        let locate = |(line, fault): (usize, Fault)| fault.on_line(line, text);
        let rules = Rules::new(&lines).map_err(locate)?;
        rules.require_single_digits().map_err(locate)?;
        Ok(Spec { lines, rules: Arc::new(rules) })
    }

    /// Fails if a bounded search finds no legal input. The error has the line that stood in the way.
    pub fn require_an_input(&self) -> Result<(), SpecError> {
        let (rng, mut blamed) = (&mut Rng::seed_from_u64(0), None);
        for scale in SCALES_TO_TRY {
            match generate(&self.rules, Request::small(scale, rng), &Dictionary::default(), &|| {
                false
            }) {
                Ok(_) => return Ok(()),
                Err(Stuck(line)) => blamed = line.or(blamed),
            }
        }
        let cause = match blamed {
            Some(_) => "no input was found that satisfies this line together with the others",
            None => {
                "no input was found with five million values or fewer, and few enough pairs to compare"
            }
        };
        Err(SpecError { line: blamed.unwrap_or(1), column: 1, cause: cause.to_owned() })
    }

    /// What keeps it from vouching for an input: its open lines, and the bounds that it lacks.
    pub fn doubts(&self) -> Vec<String> {
        let open = self.lines.iter().filter_map(|line| match line {
            Line::Open(text) => Some(text.clone()),
            _ => None,
        });
        let variables = self.rules.shape.variables.iter().enumerate();
        let gaps = variables.filter_map(|(variable, own)| {
            Some(format!("{} has no stated {}", own.in_general(), self.rules.gap_in(variable)?))
        });
        let open = Vec::from_iter(open);
        let unmentioned =
            Vec::from_iter(gaps.filter(|gap| !open.iter().any(|line| line.starts_with(gap))));
        [open, unmentioned].concat()
    }

    /// A random legal input, whose sizes are at most `scale` above their least.
    pub fn generate(&self, scale: usize, rng: &mut Rng) -> Option<Bytes> {
        Some(self.draw(Request::small(scale, rng), &Dictionary::default(), &|| false)?.text)
    }

    pub fn draw(
        &self,
        request: Request,
        dictionary: &Dictionary,
        cancelled: Cancelled<'_>,
    ) -> Option<Drawn> {
        generate(&self.rules, request, dictionary, cancelled).ok()
    }

    pub fn tiniest(&self) -> Tiniest {
        Tiniest::new(self.rules.clone())
    }

    /// Whether a person's input is legal. Its spacing may be loose.
    pub fn validate(&self, input: &Bytes) -> Result<(), Misfit> {
        self.profile(input).map(drop)
    }

    /// The same, with how far the input goes.
    pub fn profile(&self, input: &Bytes) -> Result<Profile, Misfit> {
        self.rules.check(&self.read(input)?)
    }

    /// Its bounds, and which of them some inputs touched, whose profiles are all in `seen`.
    pub fn bounds(&self, seen: &Profile) -> Vec<Bound> {
        let Rules { shape, ranges, domains, .. } = &*self.rules;
        profile::bounds(shape, ranges, |variable| !domains[variable].choices.is_empty(), seen)
    }

    /// How many legal inputs there are, if it has no list and they are at most `most`.
    pub fn count_inputs(&self, most: usize) -> Option<usize> {
        let Rules { shape, ranges, .. } = &*self.rules;
        let widths = ranges.iter().map(|range| range.high - range.low + 1);
        let may_be_few = widths.fold(1, i128::saturating_mul) <= most as i128;
        (may_be_few && shape.scopes.len() == 1 && self.doubts().is_empty()).then_some(())?;
        let mut tiniest = self.tiniest();
        let count = tiniest.by_ref().take(most).count();
        tiniest.is_complete().then_some(count)
    }

    /// A legal input, spaced as a judge would send it.
    pub fn tidied(&self, input: &Bytes) -> Option<Bytes> {
        self.parsed(input).map(|case| case.tree.print(&self.rules.shape))
    }

    /// A legal input as a tree, to be shrunk.
    pub fn parsed(&self, input: &Bytes) -> Option<ParsedCase> {
        let tree = self.read(input).ok().filter(|tree| self.rules.check(tree).is_ok())?;
        Some(ParsedCase { rules: self.rules.clone(), tree })
    }

    /// The tree of an input that has the format, whatever its values are.
    pub(in crate::format) fn read(&self, input: &Bytes) -> Result<Tree, Misfit> {
        read(&self.rules.shape, input).map_err(Misfit::Format)
    }

    /// As [`Spec::validate`], but a variable with no stated kind may be anything.
    pub(in crate::format) fn validate_what_is_stated(&self, input: &Bytes) -> Result<(), Misfit> {
        let (tree, shape) = (self.read(input)?, &self.rules.shape);
        let mut stated =
            (0..shape.variables.len()).filter(|&own| shape.variables[own].kind != Kind::Integer);
        stated.try_for_each(|variable| check::kind(shape, variable, &tree))?;
        self.rules.check_constraints(&tree).map(drop)
    }

    /// Why an input is not legal, in words that follow "it does not fit:".
    pub fn in_words(&self, misfit: &Misfit) -> String {
        match misfit {
            Misfit::Format(cause) => cause.clone(),
            Misfit::Constraint { line, values } => {
                format!("it breaks `{}`, as {values}", self.lines[line - 1])
            }
            Misfit::TooLarge { line } => {
                format!("it is too large to check against `{}`", self.lines[line - 1])
            }
        }
    }
}

/// Parsing the printed text gives the same spec.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
