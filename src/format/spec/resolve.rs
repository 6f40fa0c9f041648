//! Turns expressions into terms, and finds which list each index runs over.
//!
//! An index needs no declaration. In `A_i < A_{i+1}`, `i` runs over the list of `A`, since it stands
//! alone as a subscript of that. The condition is about each `i` for which all its cells exist.

use bytes::Bytes;

use super::error::{Fault, fault};
use super::evaluate::{binary, unary};
use super::expand::{conjuncts, members, sides};
use super::kinds::alphabet;
use super::names::{Meaning, is_an_index_letter, meanings, with_products};
use super::ratio::Ratio;
use super::shape::{Kind, Shape};
use super::syntax::{Comparison, Expr, Head, Operator};
use super::term::{Binary, Cell, Index, Quantifier, SPARE_SLOTS, ScopeId, Term, Unary, Value};

const TOO_LARGE: &str =
    "this is undefined, or above 10^36. Declare a longer number as a string of digits";

#[derive(Clone)]
pub(super) struct Resolver<'a> {
    pub shape: &'a Shape,
    /// The block whose variables may be named. In a sum over blocks there is none, and all may.
    pub block: Option<ScopeId>,
    pub letters: Vec<(String, Index)>,
    /// What the constraint or the sum in hand runs over, the outermost first.
    pub over: Vec<Quantifier>,
    /// The slots of the sums and the constraint around it.
    outer_slots: Vec<usize>,
}

impl<'a> Resolver<'a> {
    /// For a constraint that is to hold in each row of `block`.
    pub fn in_block(shape: &'a Shape, block: ScopeId) -> Self {
        let over = shape.lists_to(block).map(|list| shape.own_quantifier(list)).collect();
        Resolver { shape, block: Some(block), letters: Vec::new(), over, outer_slots: Vec::new() }
    }

    /// For the ends of a list within `scope`.
    pub fn in_the_format(shape: &'a Shape, scope: ScopeId, indexes: &[(String, ScopeId)]) -> Self {
        let letters = indexes.iter().map(|(name, list)| (name.clone(), Index::of(*list))).collect();
        Resolver { letters, ..Resolver::in_block(shape, shape.block_of(scope)) }
    }

    /// One for what a sum or a `distinct` runs over, within this.
    pub fn nested(&self) -> Self {
        let own_slots = self.over.iter().map(|quantifier| quantifier.index.slot);
        let outer_slots = self.outer_slots.iter().copied().chain(own_slots).collect();
        Resolver { over: Vec::new(), outer_slots, ..self.clone() }
    }

    fn meaning(&self, name: &Expr) -> Result<Option<Meaning>, Fault> {
        let mut found = meanings(self.shape, name, self.block);
        match found.len() {
            2.. => fault(name, format!("{name} could be several of the format's variables")),
            _ => Ok(found.pop()),
        }
    }

    pub fn index(&self, letter: &str) -> Option<Index> {
        self.letters.iter().rfind(|(known, _)| known == letter).map(|(_, index)| *index)
    }

    /// Adds a quantifier for each index of `expr` that has none yet, and that it `wants`.
    pub fn bind(&mut self, expr: &Expr, wants: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        let expr = &with_products(self.shape, expr);
        if is_an_aggregate(expr) {
            // Only the indexes that its range leaves alone are not its own.
            let own = letters_in_ranges(&expr.parts[0]);
            let wants = |letter: &str| !own.is_empty() && !own.contains(&letter) && wants(letter);
            return self.bind(&expr.parts[0], &wants);
        } else if has_a_sum_with_dots(expr) {
            let inner = |letter: &str| !letter.starts_with('#') && wants(letter);
            return expr.parts.iter().try_for_each(|part| self.bind(part, &inner));
        }
        expr.parts.iter().try_for_each(|part| self.bind(part, wants))?;
        let Some(Meaning { variable, subscripts }) = self.meaning(expr)? else { return Ok(()) };
        let lists = Vec::from_iter(self.shape.lists_to(self.shape.variables[variable].scope));
        let (blocks, own_lists) = lists.split_at(lists.len() - subscripts.len());
        for &block in blocks {
            if self.block.is_none() && self.over.iter().all(|known| known.index != Index::of(block))
            {
                self.over.push(self.shape.own_quantifier(block));
            }
        }
        for (place, (subscript, &list)) in subscripts.iter().zip(own_lists).enumerate() {
            let Some(letter) = subscript.as_bare_name().filter(|name| is_an_index_letter(name))
            else {
                continue;
            };
            if wants(letter) && self.index(letter).is_none() && self.meaning(subscript)?.is_none() {
                let outer = self.subscripts(blocks, &subscripts[..place])?;
                let index = Index { slot: self.free_slot(list)?, scope: list };
                self.letters.push((letter.to_owned(), index));
                self.over.push(Quantifier { index, outer });
            }
        }
        Ok(())
    }

