//! Draws a legal input.
//!
//! | File | Job |
//! |---|---|
//! | `request` | What is asked for |
//! | `inventor` | Supplies the builder with random values |
//! | `sizes` | Chooses the counts and the lengths |
//! | `manner` | What a variable keeps to: a `habit` for its values, the shape of its `column`, and its `spelling` |
//! | `edges` | The shapes of graphs |
//! | `bulk` | Fills a long list quickly |
//! | `coincidence`, `dictionary` | Values that equal something else: in the input, or in a program's source |
//! | `tiniest` | Lists inputs in order, with no chance in it |

mod bulk;
mod coincidence;
mod column;
mod dictionary;
mod edges;
mod habit;
mod inventor;
mod manner;
mod request;
mod sizes;
mod spelling;
mod tiniest;

use rand::{RngExt, SeedableRng};

use super::build::{Effort, finished, grow};
use super::partial::Stuck;
use super::rules::Rules;
use crate::engine::Cancelled;
use crate::engine::seed::Rng;
pub(crate) use dictionary::Dictionary;
use inventor::Inventor;
use manner::{JURY, Style};
pub(crate) use request::{Drawn, Pattern, Request};
pub(super) use sizes::sizes_of;
pub(crate) use sizes::{Focus, MOST_ITEMS, Scale};
pub(crate) use tiniest::Tiniest;

pub(crate) const JURY_TESTS: usize = JURY.len();

/// Manners and sizes are drawn anew for each attempt. The later ones are smaller.
const ATTEMPTS: usize = 40;
const ATTEMPTS_AT_ONE_SCALE: usize = 4;
const SMALLEST_SCALE: usize = 4;
const USUAL_EFFORT: Effort = Effort { most_rows: 5000, fuel: 400_000 };
/// For a spec whose smallest input is large.
const GREATEST_EFFORT: Effort = Effort { most_rows: MOST_ITEMS, fuel: 5_000_000 };
/// A list may have a few times the rows that its count says, as one of `2N` does.
const ROWS_FOR_AN_ITEM: usize = 4;
const LONGEST_TEXT: usize = 48 << 20;
/// One case in this many gets a coincidence, unless it is longer than this.
const RARITY_OF_COINCIDENCES: u32 = 4;
const LONGEST_WITH_A_COINCIDENCE: usize = 64 << 10;
const TRIES_FOR_A_COINCIDENCE: usize = 4;

/// An error has the line that most recently stood in the way, unless only the size did.
pub(super) fn generate(
    rules: &Rules,
    request: Request,
    dictionary: &Dictionary,
    cancelled: Cancelled<'_>,
) -> Result<Drawn, Stuck> {
    let rng = &mut Rng::seed_from_u64(request.seed);
    let (mut scale, mut effort, mut blamed) = (request.scale, USUAL_EFFORT, None);
    let mut failures_at_this_scale = 0;
    for attempt in (1..=ATTEMPTS).take_while(|_| !cancelled()) {
        // A pattern may not suit the spec, and filling lists whole may not meet its constraints. So the
        // attempts at one scale have and lack each.
        let (has_its_pattern, fills_whole) =
            [(true, true), (false, true), (true, false), (false, false)][failures_at_this_scale];
        let style = match request.pattern {
            Pattern::Jury(nth) if has_its_pattern => JURY.get(nth).copied(),
            Pattern::Distinct if has_its_pattern => Some(Style::DISTINCT),
            Pattern::Plain if has_its_pattern => Some(Style::PLAIN),
            _ => None,
        };
        if let Scale::Items(most, _) = scale {
            effort.most_rows = most.saturating_mul(ROWS_FOR_AN_ITEM).max(USUAL_EFFORT.most_rows);
        }
        let mut inventor = Inventor::new(rules, dictionary, scale, style, rng);
        (inventor.fills_whole, inventor.cancelled) = (fills_whole, cancelled);
        let (tree, items) = (grow(rules, &mut inventor, effort), inventor.sizer.items);
        let drawn = tree.and_then(|tree| {
            let (text, profile) = finished(rules, &tree)?;
            (text.len() <= LONGEST_TEXT).then_some(()).ok_or(Stuck(None))?;
            let may_coincide = style.is_none() && text.len() <= LONGEST_WITH_A_COINCIDENCE;
            let is_wanted = may_coincide && rng.random_ratio(1, RARITY_OF_COINCIDENCES);
            let coincidence = (0..TRIES_FOR_A_COINCIDENCE).filter(|_| is_wanted).find_map(|_| {
                finished(rules, &coincidence::planted(rules, &tree, dictionary, rng)?).ok()
            });
            let (text, profile) = coincidence.unwrap_or((text, profile));
            Ok(Drawn { text, profile, items })
        });
        let Err(Stuck(line)) = drawn else { return drawn };
        blamed = line.or(blamed);
        failures_at_this_scale =
            line.map_or(0, |_| (failures_at_this_scale + 1) % ATTEMPTS_AT_ONE_SCALE);
        match (scale, line) {
            _ if failures_at_this_scale > 0 => {}
            (Scale::Items(most, focus), _) => {
                // After a few large failures, most attempts must be left for small cases.
                let factor = if attempt <= 2 * ATTEMPTS_AT_ONE_SCALE { 4 } else { 64 };
                scale = match most.min(items) / factor {
                    0..=SMALLEST_SCALE => Scale::Small(SMALLEST_SCALE),
                    fewer => Scale::Items(fewer, focus),
                };
                effort = USUAL_EFFORT;
            }
            // A spec whose smallest input is large gets few attempts.
            (_, Some(_))
                if effort.fuel == GREATEST_EFFORT.fuel && attempt > 2 * ATTEMPTS_AT_ONE_SCALE =>
            {
                break;
            }
            (Scale::Small(own), Some(_)) => {
                (scale, effort) = (Scale::Small((own / 2).max(SMALLEST_SCALE)), USUAL_EFFORT);
            }
            (Scale::Small(own @ 1..), None) => scale = Scale::Small(own / 4),
            _ if effort.fuel < GREATEST_EFFORT.fuel => effort = GREATEST_EFFORT,
            _ => break,
        }
    }
    Err(Stuck(blamed))
}
