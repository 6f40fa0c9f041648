//! A generated case as the draws that its generator made.

use std::sync::Arc;

use super::case::{Case, Origin, Recipe};
use super::maker::CaseMaker;
use crate::draws::steering::Course;
use crate::draws::{Draws, Plan, Recording};
use crate::engine::{Cancelled, IsOver};

pub(super) struct GeneratorRun<'a> {
    maker: &'a CaseMaker,
    recipe: Arc<Recipe>,
    draws: Draws,
    is_over: IsOver<'a>,
}

impl<'a> GeneratorRun<'a> {
    /// Runs the generator again. It gives nothing unless that prints the same case.
    pub fn of(case: &Case, maker: &'a CaseMaker, is_over: IsOver<'a>) -> Option<Self> {
        let Origin::Generated(recipe) = &case.origin else { return None };
        let generator = &maker.generators[recipe.generator];
        let record = || {
            generator.can_be_steered(is_over).ok()?.then_some(())?;
            let (input, draws) = generator.record(recipe.seed, &recipe.course, is_over).ok()?;
            (input == case.input).then(|| draws.into())
        };
        let draws = recipe.draws.get_or_init(record).clone()?;
        Some(GeneratorRun { maker, recipe: recipe.clone(), draws, is_over })
    }

    /// Only so many draws are recorded, so those after them still follow the tail.
    fn course(&self, plan: Plan) -> Course {
        Course { plan, tail: self.recipe.course.tail }
    }
}

impl Recording for GeneratorRun<'_> {
    type Case = Case;

    fn draws(&self) -> &Draws {
        &self.draws
    }

    fn replay(&self, plan: Plan, cancelled: Cancelled<'_>) -> Option<Case> {
        self.maker
            .printed(self.recipe.generator, self.recipe.seed, self.course(plan), cancelled)
            .ok()
    }

    fn count_draws(&self, plan: &[u64]) -> Option<usize> {
        let generator = &self.maker.generators[self.recipe.generator];
        let (_, draws) =
            generator.record(self.recipe.seed, &self.course(plan.to_vec()), self.is_over).ok()?;
        Some(draws.len())
    }
}