    fn free_slot(&self, list: ScopeId) -> Result<usize, Fault> {
        let is_free = |slot: &usize| {
            !self.outer_slots.contains(slot)
                && self.over.iter().all(|known| known.index.slot != *slot)
        };
        let spare = self.shape.scopes.len()..self.shape.scopes.len() + SPARE_SLOTS;
        [list]
            .into_iter()
            .chain(spare)
            .find(is_free)
            .map_or(fault("", "this has too many indexes"), Ok)
    }

    fn subscripts(&mut self, blocks: &[ScopeId], written: &[Expr]) -> Result<Vec<Term>, Fault> {
        let of_blocks = blocks.iter().map(|&block| Ok(Term::Index(Index::of(block))));
        of_blocks.chain(written.iter().map(|subscript| self.number(subscript))).collect()
    }

    /// Its indexes must be [bound](Self::bind).
    pub fn term(&mut self, expr: &Expr) -> Result<Term, Fault> {
        let expr = &with_products(self.shape, expr);
        let parts = &expr.parts[..];
        match &expr.head {
            Head::Number(digits) => match Ratio::parse(digits) {
                Some(number) => Ok(Term::Constant(Value::Number(number))),
                None => fault(expr, TOO_LARGE),
            },
            Head::Text(text) => Ok(Term::Constant(Value::Text(Bytes::from(text.clone())))),
            Head::Name(_) => self.name(expr),
            Head::Negated => self.unary(Unary::Negated, &parts[0]),
            Head::Group if parts.len() == 1 => self.term(&parts[0]),
            Head::Bars => match self.term(&parts[0])? {
                Term::Cell(cell) if self.shape.variables[cell.variable].is_text() => {
                    Ok(Term::Length(cell))
                }
                _ => self.unary(Unary::Abs, &parts[0]),
            },
            Head::Binary(Operator::Add) if has_a_sum_with_dots(expr) => self.sum_with_dots(expr),
            Head::Binary(operator) => self.binary(resolved(*operator), &parts[0], &parts[1]),
            Head::Call(function) => self.call(function, expr),
            Head::Chain(_) | Head::In { .. } => self.condition(expr),
            Head::Run(index) => {
                self.require_the_whole_list(index, expr)?;
                self.term(&parts[2])
            }
            _ => fault(expr, format!("{expr} is no number")),
        }
    }

    pub fn number(&mut self, expr: &Expr) -> Result<Term, Fault> {
        let term = self.term(expr)?;
        match self.is_text(&term) {
            true => fault(expr, format!("{expr} is a string, and a number is needed here")),
            false => Ok(term),
        }
    }

    fn is_text(&self, term: &Term) -> bool {
        match term {
            Term::Cell(cell) => self.shape.variables[cell.variable].is_text(),
            other => matches!(other, Term::Constant(Value::Text(_))),
        }
    }

    fn name(&mut self, name: &Expr) -> Result<Term, Fault> {
        if let Some(Meaning { variable, subscripts }) = self.meaning(name)? {
            let lists = Vec::from_iter(self.shape.lists_to(self.shape.variables[variable].scope));
            let subscripts =
                self.subscripts(&lists[..lists.len() - subscripts.len()], &subscripts)?;
            return Ok(Term::Cell(Cell { variable, subscripts }));
        }
        let is_known = self.shape.variables.iter().any(|own| Some(&own.name[..]) == name.as_name());
        match name.as_bare_name().and_then(|letter| self.index(letter)) {
            Some(index) => Ok(Term::Index(index)),
            None if name.as_name().is_some_and(|name| name.starts_with('@')) => {
                fault("", "a list needs its subscripts here")
            }
            None if is_known => {
                fault(name, format!("{name} has the wrong subscripts, or is in another block"))
            }
            None => fault(name, format!("the format has no {name} that could be meant here")),
        }
    }

