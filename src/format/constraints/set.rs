//! Learns the constraints of a format, and checks a text against them.

use super::domains::Domains;
use super::properties::Properties;
use crate::format::parsed::ParsedInput;
use crate::format::tree::Tree;

/// What all examples have in common. That is a guess at what the problem's statement demands.
pub(in crate::format) struct Constraints {
    pub domains: Domains,
    properties: Properties,
}

impl Constraints {
    pub fn learn(examples: Vec<Tree>, with_properties: bool) -> Constraints {
        let domains =
            examples.iter().fold(Domains::default(), |all, tree| all.merged(&Domains::of(tree)));
        let mut properties = Properties::default();
        for tree in examples.into_iter().filter(|_| with_properties) {
            properties.add(&ParsedInput::new(tree, domains.clone()));
        }
        Constraints { domains, properties }
    }

    pub fn allow(&self, tree: Tree) -> bool {
        let own = Domains::of(&tree);
        self.domains.contain(&own)
            && self.properties.hold_in(&ParsedInput::new(tree, own.merged(&self.domains)))
    }
}
