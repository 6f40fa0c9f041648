//! The conditions after `if`. Statements repeat each index's range there, and that is dropped.

use super::error::Fault;
use super::resolve::{Resolver, all, letters_in_range};
use super::shape::Extent;
use super::syntax::Expr;
use super::term::{Binary, Index, Term};

impl Resolver<'_> {
    /// All of `guards` as one term, without the parts that always hold, such as `1 <= i <= N`.
    pub fn guard(&mut self, guards: &[&Expr]) -> Result<Option<Term>, Fault> {
        let mut terms = Vec::new();
        for guard in guards {
            // An index that no list has may be that of the test or the query.
            let mut own = self.clone();
            let block = self.block.and_then(|block| self.shape.lists_to(block).last());
            for letter in letters_in_range(guard) {
                if own.index(letter).is_none() {
                    own.letters.extend(block.map(|block| (letter.to_owned(), Index::of(block))));
                }
            }
            terms.extend(own.term(guard)?.operands_of(Binary::And).into_iter().cloned());
        }
        terms.retain(|term| !self.always_holds(term));
        Ok(all(terms))
    }

    fn always_holds(&self, term: &Term) -> bool {
        let Some((operator, left, right)) = term.as_binary() else {
            return *term == Term::integer(1);
        };
        if operator == Binary::Equal {
            return self.kind_in_hand().is_some_and(|(tag, value)| (&tag, &value) == (left, right));
        }
        let margin = match operator {
            Binary::AtMost => 0,
            Binary::Less => 1,
            _ => return false,
        };
        let ends = |side: &Term| match side {
            Term::Index(index) => self.shape.ends(index.scope),
            _ => None,
        };
        let greatest = ends(left).map_or(left, |(_, last)| last).as_offset();
        let least = ends(right).map_or(right, |(first, _)| first).as_offset();
        greatest.0 == least.0 && greatest.1 + margin <= least.1
    }

    /// In the block of one kind of query: the tag, and its value there.
    pub fn kind_in_hand(&self) -> Option<(Term, Term)> {
        match &self.shape.scopes[self.block?].extent {
            Extent::Kind { tag, value } => {
                Some((Term::Cell(self.shape.own_cell(*tag)), Term::Constant(value.clone())))
            }
            _ => None,
        }
    }
}
