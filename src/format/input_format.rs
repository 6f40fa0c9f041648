//! A format: the grammar that legal inputs fit, and the constraints that they keep.

use std::sync::Arc;

use super::constraints::{Constraints, Domains};
use super::grammar::{Part, any_lines};
use super::memory::Memory;
use super::parsed::ParsedInput;
use super::tokenized::Tokenized;
use super::tree::Tree;
use super::walk::walk;

pub(super) struct Format {
    pub grammar: Vec<Part>,
    constraints: Constraints,
}

impl Format {
    /// The format of `examples`, which all fit `grammar`. One with too many tokens to parse teaches
    /// nothing. The properties of lists are slow to learn, and are only needed by [`Format::allows`].
    pub fn learn(grammar: Vec<Part>, examples: &[Arc<Tokenized>], with_properties: bool) -> Format {
        let affordable =
            examples.iter().filter(|input| Memory::of(input).take_a_tree(input, &grammar));
        let trees = affordable.filter_map(|input| Tree::parse(input.clone(), &grammar));
        let constraints = Constraints::learn(trees.collect(), with_properties);
        Format { grammar, constraints }
    }

    /// Nothing if the text does not fit the grammar. It need not keep the constraints.
    pub fn parse(&self, input: &Arc<Tokenized>) -> Option<ParsedInput> {
        let tree = Tree::parse(input.clone(), &self.grammar)?;
        let domains = Domains::of(&tree).merged(&self.constraints.domains);
        Some(ParsedInput::new(tree, domains))
    }

    /// Whether the text fits the grammar.
    pub fn fits(&self, input: &Tokenized) -> bool {
        walk(input, &self.grammar, &mut ()).is_some()
    }

    /// Whether it keeps the constraints too.
    pub fn allows(&self, input: &Arc<Tokenized>) -> bool {
        Tree::parse(input.clone(), &self.grammar).is_some_and(|tree| self.constraints.allow(tree))
    }

    /// Whether there is memory for the text's tree.
    pub fn can_afford(&self, input: &Tokenized) -> bool {
        Memory::of(input).take_a_tree(input, &self.grammar)
    }

    /// Whether it is the one that any text fits.
    pub fn says_nothing(&self) -> bool {
        self.grammar == any_lines()
    }
}
