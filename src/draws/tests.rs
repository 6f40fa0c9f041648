use rand::SeedableRng;

use super::passes::*;
use super::*;
use crate::engine::Cancelled;
use crate::engine::seed::Rng;

/// A generator whose case is its plan. It draws a list that is one longer than its first draw says.
struct Echo {
    draws: Draws,
}

impl Recording for Echo {
    type Case = Plan;

    fn draws(&self) -> &Draws {
        &self.draws
    }

    fn replay(&self, plan: Plan, _: Cancelled<'_>) -> Option<Plan> {
        Some(plan)
    }

    fn count_draws(&self, plan: &[u64]) -> Option<usize> {
        Some(plan[0] as usize + 2)
    }
}

/// The places go round `0..period`.
fn echo(bound: u64, period: u64, values: &[u64]) -> Echo {
    let draw = |(at, &value)| Draw { bound, value, place: at % period };
    Echo { draws: (0..).zip(values).map(draw).collect() }
}

fn proposes(pass: DrawPass, echo: Echo, wanted: &[u64]) -> bool {
    pass.proposals(echo).any(|proposal| proposal(&|| false).is_some_and(|plan| plan == wanted))
}

#[test]
fn each_pass_makes_what_its_comment_shows() {
    let cases: [(DrawPass, u64, &[u64], &[u64]); 11] = [
        (DELETE, 256, &[7, 8, 9], &[7, 9]),
        (FLATTEN, 256, &[70, 5, 70], &[0, 0, 0]),
        (FLATTEN, 256, &[70, 5, 70], &[2, 1, 2]),
        (LOWER, 0, &[4731], &[473]),
        (LOWER, 0, &[4731], &[999]),
        (LOWER, 0, &[70, 15, 70], &[7, 15, 7]),
        (SWEEP, 0, &[1337], &[57]),
        (TRADE, 256, &[200, 100], &[45, 255]),
        (BISECT, 0, &[9000], &[7875]),
        (PAIRS, 0, &[500, 503], &[1, 4]),
        (WIDEN, 256, &[0xfe, 0xff], &[0xff, 0xff]),
    ];
    for (pass, bound, values, wanted) in cases {
        assert!(proposes(pass, echo(bound, 1, values), wanted), "{values:?} to {wanted:?}");
    }
}

#[test]
fn places_say_where_items_begin_and_which_draws_go_together() {
    // A flag before each item says that the list goes on.
    let list = || echo(256, 2, &[1, 7, 1, 8, 1, 9, 0]);
    assert!(proposes(DELETE, list(), &[1, 7, 1, 9, 0]));
    assert!(!proposes(DELETE, list(), &[1, 7, 1, 1, 9, 0]));
    assert!(proposes(FLATTEN, list(), &[1, 0, 1, 0, 1, 0, 0]));
}

#[test]
fn a_lower_size_deletes_the_draws_of_any_item() {
    for wanted in [[1, 8, 9], [1, 7, 9], [1, 7, 8]] {
        assert!(proposes(SHORTEN, echo(10, 1, &[2, 7, 8, 9]), &wanted));
    }
}

#[test]
fn a_bias_stays_within_its_bound_and_reaches_its_boundaries() {
    let rng = &mut Rng::seed_from_u64(1);
    let mut drawn = |bias: Bias| Vec::from_iter((0..2000).map(|_| bias.draw(70_000, rng)));
    let boundaries = drawn(Bias::Boundary);
    assert!([0, 127, 256, 1000, 69_999, 70_000].iter().all(|value| boundaries.contains(value)));
    assert_eq!(boundaries.iter().max(), Some(&70_000));
    let short = drawn(Bias::AnyMagnitude).into_iter().filter(|&value| value < 256).count();
    assert!((800..1300).contains(&short), "{short}");
}

#[test]
fn a_mutation_changes_a_few_draws_within_their_bounds() {
    let (rng, values) = (&mut Rng::seed_from_u64(1), [5, 6, 7, 8, 9]);
    let plans =
        Vec::from_iter((0..300).flat_map(|_| mutated(&echo(10, 1, &values), rng, &|| false)));
    assert!(plans.iter().all(|plan| plan.len() == 5 && plan.iter().all(|&value| value < 10)));
    assert!(plans.contains(&vec![6, 5, 7, 8, 9]) && plans.contains(&vec![5, 6, 0, 8, 9]));
}

#[cfg(feature = "cli")]
#[test]
fn the_first_plans_are_small_and_the_rest_reach_each_boundary() {
    let rng = &mut Rng::seed_from_u64(1);
    let plans = steering::ALL.map(|steering| steering.plan(false, rng));
    assert!(plans[..steering::SMALL.len()].iter().all(|plan| plan[0] < 4));
    let has_values = |are: fn(&[u64]) -> bool| plans.iter().any(|plan| are(&plan[4..]));
    assert!(has_values(|values| values.iter().all(|&value| value == 0)));
    assert!(has_values(|values| values.iter().all(|&value| value == u64::MAX)));
    assert!(has_values(|values| values[0] > 1 << 32
        && values[0] < u64::MAX
        && values[0] == values[99]));
    assert!(has_values(|values| values.contains(&0) && values.contains(&u64::MAX)));
}
