use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use twinsolve::twins;

use crate::{Input, wrong_if};

type Goal<T> = (&'static str, fn(&T) -> bool);

#[track_caller]
fn reaches<T: Input, const N: usize>(goals: [Goal<T>; N]) {
    let is_reached = goals.map(|_| AtomicBool::new(false));
    let look = |input: &T| {
        goals
            .iter()
            .zip(&is_reached)
            .for_each(|((_, is), flag)| _ = flag.fetch_or(is(input), Relaxed));
        false
    };
    assert!(twins(look, |_| false).seed(1).cases(2000).run().unwrap().input().is_none());
    for ((name, _), is_reached) in goals.iter().zip(&is_reached) {
        assert!(is_reached.load(Relaxed), "{name}");
    }
}

#[test]
fn lists_are_long_and_have_runs_and_repeats() {
    reaches::<Vec<u64>, _>([
        ("empty", Vec::is_empty),
        ("a thousand different items", |list| HashSet::<&u64>::from_iter(list).len() >= 1000),
        ("a long run with a few changes", |list| {
            list.len() > 200 && (2..8).contains(&list.chunk_by(|a, b| a == b).count())
        }),
        ("a large key that comes again", |list| {
            list.len() > 9
                && list[0] > 1 << 40
                && list[0] != list[1]
                && list[2..].contains(&list[0])
        }),
        ("sorted", |list| list.is_sorted() && list.chunk_by(|a, b| a == b).count() > 50),
    ]);
}

#[test]
fn each_type_reaches_its_extremes() {
    reaches::<(i8, u16, i32, u64, i128, f32, char), _>([
        ("i8::MIN", |it| it.0 == i8::MIN),
        ("u16::MAX", |it| it.1 == u16::MAX),
        ("i32::MIN", |it| it.2 == i32::MIN),
        ("i32::MAX", |it| it.2 == i32::MAX),
        ("u64::MAX", |it| it.3 == u64::MAX),
        ("i128::MIN", |it| it.4 == i128::MIN),
        ("i128::MAX", |it| it.4 == i128::MAX),
        ("infinity", |it| it.5.is_infinite()),
        ("the last character", |it| it.6 == char::MAX),
    ]);
}

#[test]
fn strings_are_long_and_odd_and_alike() {
    reaches::<(String, String), _>([
        ("both long", |(a, b)| a.len() > 300 && b.len() > 300),
        ("the same", |(a, b)| a.len() > 20 && a == b),
        ("four bytes a character", |(a, _)| a.contains('😀')),
        ("a numeral", |(_, b)| b.parse::<u64>().is_ok_and(|it| it > u32::MAX.into())),
    ]);
}

#[test]
fn a_large_array_varies_to_its_end() {
    let check = wrong_if(|array: &[u64; 1000]| array[998] != array[999]);
    assert!(check.shrink_time(Duration::ZERO).run().unwrap().input().is_some());
}

#[test]
fn few_strings_are_empty_or_come_twice() {
    let all = Mutex::new(Vec::new());
    twins(|text: &str| all.lock().unwrap().push(text.to_owned()), |_| ()).seed(1).assert();
    let all = all.into_inner().unwrap();
    assert!(all.iter().filter(|text| text.is_empty()).count() < 50);
    let different = HashSet::<&String>::from_iter(&all).len();
    assert!(all.len() == 10_000 && different > 9500, "{different}");
}

#[test]
fn a_type_that_gives_no_value_is_an_error() {
    #[derive(Debug)]
    struct Never<const PANICS: bool>;

    impl<'a, const PANICS: bool> Arbitrary<'a> for Never<PANICS> {
        fn arbitrary(_: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
            assert!(!PANICS, "out of ideas");
            Err(arbitrary::Error::IncorrectFormat)
        }
    }

    let error = wrong_if(|_: &Never<false>| false).run().unwrap_err().to_string();
    assert!(error.contains("turned down 200 sets of bytes in a row (seed 1)"), "{error}");
    let error = wrong_if(|_: &Never<true>| false).run().unwrap_err().to_string();
    assert!(error.contains("`Arbitrary` or `Debug` panicked") && error.contains("out of ideas"));
}

#[test]
fn bytes_spell_texts_too() {
    fn is_long_and_foreign(text: &str) -> bool {
        text.len() > 99 && text.chars().any(|it| it.len_utf8() == 3)
    }
    reaches::<Vec<u8>, _>([("UTF-8", |bytes| {
        str::from_utf8(bytes).is_ok_and(is_long_and_foreign)
    })]);
}

#[test]
fn strings_reach_the_characters_that_break_code() {
    fn follows_a_letter(text: &str, marks: &str) -> bool {
        marks.chars().any(|mark| text.contains(&format!("a{mark}")))
    }
    reaches::<String, _>([
        ("a joiner", |text| follows_a_letter(text, "\u{200c}\u{200d}")),
        ("a combining mark", |text| follows_a_letter(text, "\u{301}\u{308}")),
        ("another line end", |text| follows_a_letter(text, "\u{85}\u{2029}")),
        ("another space", |text| follows_a_letter(text, "\u{2003}\u{3000}")),
        ("longer in upper case", |text| text.to_uppercase().len() > text.len()),
        ("shorter in lower case", |text| text.to_lowercase().len() < text.len()),
        ("each length", |text| (1..=4).all(|len| text.chars().any(|it| it.len_utf8() == len))),
        ("an address", |text| text.parse::<std::net::Ipv4Addr>().is_ok()),
    ]);
}
