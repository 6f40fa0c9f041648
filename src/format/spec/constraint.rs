//! Turns the constraint lines of a spec into rules that can be checked.

use super::error::{Fault, fault};
use super::expand::{conjuncts, is_a_tuple, members};
use super::graph::Graph;
use super::names::with_new_indexes;
use super::resolve::{Resolver, without_guards};
use super::shape::{ROOT, Shape};
use super::syntax::{Comparison, Expr, Head, Line, Operator, Property};
use super::term::{Binary, Cell, Index, Quantifier, ScopeId, Term, Unary};

pub(super) struct Constraint {
    /// The line of the spec that it comes from.
    pub line: usize,
    /// The rule holds for each value of these indexes.
    pub over: Vec<Quantifier>,
    pub rule: Rule,
}

pub(super) enum Rule {
    Holds {
        guard: Option<Term>,
        test: Term,
    },
    /// The key differs for each value of these further indexes.
    Distinct {
        among: Vec<Quantifier>,
        key: Vec<Term>,
    },
    Graph(Graph),
}

impl Constraint {
    /// Its condition, if that has no guard.
    pub fn plain_test(&self) -> Option<&Term> {
        match &self.rule {
            Rule::Holds { guard: None, test } => Some(test),
            _ => None,
        }
    }

    /// One for each operand of an `and`, since plain comparisons are the quickest to keep.
    fn split(self) -> Vec<Constraint> {
        let Some(test) = self.plain_test() else { return vec![self] };
        let part = |test: &Term| Constraint {
            line: self.line,
            over: self.over.clone(),
            rule: Rule::Holds { guard: None, test: test.clone() },
        };
        test.operands_of(Binary::And).into_iter().map(part).collect()
    }
}

/// The constraints of one line, other than a graph's.
pub(super) fn of_line(shape: &Shape, number: usize, line: &Line) -> Result<Vec<Constraint>, Fault> {
    let mut compiler = Compiler { shape, line: number, constraints: Vec::new() };
    match line {
        Line::Condition(condition) => {
            let (condition, guards) = without_guards(condition);
            compiler.condition(condition, &guards)?;
        }
        Line::Properties { subjects, properties, guards } => {
            let (subjects, guards) = (subjects_in(subjects)?, Vec::from_iter(guards));
            properties
                .iter()
                .try_for_each(|property| compiler.property(&subjects, property, &guards))?;
        }
        _ => {}
    }
    Ok(compiler.constraints.into_iter().flat_map(Constraint::split).collect())
}

/// `(P_1, ..., P_N)` is the same as `P_1, ..., P_N`.
fn subjects_in(list: &Expr) -> Result<Vec<Expr>, Fault> {
    match &list.parts[..] {
        [only] if is_a_tuple(only) && only.parts.iter().any(|part| part.head == Head::Dots) => {
            members(only)
        }
        _ => members(list),
    }
}

struct Compiler<'a> {
    shape: &'a Shape,
    line: usize,
    constraints: Vec<Constraint>,
}