    pub fn unary(&mut self, operator: Unary, operand: &Expr) -> Result<Term, Fault> {
        match self.number(operand)? {
            Term::Constant(value) => {
                unary(operator, &value).map(Term::Constant).map_or(fault(operand, TOO_LARGE), Ok)
            }
            inner => Ok(Term::Unary(operator, Box::new(inner))),
        }
    }

    fn binary(&mut self, operator: Binary, left: &Expr, right: &Expr) -> Result<Term, Fault> {
        let operands = match operator {
            Binary::Equal | Binary::Unequal => [self.term(left)?, self.term(right)?],
            _ => [self.number(left)?, self.number(right)?],
        };
        match &operands {
            [first, second] if self.is_text(first) != self.is_text(second) => fault(
                left,
                format!("one of {left} and {right} is a string, and the other a number"),
            ),
            [Term::Constant(first), Term::Constant(second)] => binary(operator, first, second)
                .map(Term::Constant)
                .map_or(fault(left, TOO_LARGE), Ok),
            _ => Ok(Term::Binary(operator, Box::new(operands))),
        }
    }

    fn condition(&mut self, condition: &Expr) -> Result<Term, Fault> {
        let simple = conjuncts(condition)?;
        let Some((left, comparison, right)) =
            sides(condition).filter(|_| simple == [condition.clone()])
        else {
            let terms: Vec<Term> =
                simple.iter().map(|part| self.term(part)).collect::<Result<_, _>>()?;
            return Ok(all(terms).expect("a condition has a part"));
        };
        match comparison {
            Comparison::Less => self.binary(Binary::Less, left, right),
            Comparison::AtMost => self.binary(Binary::AtMost, left, right),
            Comparison::Equal => self.binary(Binary::Equal, left, right),
            Comparison::Unequal => self.binary(Binary::Unequal, left, right),
            Comparison::AtLeast => self.binary(Binary::AtMost, right, left),
            Comparison::Greater => self.binary(Binary::Less, right, left),
        }
    }

    fn call(&mut self, function: &str, call: &Expr) -> Result<Term, Fault> {
        let of_several = match function {
            "min" => Binary::Min,
            "max" => Binary::Max,
            _ => Binary::Gcd,
        };
        match (function, &call.parts[..]) {
            ("floor", [only]) => self.unary(Unary::Floor, only),
            ("ceil", [only]) => self.unary(Unary::Ceil, only),
            ("abs", [only]) => self.unary(Unary::Abs, only),
            ("sum" | "total" | "count", [only]) => self.aggregate(only, function == "total"),
            ("count", [string, Expr { head: Head::Text(letters), .. }]) => {
                match self.term(string)? {
                    Term::Cell(cell)
                        if matches!(self.shape.variables[cell.variable].kind, Kind::Text(_)) =>
                    {
                        Ok(Term::Occurrences(cell, alphabet(letters)))
                    }
                    _ => fault(string, format!("{string} is no string")),
                }
            }
            ("min" | "max" | "gcd", [first, second]) => self.binary(of_several, first, second),
            ("min" | "max" | "gcd", [first, rest @ ..]) if rest.len() > 1 => {
                self.binary(of_several, first, &Expr::new(call.head.clone(), rest.to_vec()))
            }
            _ => fault(function, format!("{function} has the wrong number of arguments")),
        }
    }

