use std::sync::Arc;

use super::*;

fn draws(bound: u64, values: &[u64]) -> Arc<[Draw]> {
    values.iter().map(|&value| Draw { bound, value }).collect()
}

/// The deletions for a first draw of one less, which then leads to `drawn` draws.
fn deletions(draws: Arc<[Draw]>, drawn: usize) -> Vec<Plan> {
    let less = draws[0].value - 1;
    let shortening = shortenings(draws).find(|it| it.plan()[0] == less).unwrap();
    (0..Shortening::MOST_DELETIONS).filter_map(|nth| shortening.deletion(drawn, nth)).collect()
}

#[test]
fn a_lower_size_deletes_the_draws_of_any_item() {
    // A size from 1, and then its items.
    assert_eq!(deletions(draws(10, &[2, 7, 8, 9]), 3), [[1, 8, 9], [1, 7, 9], [1, 7, 8]]);
    assert!(deletions(draws(10, &[2, 4, 5, 6, 7, 8, 9]), 5).contains(&vec![1, 4, 6, 7, 9]));
    assert!(deletions(draws(10, &[2, 7, 8, 9]), 4).is_empty());
}

#[test]
fn a_draw_goes_lower_or_to_the_middle_and_a_run_to_zero() {
    let plans: Vec<Plan> = lowered(draws(21, &[7, 3, 5, 6])).collect();
    for wanted in [[0, 3, 5, 6], [6, 3, 5, 6], [7, 10, 5, 6], [7, 3, 0, 0]] {
        assert!(plans.contains(&wanted.to_vec()), "{wanted:?}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_first_plans_are_small_and_the_rest_reach_each_corner() {
    use rand::SeedableRng;

    use super::plan::LARGEST;
    use crate::engine::seed::Rng;

    let rng = &mut Rng::seed_from_u64(1);
    let plans = steering::ALL.map(|steering| steering.plan(false, rng));
    assert!(plans[..steering::SMALL.len()].iter().all(|plan| plan[0] < 4));
    let has_tail = |is: fn(&[u64]) -> bool| plans.iter().any(|plan| is(&plan[4..]));
    assert!(has_tail(|tail| tail.iter().all(|&it| it == 0)));
    assert!(has_tail(|tail| tail.iter().all(|&it| it == LARGEST)));
    assert!(has_tail(|tail| tail.iter().all(|&it| it == tail[0] && (4..LARGEST).contains(&it))));
    assert!(has_tail(|tail| tail.contains(&0) && tail.contains(&LARGEST)));
}

/// Whether `pass` proposes `wanted`, where the places go round `0..period`.
fn proposes(pass: Thorough, period: usize, values: &[u64], wanted: &[u64]) -> bool {
    let (draws, places) = (draws(256, values), (0..values.len()).map(|at| at % period).collect());
    pass.edits(&draws, &places).any(|edit| edit.applied_to(&draws) == wanted)
}

#[test]
fn each_thorough_pass_makes_its_own_kind_of_edit() {
    assert!(proposes(Thorough::Delete, 2, &[1, 7, 1, 8, 1, 9, 0], &[1, 7, 1, 9, 0]));
    assert!(!proposes(Thorough::Delete, 2, &[1, 7, 1, 8, 1, 9, 0], &[1, 7, 1, 1, 9, 0]));
    assert!(proposes(Thorough::Flatten, 2, &[1, 7, 1, 8, 1, 9, 0], &[1, 0, 1, 0, 1, 0, 0]));
    assert!(proposes(Thorough::Together, 1, &[57, 200, 57], &[0, 1, 0]));
    assert!(proposes(Thorough::Bisect, 1, &[9, 133], &[9, 100]));
    assert!(proposes(Thorough::Splice, 1, &[7, 8, 1], &[8, 0]));
    assert!(proposes(Thorough::Trade, 1, &[200, 100], &[45, 255]));
    assert!(proposes(Thorough::Widen, 1, &[0xfe, 0xff], &[0xff, 0xff]));
}
