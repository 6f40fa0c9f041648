//! Which values a constraint leaves for one cell, given the part of the tree that is known.
//!
//! Intervals go up a term, to give what each part may come to. Then what the whole must come to goes
//! down again, to the cell. For a string, the interval is of its length.

use super::evaluate::{Evaluator, Stop};
use super::interval::Interval;
use super::shape::Kind;
use super::term::{Binary, Cell, Quantifier, Term, Unary, VariableId};

pub(super) struct Narrower<'e, 'a> {
    pub evaluator: &'e mut Evaluator<'a>,
    /// What each variable may be at all.
    pub ranges: &'e [Interval],
    /// The variable of the cell.
    pub variable: VariableId,
    /// The row of the cell. With none, any row is meant.
    pub row: Option<usize>,
}

impl<'a> Narrower<'_, 'a> {
    /// What the cell may be, if `condition` is to hold.
    pub fn given(&mut self, condition: &Term) -> Result<Interval, Stop> {
        let Some((operator, left, right)) = condition.as_binary() else { return Ok(Interval::ALL) };
        let (below, above) = match operator {
            Binary::And => return Ok(self.given(left)?.intersection(self.given(right)?)),
            Binary::Or => return Ok(self.given(left)?.hull(self.given(right)?)),
            Binary::Less | Binary::AtMost | Binary::Equal => {
                (self.range(left)?, self.range(right)?)
            }
            _ => return Ok(Interval::ALL),
        };
        let is_a_step_apart =
            operator == Binary::Less && self.is_integer(left) && self.is_integer(right);
        let least_gap = i128::from(is_a_step_apart);
        let gap = if operator == Binary::Equal {
            Interval::point(0)
        } else {
            Interval::at_least(least_gap)
        };
        if above.minus(below).intersection(gap).is_empty() {
            return Ok(Interval::EMPTY);
        }
        Ok(self.within(left, above.minus(gap))?.intersection(self.within(right, below.plus(gap))?))
    }

    /// What the cell may be, if `term` is to lie in `wanted`.
    pub fn within(&mut self, term: &Term, wanted: Interval) -> Result<Interval, Stop> {
        match term {
            Term::Cell(cell) if self.is_text(cell) => Ok(Interval::ALL),
            Term::Cell(cell) | Term::Length(cell) if self.is_the_cell(cell) => Ok(wanted),
            Term::Occurrences(cell, _) if self.is_the_cell(cell) => {
                Ok(Interval::at_least(wanted.low))
            }
            Term::Unary(Unary::Negated, inner) => self.within(inner, wanted.negated()),
            Term::Unary(Unary::Abs, inner) => {
                self.within(inner, Interval::new(-wanted.high, wanted.high))
            }
            Term::Binary(operator, operands)
                if term.cells().any(|cell| cell.variable == self.variable) =>
            {
                let [left, right] = [self.range(&operands[0])?, self.range(&operands[1])?];
                let (for_left, for_right) = operands_within(*operator, wanted, left, right);
                Ok(self
                    .within(&operands[0], for_left)?
                    .intersection(self.within(&operands[1], for_right)?))
            }
            Term::Sum(over, summand) => self.within_a_sum(over, summand, wanted),
            _ => Ok(Interval::ALL),
        }
    }

    fn within_a_sum(
        &mut self,
        over: &[Quantifier],
        summand: &Term,
        wanted: Interval,
    ) -> Result<Interval, Stop> {
        let (total, is_whole) = self.range_of_a_sum(over, summand)?;
        if !is_whole {
            let is_never_negative = self.range_in_general(over, summand)?.low >= 0;
            let bound =
                if is_never_negative { Interval::at_most(wanted.high) } else { Interval::ALL };
            return if self.row.is_none() {
                self.within(summand, bound)
            } else {
                Ok(Interval::ALL)
            };
        }
        let mut allowed = Interval::ALL;
        self.for_each(over, |this| {
            let others = total.without(this.range(summand)?);
            allowed = allowed.intersection(this.within(summand, wanted.minus(others))?);
            Ok(())
        })?;
        Ok(allowed)
    }

    /// What `term` may come to.
    pub fn range(&mut self, term: &Term) -> Result<Interval, Stop> {
        match term {
            Term::Constant(_)
            | Term::Cell(_)
            | Term::Index(_)
            | Term::Length(_)
            | Term::Occurrences(..) => match self.evaluator.value(term) {
                Ok(value) => Ok(value.as_number().map_or(Interval::ALL, Interval::from)),
                Err(Stop::Later) => self.range_of_an_unknown(term),
                Err(stop) => Err(stop),
            },
            Term::Unary(Unary::Negated, inner) => Ok(self.range(inner)?.negated()),
            Term::Unary(Unary::Abs, inner) => Ok(self.range(inner)?.abs()),
            Term::Unary(Unary::Floor | Unary::Ceil, inner) => self.range(inner),
            Term::Unary(Unary::IsPrime, _) => Ok(Interval::TRUTH),
            Term::Binary(operator, operands) => {
                let [left, right] = [self.range(&operands[0])?, self.range(&operands[1])?];
                let exact =
                    || self.evaluator.integer(term).map_or(Interval::TRUTH, Interval::point);
                Ok(result_of(*operator, left, right).unwrap_or_else(exact))
            }
            Term::Sum(over, summand) => {
                let (so_far, is_whole) = self.range_of_a_sum(over, summand)?;
                if is_whole {
                    return Ok(so_far);
                }
                let mut rest = self.range_in_general(over, summand)?;
                for quantifier in over {
                    let indexes = self.range_of_an_unknown(&Term::Index(quantifier.index))?;
                    let most_terms = indexes.minus(indexes).plus(Interval::point(1)).high;
                    rest = rest.times(Interval::new(0, most_terms));
                }
                Ok(so_far.plus(rest))
            }
        }
    }

    fn range_of_an_unknown(&mut self, term: &Term) -> Result<Interval, Stop> {
        Ok(match term {
            Term::Cell(cell) if self.is_text(cell) => Interval::ALL,
            Term::Cell(cell) | Term::Length(cell) => self.ranges[cell.variable],
            Term::Occurrences(cell, _) => Interval::new(0, self.ranges[cell.variable].high),
            Term::Index(index) => match self.evaluator.shape.ends(index.scope) {
                Some((first, last)) => {
                    Interval::new(self.range(first)?.low, self.range(last)?.high)
                }
                None => Interval::at_least(1),
            },
            _ => Interval::ALL,
        })
    }

    /// That of the terms whose rows are known yet, and whether those are all.
    fn range_of_a_sum(
        &mut self,
        over: &[Quantifier],
        summand: &Term,
    ) -> Result<(Interval, bool), Stop> {
        let mut total = Interval::point(0);
        let added =
            self.for_each(over, |this| this.range(summand).map(|range| total = total.plus(range)));
        match added {
            Err(Stop::Later) => Ok((total, false)),
            other => other.map(|()| (total, true)),
        }
    }

    /// What any one term of a sum may come to.
    fn range_in_general(&mut self, over: &[Quantifier], summand: &Term) -> Result<Interval, Stop> {
        let indexes = self.evaluator.indexes.clone();
        over.iter().for_each(|quantifier| self.evaluator.indexes[quantifier.index.slot] = None);
        let range = self.range(summand);
        self.evaluator.indexes = indexes;
        range
    }

    pub fn for_each(
        &mut self,
        over: &[Quantifier],
        mut visit: impl FnMut(&mut Narrower<'_, 'a>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Narrower { ranges, variable, row, .. } = *self;
        self.evaluator.for_each(over, &mut |evaluator| {
            visit(&mut Narrower { evaluator, ranges, variable, row })
        })
    }

    fn is_the_cell(&mut self, cell: &Cell) -> bool {
        cell.variable == self.variable
            && self.row.is_none_or(|row| self.evaluator.row_of(cell) == Ok(row))
    }

    fn is_text(&self, cell: &Cell) -> bool {
        self.evaluator.shape.variables[cell.variable].is_text()
    }

    fn is_integer(&self, term: &Term) -> bool {
        match term {
            Term::Constant(value) => value.as_integer().is_some(),
            Term::Cell(cell) => self.evaluator.shape.variables[cell.variable].kind == Kind::Integer,
            Term::Unary(Unary::Negated | Unary::Abs, inner) | Term::Sum(_, inner) => {
                self.is_integer(inner)
            }
            Term::Binary(Binary::Divide, _) => false,
            Term::Binary(_, operands) => operands.iter().all(|operand| self.is_integer(operand)),
            _ => true,
        }
    }
}

