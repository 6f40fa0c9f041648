use std::collections::{BTreeSet, HashMap};

use arbitrary::{Arbitrary, Unstructured};
use twinsolve::twins;

use crate::planted::{lists, structures, values};
use crate::smallest;

macro_rules! planted {
    ($($group:ident::$name:ident => $smallest:expr,)*) => {$(
        #[test]
        fn $name() {
            let outcome = twins($group::$name::fast, $group::$name::slow).seed(1).run().unwrap();
            assert_eq!(format!("{:?}", outcome.input().expect("the bug is found")), $smallest);
        }
    )*};
}

planted! {
    lists::search => "([0, 0], 0)",
    lists::sort => format!("{:?}", [[(0, 0); 20].as_slice(), &[(0, 1)]].concat()),
    lists::codec => format!("{:?}", [0; 256]),
    lists::seam => format!("{:?}", [[0; 15].as_slice(), b"\r\n"].concat()),
    structures::map => "[Insert(64, 0), Insert(0, 0), Remove(64), Remove(0)]",
    structures::intervals => "[Add { start: 0, end: 3 }, Cut { start: 1, end: 2 }]",
    structures::tree => "Sub(Number(0), Sub(Number(0), Number(1)))",
    structures::matrix => "Matrix { width: 1, cells: [0, 1] }",
    values::parser => "\"-2147483648\"",
    values::mean => format!("{:?}", (1, i64::MIN)),
}

#[test]
fn a_number_goes_down_to_its_threshold() {
    assert_eq!(smallest(|&n: &u64| n >= 1_000_003), "1000003");
    assert_eq!(smallest(|&n: &i128| n < -77), "-78");
    assert_eq!(smallest(|&x: &f64| x >= 3.0), "3.0");
}

#[test]
fn values_that_depend_on_each_other_go_down_together() {
    assert_eq!(smallest(|&(a, b): &(u32, u32)| a > 9 && a.abs_diff(b) == 1), "(10, 9)");
    let points_at_a_large_item =
        |(list, at): &(Vec<u16>, u8)| list.get(usize::from(*at)) > Some(&899);
    assert_eq!(smallest(points_at_a_large_item), "([900], 0)");
}

#[test]
fn nested_collections_end_flat() {
    let has_three = |lists: &Vec<Vec<i8>>| BTreeSet::from_iter(lists.concat()).len() > 2;
    assert_eq!(smallest(has_three), "[[0, 1, 2]]");
    let has_a_pair = |map: &HashMap<String, Option<char>>| {
        map.iter().any(|(key, value)| key.chars().count() > 1 && value.is_some())
    };
    assert_eq!(smallest(has_a_pair), "{\"aa\": Some('a')}");
}

/// Takes its length from the back of the bytes, which leaves only those to edit.
#[derive(Debug)]
struct Counted(Vec<u32>);

impl<'a> Arbitrary<'a> for Counted {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let len = source.arbitrary_len::<u32>()?;
        (0..len).map(|_| source.arbitrary()).collect::<Result<_, _>>().map(Counted)
    }
}

#[test]
fn a_type_with_no_known_layout_shrinks_by_its_bytes() {
    assert_eq!(smallest(|Counted(list): &Counted| !list.is_sorted()), "Counted([1, 0])");
}

#[test]
fn jobs_never_change_the_result() {
    let with = |jobs| {
        let check = twins(structures::map::fast, structures::map::slow).seed(7).jobs(jobs);
        check.run().unwrap().to_string()
    };
    assert_eq!(with(1), with(3));
}

#[test]
fn an_endless_shrinking_time_still_ends() {
    let check = crate::wrong_if(|&n: &u8| n > 0).shrink_time(std::time::Duration::MAX);
    assert_eq!(check.run().unwrap().input(), Some(&1));
}

#[test]
fn a_numeral_in_a_string_loses_its_digits() {
    let is_too_large = |text: &String| {
        text.strip_prefix("port=").is_some_and(|it| it.parse::<u32>().is_ok_and(|it| it > 87_654))
    };
    let outcome = crate::wrong_if(is_too_large).examples(["port=100000".to_owned()]).run().unwrap();
    assert_eq!(outcome.input().unwrap().len(), "port=87655".len());
}
