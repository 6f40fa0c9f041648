use std::collections::HashSet;
use std::fmt::Debug;

use arbitrary::Arbitrary;
use rand::SeedableRng;

use super::*;
use crate::engine::seed::Rng;
use crate::library::debug_text::in_order;

#[derive(Arbitrary, Debug)]
#[expect(dead_code, reason = "only its text is read")]
enum Op {
    Put { key: String, value: i16 },
    Scale(f32, char),
    Batch(Vec<Option<bool>>),
    Clear,
}

#[derive(Arbitrary, Debug)]
#[expect(dead_code, reason = "only its text is read")]
enum Tree {
    Node(Box<Tree>, Box<Tree>),
    Leaf(u8),
}

fn read<T: for<'a> Arbitrary<'a> + Debug>(bytes: &[u8]) -> Consumed {
    Consumed::of(bytes, |source| Some(format!("{:?}", T::arbitrary(source).ok()?)))
}

fn show_rest<T: for<'a> Arbitrary<'a> + Debug>(bytes: &[u8]) -> Option<String> {
    Some(format!("{:?}", T::arbitrary_take_rest(arbitrary::Unstructured::new(bytes)).ok()?))
}

fn graph_of<T: for<'a> Arbitrary<'a> + Debug>() -> TypeGraph {
    learn(&read::<T>, &show_rest::<T>)
}

fn scale(index: u64) -> Scale {
    Scale::of_turn(crate::engine::Turn { seed: 0, index, nth: index })
}

fn text_of<T: for<'a> Arbitrary<'a> + Debug>(plan: &[u64]) -> String {
    let graph = graph_of::<T>();
    let (bytes, drawn) = Decoded::as_values(&graph, &[]).unwrap().encode(plan).unwrap();
    assert_eq!(drawn, Some(plan.len()));
    read::<T>(&bytes).text.unwrap()
}

#[test]
fn a_draw_is_a_choice_a_magnitude_a_sign_or_a_character() {
    assert_eq!(text_of::<Vec<i64>>(&[1, 7, 1, 1, 8, 0, 0]), "[-7, 8]");
    assert_eq!(
        text_of::<(String, Option<u8>, String)>(&[2, 1, 0, 1, 9, 3, 0]),
        r#"("ba", Some(9), "c")"#
    );
}

#[test]
fn any_case_of_a_learnt_type_goes_to_draws_and_back() {
    fn round_trips<T: for<'a> Arbitrary<'a> + Debug>() {
        let (graph, rng) = (graph_of::<T>(), &mut Rng::seed_from_u64(1));
        assert!(graph.is_complete());
        let text = |bytes: &[u8]| in_order(&read::<T>(bytes).text.unwrap()).into_owned();
        for index in 0..200 {
            let bytes = generate(&graph, &read::<T>, scale(index), Reading::Arbitrary, rng);
            let decoded = Decoded::as_values(&graph, &bytes).unwrap();
            let plan = Vec::from_iter(decoded.draws.iter().map(|draw| draw.value));
            assert_eq!(text(&decoded.encode(&plan).unwrap().0), text(&bytes));
        }
    }
    round_trips::<Vec<Op>>();
    round_trips::<(HashSet<u32>, Vec<Vec<i128>>, [u8; 5])>();
}

#[test]
fn a_type_that_nests_is_known_as_one_and_its_cases_end() {
    let (graph, rng) = (graph_of::<Tree>(), &mut Rng::seed_from_u64(1));
    assert!(graph.is_recursive && !graph.is_complete() && !graph.hides_fields);
    let case = |index| {
        read::<Tree>(&generate(&graph, &read::<Tree>, scale(index), Reading::Arbitrary, rng)).text
    };
    let leaves = Vec::from_iter((0..200).filter_map(case).map(|text| text.matches("Leaf").count()));
    assert!(leaves.len() > 180 && leaves.contains(&1) && leaves.iter().any(|&it| it > 20));
}

#[test]
fn a_walk_gives_the_same_value_in_both_readings() {
    fn converts<T: for<'a> Arbitrary<'a> + Debug>() {
        let (graph, rng) = (graph_of::<T>(), &mut Rng::seed_from_u64(1));
        for index in 0..100 {
            let bytes = generate(&graph, &read::<T>, scale(index), Reading::TakeRest, rng);
            let walk = Walk::of(&graph, &bytes, Reading::TakeRest).unwrap();
            let [ours, fuzzers] = [Reading::Arbitrary, Reading::TakeRest]
                .map(|it| walk.to_bytes(&graph, it).unwrap());
            assert_eq!(read::<T>(&ours).text, show_rest::<T>(&bytes));
            assert_eq!(show_rest::<T>(&fuzzers), show_rest::<T>(&bytes));
        }
    }
    converts::<String>();
    converts::<(String, u8, String)>();
    converts::<(Vec<Op>, Option<String>)>();
    converts::<Op>();
}

#[test]
fn no_tag_is_taken_for_a_hidden_field() {
    #[derive(Arbitrary, Debug)]
    #[expect(dead_code, reason = "only its text is read")]
    enum Json {
        Null,
        Number(i32),
        Text(String),
        List(Vec<Json>),
        Pair(Box<Json>, Box<Json>),
    }
    assert!(!graph_of::<Json>().hides_fields && !graph_of::<Vec<Op>>().hides_fields);
}