/// Nothing for a condition.
fn result_of(operator: Binary, left: Interval, right: Interval) -> Option<Interval> {
    Some(match operator {
        Binary::Add => left.plus(right),
        Binary::Subtract => left.minus(right),
        Binary::Multiply => left.times(right),
        Binary::Divide => left.divided_by(right),
        Binary::Power => left.power(right),
        Binary::Remainder | Binary::Gcd => Interval::new(0, left.abs().high.max(right.abs().high)),
        Binary::Min => left.at_corners(right, |left, right| Interval::point(left.min(right))),
        Binary::Max => left.at_corners(right, |left, right| Interval::point(left.max(right))),
        _ => return None,
    })
}

/// Where each operand must lie for the result to be `wanted`, if the other is anywhere in its range.
fn operands_within(
    operator: Binary,
    wanted: Interval,
    left: Interval,
    right: Interval,
) -> (Interval, Interval) {
    match operator {
        Binary::Add => (wanted.minus(right), wanted.minus(left)),
        Binary::Subtract => (wanted.plus(right), left.minus(wanted)),
        Binary::Multiply => (wanted.divided_by(right), wanted.divided_by(left)),
        Binary::Divide => (wanted.times(right), Interval::ALL),
        Binary::Min => (Interval::at_least(wanted.low), Interval::at_least(wanted.low)),
        Binary::Max => (Interval::at_most(wanted.high), Interval::at_most(wanted.high)),
        _ => (Interval::ALL, Interval::ALL),
    }
}
