//! All that a spec's lines come to: the shape of an input, and what must hold in it.

use super::check::{self, Misfit};
use super::constraint::{self, Constraint, Rule};
use super::domain::{self, Domain};
use super::error::{Fault, fault};
use super::graph::Graph;
use super::interval::Interval;
use super::profile::Profile;
use super::shape::{Kind, Shape};
use super::syntax::Line;
use super::tree::Tree;
use super::{declare, kinds};

const MOST_CONSTRAINTS: usize = 2000;

pub(super) struct Rules {
    pub shape: Shape,
    pub constraints: Vec<Constraint>,
    /// These two are by variable.
    pub domains: Vec<Domain>,
    pub ranges: Vec<Interval>,
}

impl Rules {
    /// An error comes with its line.
    pub fn new(lines: &[Line]) -> Result<Rules, (usize, Fault)> {
        let mut shape = declare::shape(lines)?;
        let numbered = || (1..).zip(lines);
        for (number, line) in numbered() {
            kinds::declare(&mut shape, line).map_err(|fault| (number, fault))?;
        }
        let mut constraints = Vec::new();
        for (number, line) in numbered() {
            constraints.extend(
                constraint::of_line(&shape, number, line).map_err(|fault| (number, fault))?,
            );
            if constraints.len() > MOST_CONSTRAINTS {
                let cause = format!("a spec may make {MOST_CONSTRAINTS} comparisons at most");
                return fault("", cause).map_err(|fault| (number, fault));
            }
        }
        // A graph's vertices follow from the bounds on its edges, on whichever line those are.
        for (number, line) in numbered() {
            let Line::Graph(names, properties) = line else { continue };
            let tests = Vec::from_iter(constraints.iter().filter_map(Constraint::plain_test));
            let graph =
                Graph::new(&shape, names, properties, &tests).map_err(|fault| (number, fault))?;
            let outer = shape.lists_to(shape.scopes[graph.edges].parent);
            let over = outer.map(|list| shape.own_quantifier(list)).collect();
            constraints.push(Constraint { line: number, over, rule: Rule::Graph(graph) });
        }
        let domains = Vec::from_iter(
            (0..shape.variables.len()).map(|own| Domain::of(&shape, &constraints, own)),
        );
        let ranges = domain::ranges(&shape, &constraints, &domains);
        Ok(Rules { shape, constraints, domains, ranges })
    }

    pub fn check(&self, tree: &Tree) -> Result<Profile, Misfit> {
        (0..self.shape.variables.len())
            .try_for_each(|variable| check::kind(&self.shape, variable, tree))?;
        self.check_constraints(tree)
    }

    /// Whatever the kinds of the values are.
    pub fn check_constraints(&self, tree: &Tree) -> Result<Profile, Misfit> {
        let profile = Profile::of(&self.shape, tree);
        check::constraints(&self.shape, &self.constraints, tree, &profile.extremes)
            .map(|()| profile)
    }

    /// What the spec does not say of a variable, and must, for its values to be known as legal.
    pub fn gap_in(&self, variable: usize) -> Option<&'static str> {
        let (own, range) = (&self.shape.variables[variable], self.ranges[variable]);
        match (&own.kind, range.has_a_low_end(), range.has_a_high_end()) {
            _ if !self.domains[variable].choices.is_empty() => None,
            (Kind::Text(None), ..) => Some("alphabet"),
            (Kind::Text(_), _, false) => Some("greatest length"),
            (_, false, false) => Some("bounds"),
            (_, false, _) => Some("lower bound"),
            (_, _, false) => Some("upper bound"),
            _ => None,
        }
    }

    /// Refuses numbers that stand side by side, and may have more than one digit.
    pub fn require_single_digits(&self) -> Result<(), (usize, Fault)> {
        for (own, range) in self.shape.variables.iter().zip(&self.ranges) {
            let is_wide =
                range.has_a_low_end() && range.low < 0 || range.has_a_high_end() && range.high > 9;
            if own.is_a_letter && !own.is_text() && (is_wide || own.kind != Kind::Integer) {
                let cause = format!(
                    "the values of {} stand side by side, so each must be one digit. Put spaces around the dots",
                    own.name
                );
                return fault(&own.name, cause).map_err(|fault| (own.line, fault));
            }
        }
        Ok(())
    }
}