    /// Adds up over the indexes of `summand`. If it has none, or with `over_blocks`, it adds up over
    /// the tests or the queries too.
    fn aggregate(&mut self, summand: &Expr, over_blocks: bool) -> Result<Term, Fault> {
        let (bare, guards) = without_guards(summand);
        let own = letters_in_ranges(summand);
        let mut inner = self.nested();
        inner.letters.retain(|(letter, _)| !own.is_empty() && !own.contains(&&letter[..]));
        let fresh = inner.clone();
        inner.bind(summand, &|_| true)?;
        let is_elsewhere = |name: &&Expr| {
            meanings(self.shape, name, None).iter().any(|meaning| !meaning.subscripts.is_empty())
        };
        if over_blocks || inner.over.is_empty() && !bare.descendants().iter().any(is_elsewhere) {
            inner = Resolver { block: None, ..fresh };
            inner.bind(summand, &|_| true)?;
        }
        let term = inner.number(bare)?;
        if inner.over.is_empty() {
            return fault(
                summand,
                format!("{summand} is one number, so there is nothing to add up"),
            );
        }
        let term = match inner.guard(&guards)? {
            Some(guard) => Term::binary(Binary::Multiply, guard, term),
            None => term,
        };
        Ok(Term::Sum(inner.over, Box::new(term)))
    }

    /// `A_1 + ... + A_N`
    fn sum_with_dots(&mut self, sum: &Expr) -> Result<Term, Fault> {
        let mut terms = Vec::new();
        for member in members(&Expr::new(Head::List, summands(sum)))? {
            let mut inner = self.nested();
            inner.bind(&member, &|letter| letter.starts_with('#'))?;
            let term = inner.number(&member)?;
            terms.push(if inner.over.is_empty() {
                term
            } else {
                Term::Sum(inner.over, Box::new(term))
            });
        }
        Ok(terms
            .into_iter()
            .reduce(|left, right| Term::binary(Binary::Add, left, right))
            .expect("a sum has a term"))
    }

    fn require_the_whole_list(&mut self, index: &str, run: &Expr) -> Result<(), Fault> {
        let (first, last) = (self.term(&run.parts[0])?, self.term(&run.parts[1])?);
        match self.index(index).and_then(|index| self.shape.ends(index.scope)) {
            Some(ends) if ends == (&first, &last) => Ok(()),
            _ => fault("...", format!("{run} is not a whole list of the format")),
        }
    }
}

fn resolved(operator: Operator) -> Binary {
    match operator {
        Operator::Add => Binary::Add,
        Operator::Subtract => Binary::Subtract,
        Operator::Multiply => Binary::Multiply,
        Operator::Divide => Binary::Divide,
        Operator::Remainder => Binary::Remainder,
        Operator::Power => Binary::Power,
        Operator::And => Binary::And,
        Operator::Or => Binary::Or,
    }
}

pub(super) fn all(terms: Vec<Term>) -> Option<Term> {
    terms.into_iter().reduce(|left, right| Term::binary(Binary::And, left, right))
}

/// Splits `x if a if b` into `x` and its guards.
pub(super) fn without_guards(mut expr: &Expr) -> (&Expr, Vec<&Expr>) {
    let mut guards = Vec::new();
    while expr.head == Head::If {
        guards.push(&expr.parts[1]);
        expr = &expr.parts[0];
    }
    (expr, guards)
}

fn is_an_aggregate(expr: &Expr) -> bool {
    let is_named_so = |name: &str| ["sum", "total", "count"].contains(&name);
    matches!(&expr.head, Head::Call(name) if is_named_so(name) && expr.parts.len() == 1)
}

/// The indexes that the guards of a summand bound, as `1 <= j <= K_i` bounds `j`.
fn letters_in_ranges(summand: &Expr) -> Vec<&str> {
    without_guards(summand).1.into_iter().flat_map(letters_in_range).collect()
}

pub(super) fn letters_in_range(guard: &Expr) -> Vec<&str> {
    let lists = guard.descendants().into_iter().filter(|part| part.head == Head::List);
    let names = lists.flat_map(|list| &list.parts).filter_map(Expr::as_bare_name);
    names.filter(|name| is_an_index_letter(name)).collect()
}

fn summands(expr: &Expr) -> Vec<Expr> {
    match expr.head {
        Head::Binary(Operator::Add) => {
            [summands(&expr.parts[0]), vec![expr.parts[1].clone()]].concat()
        }
        _ => vec![expr.clone()],
    }
}

fn has_a_sum_with_dots(expr: &Expr) -> bool {
    expr.head == Head::Binary(Operator::Add)
        && summands(expr).iter().any(|summand| summand.head == Head::Dots)
}