impl<'a> Compiler<'a> {
    /// Adds the rule for each outermost block that has all of its names. So a bound on `x` holds for
    /// each kind of query that has an `x`. `make` gives nothing for a block that a guard leaves out.
    fn add(
        &mut self,
        make: impl Fn(&mut Resolver<'a>) -> Result<Option<Rule>, Fault>,
    ) -> Result<(), Fault> {
        let shape = self.shape;
        let (mut done, mut last_fault): (Vec<ScopeId>, _) = (Vec::new(), None);
        for block in
            (0..shape.scopes.len()).filter(|&scope| scope == ROOT || shape.scopes[scope].is_a_block)
        {
            if done.iter().any(|&outer| shape.is_within(block, outer)) {
                continue;
            }
            let mut resolver = Resolver::in_block(shape, block);
            match make(&mut resolver) {
                Ok(rule) => {
                    done.push(block);
                    self.constraints.extend(rule.map(|rule| Constraint {
                        line: self.line,
                        over: resolver.over,
                        rule,
                    }));
                }
                Err(fault) => last_fault = Some(fault),
            }
        }
        last_fault.filter(|_| done.is_empty()).map_or(Ok(()), Err)
    }

    fn condition(&mut self, condition: &Expr, guards: &[&Expr]) -> Result<(), Fault> {
        for part in conjuncts(condition)? {
            self.holds(&part, guards, |resolver| resolver.term(&part))?;
        }
        Ok(())
    }

    /// Adds that the term which `test` makes of `subject` is true.
    fn holds(
        &mut self,
        subject: &Expr,
        guards: &[&Expr],
        test: impl Fn(&mut Resolver<'a>) -> Result<Term, Fault>,
    ) -> Result<(), Fault> {
        let shape = self.shape;
        self.add(|resolver| {
            [subject].iter().chain(guards).try_for_each(|expr| resolver.bind(expr, &|_| true))?;
            let test = test(resolver)?;
            if test == Term::integer(1) {
                return Ok(None);
            }
            let guard = resolver.guard(guards)?;
            if guard.as_ref().is_some_and(|guard| is_about_another_kind(resolver, guard)) {
                return Ok(None);
            }
            Ok(Some(
                as_distinct(shape, resolver, guard.as_ref(), &test)
                    .unwrap_or(Rule::Holds { guard, test }),
            ))
        })
    }

    fn property(
        &mut self,
        subjects: &[Expr],
        property: &Property,
        guards: &[&Expr],
    ) -> Result<(), Fault> {
        if *property == Property::Distinct && subjects.len() > 1 {
            return self.all_distinct(subjects, guards);
        }
        for subject in subjects {
            let parity = |remainder| {
                let modulo_two =
                    Expr::binary(Operator::Remainder, subject.clone(), Expr::number(2));
                modulo_two.compared(Comparison::Equal, Expr::number(remainder))
            };
            match property {
                Property::Distinct => self.distinct(subject, guards)?,
                Property::Even => self.condition(&parity(0), guards)?,
                Property::Odd => self.condition(&parity(1), guards)?,
                Property::Prime => {
                    self.holds(subject, guards, |resolver| resolver.unary(Unary::IsPrime, subject))?
                }
                Property::Sorted => {
                    self.holds(subject, guards, |resolver| sorted(resolver, subject))?
                }
                Property::Permutation(ends) => {
                    let shape = self.shape;
                    self.holds(subject, guards, |resolver| {
                        fills_a_range(shape, resolver, subject, ends.as_ref())
                    })?;
                    self.distinct(subject, guards)?;
                }
                Property::String(_) | Property::Decimal { .. } => self.add(|resolver| {
                    resolver.bind(subject, &|_| true)?;
                    match resolver.term(subject)? {
                        Term::Cell(cell) if cell.is_general() => {
                            require_no_guard(resolver, guards).map(|()| None)
                        }
                        _ => fault(subject, "a type must be that of a whole variable"),
                    }
                })?,
            }
        }
        Ok(())
    }

    /// Each value differs from each other one, within a list and between lists.
    fn all_distinct(&mut self, subjects: &[Expr], guards: &[&Expr]) -> Result<(), Fault> {
        for (place, subject) in subjects.iter().enumerate() {
            for other in &subjects[place + 1..] {
                self.condition(
                    &subject
                        .clone()
                        .compared(Comparison::Unequal, with_new_indexes(self.shape, other)),
                    guards,
                )?;
            }
            if matches!(subject.head, Head::Run(_))
                || with_new_indexes(self.shape, subject) != *subject
            {
                self.distinct(subject, guards)?;
            }
        }
        Ok(())
    }

    /// In `A_{i,1}, ..., A_{i,K}` the values differ within each `i`. In `A_{i,j}` they all differ.
    fn distinct(&mut self, subject: &Expr, guards: &[&Expr]) -> Result<(), Fault> {
        self.add(|resolver| {
            let item = match &subject.head {
                Head::Run(index) => {
                    resolver.bind(subject, &|letter| letter != index)?;
                    &subject.parts[2]
                }
                _ => subject,
            };
            let mut inner = resolver.nested();
            inner.bind(subject, &|_| true)?;
            require_no_guard(&mut inner, guards)?;
            let components =
                if is_a_tuple(item) { &item.parts[..] } else { std::slice::from_ref(item) };
            let component = |part: &Expr| match subject.head {
                Head::Run(_) => inner.term(&Expr::new(
                    subject.head.clone(),
                    [&subject.parts[..2], std::slice::from_ref(part)].concat(),
                )),
                _ => inner.term(part),
            };
            let key = components.iter().map(component).collect::<Result<_, _>>()?;
            match inner.over.is_empty() {
                true => fault(subject, format!("{subject} is no list")),
                false => Ok(Some(Rule::Distinct { among: inner.over, key })),
            }
        })
    }
}

fn require_no_guard(resolver: &mut Resolver<'_>, guards: &[&Expr]) -> Result<(), Fault> {
    match resolver.guard(guards)? {
        Some(_) => fault(guards[0], "this property must hold for a whole list, with no condition"),
        None => Ok(()),
    }
}

fn is_about_another_kind(resolver: &Resolver<'_>, guard: &Term) -> bool {
    let Some((tag, _)) = resolver.kind_in_hand() else { return false };
    let names_a_kind = |part: &&Term| matches!(part.as_binary(), Some((Binary::Equal, left, Term::Constant(_))) if *left == tag);
    // Had it named this kind, it would have been dropped as always true.
    guard.operands_of(Binary::And).iter().any(names_a_kind)
}

/// An item of a list, and the index of the innermost list that it is in.
fn item_of_a_list(resolver: &mut Resolver<'_>, subject: &Expr) -> Result<(Cell, Index), Fault> {
    if let Term::Cell(cell) = resolver.number(subject)?
        && let Some(&Term::Index(index)) = cell.subscripts.last()
    {
        return Ok((cell, index));
    }
    fault(subject, format!("{subject} is no list"))
}

fn sorted(resolver: &mut Resolver<'_>, subject: &Expr) -> Result<Term, Fault> {
    let (item, index) = item_of_a_list(resolver, subject)?;
    let mut next = item.clone();
    next.subscripts.pop();
    next.subscripts.push(Term::binary(Binary::Add, Term::Index(index), Term::integer(1)));
    Ok(Term::binary(Binary::AtMost, Term::Cell(item), Term::Cell(next)))
}

/// That the items of a list lie between `ends`, and that it has as many as there are integers there.
fn fills_a_range(
    shape: &Shape,
    resolver: &mut Resolver<'_>,
    subject: &Expr,
    ends: Option<&[Expr; 2]>,
) -> Result<Term, Fault> {
    let (item, index) = item_of_a_list(resolver, subject)?;
    let Some((first, last)) = shape.ends(index.scope) else {
        return fault(subject, format!("nothing counts the items of {subject}"));
    };
    let own_ends = [first.clone(), last.clone()];
    let ends = match ends {
        Some([least, most]) => [resolver.term(least)?, resolver.term(most)?],
        None => own_ends.clone(),
    };
    let from_below = Term::binary(Binary::AtMost, ends[0].clone(), Term::Cell(item.clone()));
    let within = Term::binary(
        Binary::And,
        from_below,
        Term::binary(Binary::AtMost, Term::Cell(item), ends[1].clone()),
    );
    if ends == own_ends {
        return Ok(within);
    }
    let [width, own_width] =
        [ends, own_ends].map(|[first, last]| Term::binary(Binary::Subtract, last, first));
    Ok(Term::binary(Binary::And, within, Term::binary(Binary::Equal, width, own_width)))
}

/// Recognises `(x_i, y_i) != (x_j, y_j) if i != j`, which can be checked without trying every pair.
fn as_distinct(
    shape: &Shape,
    resolver: &mut Resolver<'_>,
    guard: Option<&Term>,
    test: &Term,
) -> Option<Rule> {
    let [.., first, second] = &resolver.over[..] else { return None };
    let indexes = [first, second].map(|quantifier| Term::Index(quantifier.index));
    let is_the_pair = |left: &Term, right: &Term| {
        indexes.contains(left) && indexes.contains(right) && left != right
    };
    let tells_them_apart = |part: &&Term| matches!(part.as_binary(), Some((Binary::Unequal | Binary::Less, left, right)) if is_the_pair(left, right));
    // With `i < j <= N`, it follows that `i < N`.
    let is_implied = |part: &&Term| match (part.as_binary(), shape.ends(first.index.scope)) {
        (Some((Binary::Less, left, right)), Some((low, high))) => {
            indexes.contains(left) && right == high || left == low && indexes.contains(right)
        }
        _ => false,
    };
    let parts = guard.map_or(Vec::new(), |guard| guard.operands_of(Binary::And));
    let is_for_all_pairs = parts.is_empty()
        || parts.iter().any(tells_them_apart)
            && parts.iter().all(|part| tells_them_apart(part) || is_implied(part));
    if first.index.scope != second.index.scope || first.outer != second.outer || !is_for_all_pairs {
        return None;
    }
    let component = |difference: &Term| {
        let (Binary::Unequal, Term::Cell(own), Term::Cell(other)) = difference.as_binary()? else {
            return None;
        };
        let mut expected = own.clone();
        let place = own.subscripts.iter().position(|subscript| *subscript == indexes[0])?;
        expected.subscripts[place] = indexes[1].clone();
        (expected == *other).then(|| Term::Cell(own.clone()))
    };
    let key = test.operands_of(Binary::Or).into_iter().map(component).collect::<Option<_>>()?;
    let among = vec![first.clone()];
    resolver.over.truncate(resolver.over.len() - 2);
    Some(Rule::Distinct { among, key })
}
