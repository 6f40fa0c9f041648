//! What the known inputs teach of a problem's text.

use std::sync::Arc;

use bytes::Bytes;

use super::coarse::Outline;
use super::grammar::{Part, formless};
use super::infer::infer;
use super::invariants::Traits;
use super::measures::Measures;
use super::memory::Memory;
use super::page::Page;
use super::reading::Reading;
use super::view::View;

pub(crate) struct Knowledge {
    /// The best first. With a validator, the last fits any text.
    models: Vec<Model>,
    /// What the known inputs share under the best format. Only kept if there is no validator.
    shared: Option<Traits>,
    /// Whether an input had too many tokens to teach more than its format.
    is_partial: bool,
}

struct Model {
    format: Vec<Part>,
    measures: Measures,
}

impl Knowledge {
    /// `inputs` are legal. Without a validator to judge edits, they must keep what those share.
    pub fn new(inputs: &[Bytes], has_validator: bool) -> Knowledge {
        let pages: Vec<Arc<Page>> = inputs.iter().cloned().map(Page::new).map(Arc::new).collect();
        let readings = |format: &[Part]| {
            Vec::from_iter(pages.iter().filter_map(|page| affordable_reading(page, format)))
        };
        let mut formats = infer(&Vec::from_iter(pages.iter().map(|page| &**page)));
        match has_validator {
            true => formats.push(formless()),
            false => formats.truncate(1),
        }
        let model = |format: Vec<Part>| {
            let measures = readings(&format)
                .iter()
                .fold(Measures::default(), |all, it| all.merged(&Measures::of(it)));
            Model { format, measures }
        };
        let models: Vec<Model> = formats.into_iter().map(model).collect();
        let shared = (!has_validator).then(|| {
            let (mut traits, Model { format, measures }) = (Traits::default(), &models[0]);
            readings(format)
                .into_iter()
                .for_each(|reading| traits.add(&View::new(reading, measures.clone())));
            traits
        });
        let is_partial = !pages.iter().all(|page| can_afford(page, &models[0].format));
        Knowledge { models, shared, is_partial }
    }

    /// Whether it could learn much more from `text`, which is a cut of an input that had too many tokens.
    #[cfg(feature = "cli")]
    pub fn is_outgrown_by(&self, text: &Bytes) -> bool {
        self.is_partial && can_afford(&Page::new(text.clone()), &self.models[0].format)
    }

    /// Whether an edit may be tried: always, if a validator will judge it.
    pub fn allows(&self, text: &Bytes) -> bool {
        let (Some(shared), measures) = (&self.shared, &self.models[0].measures) else {
            return true;
        };
        if self.is_partial {
            return true;
        }
        let Some(reading) = self.best_reading(text) else { return false };
        let own = Measures::of(&reading);
        shared.are_kept_by(&View::new(reading, measures.clone().merged(&own)), &own, measures)
    }

    /// Whether `text` is like the known inputs, so that knowing it too would change little.
    pub fn explains(&self, text: &Bytes) -> bool {
        self.models[0].format != formless()
            && self.best_reading(text).is_some()
            && self.allows(text)
    }

    /// Whether a format that was inferred fits `text`, or none could be inferred.
    #[cfg(feature = "cli")]
    pub fn has_a_format_for(&self, text: &Bytes) -> bool {
        let (page, formless) = (Page::new(text.clone()), formless());
        let mut inferred = self.models.iter().filter(|model| model.format != formless).peekable();
        inferred.peek().is_none()
            || inferred.any(|model| super::grammar::walk(&page, &model.format, &mut ()).is_some())
    }

    /// `text` under the best format, if it fits that.
    pub(super) fn best_reading(&self, text: &Bytes) -> Option<Reading> {
        Reading::new(Arc::new(Page::new(text.clone())), &self.models[0].format)
    }

    pub(super) fn has_validator(&self) -> bool {
        self.shared.is_none()
    }

    /// `text` under each format that fits it, the best first.
    pub(super) fn views(&self, text: &Bytes) -> impl Iterator<Item = Arc<View>> {
        self.views_of(Arc::new(Page::new(text.clone())))
    }

    /// The same, as far as there is memory for them.
    pub(super) fn views_of(&self, page: Arc<Page>) -> impl Iterator<Item = Arc<View>> {
        let (mut memory, mut has_one) = (Memory::of(&page), false);
        self.models.iter().enumerate().filter_map(move |(at, Model { format, measures })| {
            let is_last_resort = has_one && at + 1 == self.models.len();
            let is_wanted = !is_last_resort && memory.take_a_reading(&page, format);
            let reading = is_wanted.then(|| Reading::new(page.clone(), format))??;
            has_one = true;
            let measures = Measures::of(&reading).merged(measures);
            Some(Arc::new(View::new(reading, measures)))
        })
    }

    /// For a page that there is no memory to read in full.
    pub(super) fn outline(&self, page: &Arc<Page>) -> Option<Outline> {
        self.models.iter().find_map(|model| Outline::new(page.clone(), &model.format))
    }
}

fn can_afford(page: &Page, format: &[Part]) -> bool {
    Memory::of(page).take_a_reading(page, format)
}

fn affordable_reading(page: &Arc<Page>, format: &[Part]) -> Option<Reading> {
    can_afford(page, format).then(|| Reading::new(page.clone(), format))?
}
