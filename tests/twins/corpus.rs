use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::{Input, wrong_if};

fn has_a_large_item(list: &[u8]) -> bool {
    list.iter().any(|&it| it > 99)
}

fn run<T: Input>(folder: &Path, is_wrong: fn(&T) -> bool) -> Result<String, String> {
    let outcome = wrong_if(is_wrong).cases(600).corpus(folder).run();
    outcome.map(|it| it.to_string()).map_err(|it| it.to_string())
}

#[test]
fn a_failure_is_saved_shrunk_with_its_text_and_runs_first() {
    let folder = tempfile::tempdir().unwrap();
    let check = wrong_if(|list: &Vec<u8>| has_a_large_item(list)).corpus(folder.path());
    let first = check.run().unwrap();
    let path = first.path().unwrap();
    assert_eq!(path.parent().unwrap(), folder.path().join("failures"));
    let beside = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
    assert_eq!([beside("txt"), beside("out")], ["[100]\n", "false\n"]);

    let again = check.seed(2).run().unwrap();
    assert_eq!((again.cases(), again.path()), (1, Some(path)));
    let mended = run(folder.path(), |_: &Vec<u8>| false).unwrap();
    assert!(mended.contains("agreed") && !mended.contains("note"), "{mended}");
}

#[test]
fn a_case_that_the_type_now_reads_otherwise_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), |list: &Vec<u8>| has_a_large_item(list)).unwrap();
    let error = run(folder.path(), |_: &(u8, Option<[u8; 3]>)| false).unwrap_err();
    assert!(error.contains("saved as:     [100]\nnow reads as: (1, None)"), "{error}");
}

#[test]
fn a_failure_without_its_text_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = wrong_if(|&n: &u8| n > 7).corpus(folder.path()).run().unwrap();
    fs::remove_file(outcome.path().unwrap().with_extension("txt")).unwrap();
    assert!(run(folder.path(), |_: &u8| false).unwrap().contains("it has no .txt file"));
}

#[test]
fn the_order_of_a_hash_table_is_no_change_of_type() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        run(folder.path(), |set: &HashSet<u8>| set.len() > 7).unwrap().contains("the case is in")
    );
    assert!(run(folder.path(), |_: &HashSet<u8>| false).unwrap().contains("agreed"));
}

#[test]
fn an_artifact_is_replayed_and_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    let artifact =
        [&b"\x01a\x01b"[..], &b"rare".map(|it| [1, it]).concat(), b"\x01z\0unread"].concat();
    let is_wrong = |list: &Vec<u8>| list.windows(4).any(|it| it == b"rare");
    assert!(run(folder.path(), is_wrong).unwrap().contains("agreed"));

    fs::write(folder.path().join("crash-0123"), artifact).unwrap();
    let outcome = wrong_if(is_wrong).corpus(folder.path()).run().unwrap();
    assert_eq!((outcome.cases(), outcome.input()), (1, Some(&b"rare".to_vec())));
    assert!(outcome.path().is_some() && outcome.to_string().contains("crash-0123"), "{outcome}");
}

#[test]
fn a_saved_failure_that_only_leaves_out_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let check = wrong_if(|&n: &u8| n > 7).corpus(folder.path());
    let saved = check.run().unwrap().path().unwrap().display().to_string();
    let outcome = check.only(|&n| n < 7).run().unwrap().to_string();
    assert!(outcome.contains(&format!("{saved} is among the cases that `only` left out")));
}

/// The input that is reported, when the corpus holds only this file and nothing is generated.
#[track_caller]
fn read_as<T>(name: &str, content: &[u8], is_meant: fn(&T) -> bool) -> String
where
    T: twinsolve::TwinsInput + ?Sized,
{
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let check = twinsolve::twins(is_meant, |_| false).seed(1).cases(6).corpus(folder.path());
    let outcome = check.run().unwrap();
    let input = format!("{:?}", outcome.input().unwrap_or_else(|| panic!("{outcome}")));

    // What was saved is that input, and needs the file no more.
    fs::remove_file(folder.path().join(name)).unwrap();
    let again = check.run().unwrap();
    assert_eq!((again.cases(), format!("{:?}", again.input().unwrap())), (1, input.clone()));
    input
}

#[test]
fn a_seed_is_its_text_however_it_was_saved() {
    let utf_16 = Vec::from_iter("\u{feff}1.2\r\nrc\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    let files: [(&str, &[u8]); 6] = [
        ("seed", b"1.2\nrc \n\n"),
        ("seed", b"1.2\nrc"),
        ("seed.in", b"1.2\nrc\n"),
        ("seed.txt", b"1.2\r\nrc\r\n"),
        ("seed.json", b"\xef\xbb\xbf1.2\nrc"),
        ("seed.txt", &utf_16),
    ];
    for (name, content) in files {
        assert_eq!(read_as(name, content, |text: &str| text == "1.2\nrc"), r#""1.2\nrc""#);
    }
    assert_eq!(read_as("seed", b"rare\r\n", |it: &String| it == "rare\r\n"), r#""rare\r\n""#);
}

#[test]
fn a_seed_is_its_bytes() {
    assert_eq!(read_as("a.png", b"\x88PNG", |it: &[u8]| it == b"\x88PNG"), "[136, 80, 78, 71]");
    assert_eq!(read_as("a", b"\x88PNG", |it: &Vec<u8>| it == b"\x88PNG"), "[136, 80, 78, 71]");
}

#[test]
fn an_artifact_is_read_as_its_target_read_it() {
    let is_meant = |(n, text): &(u8, String)| *n == 77 && text.contains("rare");
    // A typed target takes the rest for a last string. `Arbitrary::arbitrary` wants its length.
    for artifact in [&b"Ma rare one"[..], b"Ma rare one\x0a"] {
        assert_eq!(read_as("crash-1", artifact, is_meant), r#"(77, "rare")"#);
    }
    let is_meant = |it: &crate::hidden::Secret<String>| it.0 == "rare";
    for artifact in [&b"rare"[..], b"rare\x04"] {
        assert_eq!(read_as("crash-1", artifact, is_meant), "Secret(..)");
    }
}

#[test]
fn an_answer_beside_a_seed_may_be_that_of_any_reading() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.in"), "four\n").unwrap();
    let check = twinsolve::twins(str::len, str::len).cases(9).corpus(folder.path());
    for (answer, is_stale) in [("4", false), ("5", false), ("6", true)] {
        fs::write(folder.path().join("a.out"), answer).unwrap();
        assert_eq!(check.run().is_err_and(|it| it.to_string().contains("stale")), is_stale);
    }
}

#[test]
fn with_compare_the_slow_twin_may_give_another_answer_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let run = |fast: u8, slow: u8| {
        let check = twinsolve::twins(|_: &()| fast, |()| slow)
            .compare(|(), fast, slow| fast % 2 == slow % 2);
        check.corpus(folder.path()).cases(2).run().unwrap()
    };
    let answer = run(1, 2).path().unwrap().with_extension("out");
    assert!(!answer.exists());
    fs::write(answer, "2").unwrap();
    assert_eq!(run(0, 4).input(), None);
}
