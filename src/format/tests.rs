//! Inputs are written with `/` for the end of a line.

use std::sync::Arc;

use arbitrary::Unstructured;
use bytes::Bytes;

use super::edit::passes::*;
use super::{Editor, InputModel, exercise_text_edits};
use crate::draws::passes::{BISECT, FLATTEN, LOWER, PAIRS};
use crate::engine::seed::seeded;

fn text(lines: &str) -> Bytes {
    (lines.replace('/', "\n") + "\n").into()
}

fn model(known: &[&str], has_validator: bool) -> Arc<InputModel> {
    Arc::new(InputModel::new(&Vec::from_iter(known.iter().copied().map(text)), has_validator))
}

/// That `pass` makes `wanted` of the first of the `known` inputs.
#[track_caller]
fn proposes(pass: TextPass, known: &[&str], wanted: &str) {
    let editor = Editor::new(model(known, true), text(known[0]));
    let edits: Vec<Bytes> = editor.edits(pass).filter_map(|edit| edit(&|| false)).collect();
    assert!(edits.contains(&text(wanted)), "no {wanted:?} in {edits:?}");
}

#[test]
fn a_cut_repairs_its_count_in_every_shape() {
    for (input, wanted) in [
        ("4/15 18 11 19", "2/15 18"),
        ("4 15 18 11 19", "2 11 19"),
        ("4/15 18 11 19/25 28 21 29", "2/15 18/25 28"),
        ("2/15 18 11 19", "1/11 19"),
        ("2/15 18 11 19 12 13", "1/19 12 13"),
        ("4/15 18 11", "2/15"),
        ("6/banana", "3/ana"),
        ("3 4/.#../##../...#", "3 2/.#/##/.."),
        ("3 4/.#../##../...#", "2 4/.#../##.."),
        ("3/10 11 12/13 14 15/16 17 18", "2/10 11/13 14"),
        ("2/3/15 18 11/2/27 29", "1/2/27 29"),
        ("2/3/15 18 11/2/27 29", "2/2/15 18/2/27 29"),
        ("5/put 17/pop/put 12/put 13/pop", "2/put 13/pop"),
        ("8/1 3/1 1/1 4/3/2 1/3/1 5/3", "4/1 3/1 1/1 4/3"),
        ("15 18/11 19/12 13/0 0", "12 13/0 0"),
    ] {
        proposes(HALVE, &[input], wanted);
    }
}

#[test]
fn a_cut_renumbers_what_named_the_items() {
    for (input, wanted) in [
        ("4/3 1 4 2", "2/2 1"),
        ("4 4/15 18 11 19", "2 2/15 18"),
        ("4 2/15 18 11 19/3 4/4 4", "2 2/11 19/1 2/2 2"),
        // A path stays connected without its middle, and a ring stays simple.
        ("4/1 2/2 3/3 4", "3/1 2/2 3"),
        ("5 6/1 2 70/2 3 80/3 4 90/4 5 60/1 5 50/1 4 40", "4 4/1 2 70/2 3 80/3 4 90/1 4 60"),
    ] {
        proposes(HALVE, &[input], wanted);
    }
}

#[test]
fn a_tree_prints_as_its_text_and_a_count_as_the_items_that_are_left() {
    let input = text("2/3  ab/15 18 11\r/1 x/27");
    let parsed = model(&["2/3 ab/15 18 11/1 x/27", "1/2 y/14 16"], true).parse(&input).unwrap();
    let tree = &parsed.tree;
    assert_eq!(tree.draft().print(), input);

    // The token 18 is the second item of an array, which is in the first test.
    let (array, item) = tree.parent(4).unwrap();
    let count = tree.lists[array].count;
    let (tests, test) = tree.parent(tree.counts[count].token.unwrap()).unwrap();
    assert_eq!((item, test), (1, 0));
    let mut draft = tree.draft();
    draft.items_of(count)[item] = false;
    draft.items_of(tree.lists[tests].count)[1] = false;
    assert_eq!(draft.print(), text("1/2  ab/15 11\r"));
}

#[test]
fn a_negative_value_is_lowered_by_its_magnitude_or_its_sign() {
    for wanted in ["-7 5", "70 5"] {
        proposes(TextPass::on_values(LOWER), &["-70 5"], wanted);
    }
}

#[test]
fn other_inputs_settle_what_one_leaves_open() {
    let first_cut = |known: &[&str]| {
        let editor = Editor::new(model(known, true), text(known[0]));
        editor.edits(COLLAPSE).find_map(|edit| edit(&|| false)).unwrap()
    };
    assert_eq!(first_cut(&["3 3/15 18 11", "2 7/14 16"]), text("1 3/15"));
    assert_eq!(first_cut(&["3 3/15 18 11", "7 2/14 16"]), text("3 1/15"));
}

#[test]
fn each_pass_makes_what_its_comment_shows() {
    proposes(COLLAPSE, &["5/15 18 11 19 12"], "1/12");
    proposes(RERANK, &["3/9 4 2/7 1 3/5 6 8"], "2/4 2/3 1");
    proposes(SIFT, &["5/add 7/add 3/size/pop 7/size"], "3/add 3/size/size");
    for wanted in ["3/1 1 1", "3/2 1 2", "3/66 1 66"] {
        proposes(TextPass::on_values(FLATTEN), &["3/70 5 70"], wanted);
    }
    for wanted in ["1", "473", "999"] {
        proposes(TextPass::on_values(LOWER), &["4731"], wanted);
    }
    proposes(TextPass::on_values(LOWER), &["3/70 15 70"], "3/7 15 7");
    proposes(TextPass::on_values(BISECT), &["9000"], "7875");
    proposes(TextPass::on_values(PAIRS), &["500 503"], "1 4");
    proposes(LETTERS, &["xyzx"], "ayza");
    proposes(LETTERS, &["0.25"], "0");
    proposes(SNIP, &["9 x/a b/c"], "8 x/c");
}

