//! Draws cases from a folder's spec, or from the one that is learnt from its validator.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;

use super::case::{Case, Drawing, Origin};
use super::maker::CaseMaker;
use crate::engine::{Cancelled, Halt};
use crate::format::{Bound, Drawn, Probed, Profile, Request, Spec, formats_of, readings_of};

const UNPOISONED: &str = "nothing panics with this lock";
const NOT_LEARNT: &str = "the validator accepted no new input in any format that was inferred, so no case is much \
    larger than yours. More samples may help, and a spec would";
const CUT_OFF: &str = "the time ran out while the validator was asked for its limits, so no case is much larger than \
    yours. --time gives it more, and a spec would spare it the questions";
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
                let learnt = self
                    .probe(cancelled)
                    .inspect_err(|_| self.was_probing_cut_off.store(true, Relaxed))?;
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
        let learnt = Probed::learn(readings_of(&inputs), &inputs, &accepts);
        if cancelled() { Err(Halt::Cancelled) } else { Ok(learnt.unwrap_or_default()) }
    }

    /// With only the bounds that are stated, or that the validator showed.
    pub fn bounds_of(&self, seen: &Profile) -> Vec<Bound> {
        let shown = self.spec().or_else(|| Some(&self.probed.1.get()?.as_ref()?.shown));
        shown.map_or(Vec::new(), |spec| spec.bounds(seen))
    }

    /// If the validator kept the cases small.
    pub fn warning_about_limits(&self) -> Option<String> {
        let probed = match self.probed.1.get() {
            None => return self.was_probing_cut_off.load(Relaxed).then(|| CUT_OFF.to_owned()),
            Some(None) => return Some(NOT_LEARNT.to_owned()),
            Some(Some(probed)) => probed,
        };
        let names = Vec::from_iter(probed.unlimited.iter().map(|size| size.name.as_str()));
        (!names.is_empty()).then(|| {
            format!(
                "the validator has no limit on the size {}, so the largest cases were not tried",
                names.join(" or ")
            )
        })
    }

    /// A validator with no limit on a size does not show that a larger one than the user's is legal.
    pub fn doubt_a_size(&self, case: &Case) -> Option<String> {
        let size = self.probed.1.get()?.as_ref()?.unlimited_in(&case.input)?;
        Some(format!(
            "the validator has no limit on the size {}, which is at most {} in your own cases. Give it the \
             problem's limit",
            size.name, size.most_in_the_examples
        ))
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
