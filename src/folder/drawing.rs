//! Draws cases from a folder's spec, or from the one that is learnt from its validator.

use std::sync::Arc;

use bytes::Bytes;

use super::case::{Case, Drawing, Origin};
use super::maker::CaseMaker;
use crate::engine::{Cancelled, Halt};
use crate::format::{Drawn, Probed, Request, Spec, formats_of};
use crate::text;

const UNPOISONED: &str = "nothing panics with this lock";
/// Past this many, the tiniest cases are no longer tiny.
const MOST_TINIEST: usize = 3000;

impl CaseMaker {
    /// Whether [`CaseMaker::spec_to_draw_from`] may give one.
    pub fn may_draw(&self) -> bool {
        self.spec().is_some() || self.can_edit()
    }

    /// The first call in a folder with no spec puts many questions to the validator.
    pub fn spec_to_draw_from(&self, cancelled: Cancelled<'_>) -> Result<Option<&Spec>, Halt> {
        let (learning, probed) = &self.probed;
        if self.spec().is_none() && self.can_edit() && probed.get().is_none() {
            let _alone = learning.lock().expect(UNPOISONED);
            if probed.get().is_none() {
                let learnt = self.probe(cancelled)?;
                probed.get_or_init(|| learnt);
            }
        }
        Ok(self.spec_so_far())
    }

    /// The stated spec, or else what has been learnt.
    pub fn spec_so_far(&self) -> Option<&Spec> {
        self.spec().or_else(|| Some(&self.probed.1.get()?.as_ref()?.spec))
    }

    fn probe(&self, cancelled: Cancelled<'_>) -> Result<Option<Probed>, Halt> {
        let examples = self.examples(cancelled)?;
        let Some(example) = examples.cases.first().filter(|_| examples.are_small()) else {
            return Ok(None);
        };
        let accepts = |input: &Bytes| {
            // The limits serve every group of a package, so they are looked for under the usual flags.
            let probe = example.edited(None, input.clone(), self.validators.provenance());
            self.validators.accept_a_probe(&Case { flags: self.flags.clone(), ..probe }, cancelled)
        };
        let inputs = examples.inputs();
        let learnt = Probed::learn(formats_of(&inputs), &inputs, &accepts);
        if cancelled() { Err(Halt::Cancelled) } else { Ok(learnt.unwrap_or_default()) }
    }

    /// If the validator kept the cases small.
    pub fn warning_about_limits(&self) -> Option<String> {
        let Some(probed) = self.probed.1.get()? else {
            return Some(
                "no format was found in which the validator accepts new inputs, so no case is much larger \
                 than yours. A spec would say how to make those".to_owned(),
            );
        };
        (!probed.unlimited.is_empty()).then(|| {
            let format = Vec::from_iter(probed.spec.to_string().lines().take(1).map(text::excerpt)).concat();
            format!(
                "the validator showed no limit on {} in `{format} …`, so that stayed as small as in your cases",
                probed.unlimited.join(" or ")
            )
        })
    }

    /// A validator has yet to accept it.
    pub fn drawn(&self, request: Request, cancelled: Cancelled<'_>) -> Option<Case> {
        let drawn = self.spec_so_far()?.draw(request, &self.dictionary, cancelled)?;
        Some(self.case_of(drawn, Some(request)))
    }

    /// The case at this place among the tiniest, if there are as many.
    pub fn tiniest(&self, place: usize) -> Option<Case> {
        let spec = self.spec_so_far().filter(|_| place < MOST_TINIEST)?;
        let (cases, rest) = &mut *self.tiniest.lock().expect(UNPOISONED);
        let (rest, lacking) =
            (rest.get_or_insert_with(|| spec.tiniest()), (place + 1).saturating_sub(cases.len()));
        cases.extend(rest.take(lacking).map(|drawn| self.case_of(drawn, None)));
        cases.get(place).cloned()
    }

    /// How many legal inputs the stated spec has, if all of them are among the tiniest.
    pub fn count_all_inputs(&self) -> Option<u64> {
        self.spec()?.count_inputs(MOST_TINIEST).map(|count| count as u64)
    }

    fn case_of(&self, Drawn { text, profile, items }: Drawn, request: Option<Request>) -> Case {
        let origin = Origin::Drawn(Arc::new(Drawing { request, profile, items }));
        Case::new(text, origin, self.validators.provenance(), &self.flags)
    }

    /// A long input in a few words, by the spec or else by the format that the examples have.
    pub fn describe(&self, input: &Bytes) -> Option<String> {
        self.spec_so_far().and_then(|spec| spec.describe(input)).or_else(|| {
            let examples =
                self.examples.get().filter(|known| known.are_small() && !known.cases.is_empty());
            let inputs = examples.map_or(vec![input.clone()], |examples| examples.inputs());
            formats_of(&inputs).find_map(|format| format.describe(input))
        })
    }
}