#[test]
fn without_a_validator_an_edit_must_keep_what_the_known_inputs_share() {
    let graphs = ["4 4/1 2/2 3/3 4/1 3", "3 2/1 2/1 3", "5 4/1 5/2 5/3 4/4 5"];
    let queries = ["5/add 7/add 3/pop 7/size/pop 3", "3/add 4/size/pop 4"];
    let cases: [(&[&str], &str, &[&str]); 7] = [
        (
            &["5/10 20 25 30 35", "4/11 14 15 19"],
            "2/1 2",
            &["2/2 1", "2/1 1", "2/0 1", "2/1 36", "2/1", "1/1"],
        ),
        (&["5/3 1 5 2 4", "4/2 4 3 1"], "2/2 1", &["2/1 1", "2/1 3"]),
        (&["4 2/15 18 11 19", "5 1/12 12 17 13 14"], "2 1/1 1", &["2 2/1 1"]),
        (&["2 3/S../.#.", "3 2/#./.S/#."], "2 2/S./..", &["2 2/../..", "2 2/SS/..", "2 2/S./.x"]),
        (
            &graphs,
            "3 2/1 2/2 3",
            &["4 3/1 2/2 3/1 3", "3 3/1 2/1 2/2 3", "3 2/2 1/2 3", "3 3/1 2/2 2/2 3"],
        ),
        (
            &queries,
            "3/add 3/pop 3/size",
            &["3/pop 3/add 3/size", "3/add 3/pop 4/size", "3/add 3/add 3/pop 3"],
        ),
        (&["3/0 5 6/5 0 7/6 7 0", "2/0 4/4 0"], "2/0 1/1 0", &["2/0 1/2 0"]),
    ];
    for (known, kept, broken) in cases {
        let model = model(known, false);
        assert!(model.allows(&text(kept)), "{kept}");
        broken.iter().for_each(|edit| assert!(!model.allows(&text(edit)), "{edit}"));
    }
}

#[test]
fn nothing_panics_on_any_bytes() {
    const WORDS: [&[u8]; 14] = [
        b"0",
        b"1",
        b"1",
        b"2",
        b"2",
        b"3",
        b"-1",
        b"ab",
        b"#.#",
        b"",
        b"\xff\0",
        b"\r",
        b"9223372036854775807",
        b"-9223372036854775808",
    ];
    let input = |bytes: &mut Unstructured<'_>| -> arbitrary::Result<Vec<u8>> {
        if bytes.ratio(1, 10)? {
            return bytes.bytes(40).map(<[u8]>::to_vec);
        }
        let (mut text, words) = (Vec::new(), &WORDS[..bytes.int_in_range(4..=WORDS.len())?]);
        for _ in 0..bytes.int_in_range(0..=14)? {
            text.extend([*bytes.choose(words)?, *bytes.choose(&[b" ", b"\n"])?].concat());
        }
        Ok(text)
    };
    let made = seeded(1, 300, |bytes| {
        let inputs = [input(bytes).unwrap(), input(bytes).unwrap()];
        exercise_text_edits(&[&inputs[0][..], &inputs[1]][bytes.choose_index(2).unwrap()..], 20)
    });
    assert!(made.iter().sum::<usize>() > 15_000);
}
#[test]
fn the_format_is_found_however_many_lines_and_inputs_there_are() {
    let pairs = |len: usize| {
        String::from_iter((0..len).map(|it| format!("/{} {}", it % 7 + 1, it % 5 + 2)))
    };
    let array = |len: usize| format!("{len}/{}", vec!["17"; len].join(" "));
    let shapes: [(&dyn Fn(usize) -> String, &str); 4] = [
        (&|len| format!("{} {}{}", len / 2, len - 1, pairs(len - 1)), "20 1/1 2"),
        (&|len| format!("{}/{len}{}", array(len + 3), pairs(len)), "1/17/1/1 2"),
        (&|len| (0..len).fold(len.to_string(), |all, it| all + "/" + &array(it % 4 + 2)), "1/1/17"),
        (
            &|len| {
                (0..len).fold(len.to_string(), |all, it| {
                    all + &format!("/99 {}{}", it % 6 + 2, pairs(it % 6 + 2))
                })
            },
            "1/99 1/1 2",
        ),
    ];
    for (shape, wanted) in shapes {
        for lens in [&[40][..], &[40, 55, 71, 90, 33, 64, 48, 81], &[40, 9000]] {
            let known = Vec::from_iter(lens.iter().map(|&len| shape(len)));
            let editor = Editor::new(
                model(&Vec::from_iter(known.iter().map(String::as_str)), true),
                text(&known[0]),
            );
            assert!(
                editor.edits(COLLAPSE).take(12).any(|edit| edit(&|| false) == Some(text(wanted))),
                "{wanted} {lens:?}"
            );
        }
    }
}
