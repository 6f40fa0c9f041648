use std::fs;
use std::path::{Path, PathBuf};

use super::failure;
use crate::engine::corpus::{RecordedLimits, save};
use crate::library::typed::stored::load;
use crate::library::typed::toy::{ANY, Sum};
use crate::{Error, Subject};

fn save_as(root: &Path, case: &[u8], subject: &str) -> Result<PathBuf, Error> {
    let wrong = Subject::new(subject, |_| u32::MAX);
    save(&ANY, root, &failure(&ANY, &wrong, &case.to_vec()).unwrap(), RecordedLimits::default())
}

fn corpus(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("sum/failures")).unwrap();
    for (name, content) in files {
        fs::write(root.path().join("sum").join(name), content).unwrap();
    }
    root
}

fn loaded(root: &Path) -> (Vec<Vec<u8>>, Vec<String>) {
    let mut notes = Vec::new();
    let cases = load(&Sum, Some(root), &mut notes).unwrap().into_iter().map(|listed| listed.case);
    let prefix = format!("{}/", root.display());
    (
        cases.collect(),
        notes.iter().map(|note| note.replace(&prefix, "").replace("sum/", "")).collect(),
    )
}

/// Released corpora hold exactly these bytes. They must always load.
const FORMAT_1: [(&str, &str); 3] = [
    ("failures/9d63d0ac62176acc.in", "4 5\n"),
    ("failures/9d63d0ac62176acc.out", "9\n"),
    (
        "failures/9d63d0ac62176acc.json",
        r#"{
  "format": 1,
  "failed": [
    {
      "subject": "mine",
      "verdict": "wrong-answer",
      "limits": {
        "timeout_ms": null,
        "memory_bytes": null
      }
    }
  ]
}
"#,
    ),
];

#[test]
fn format_1_is_written_and_loads_whole() {
    let root = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        save_as(root.path(), &[4, 5], "mine").unwrap();
    }
    for (name, content) in FORMAT_1 {
        assert_eq!(fs::read_to_string(root.path().join("sum").join(name)).unwrap(), content);
    }
    assert_eq!(fs::read_dir(root.path().join("sum/failures")).unwrap().count(), 3);
    assert_eq!(
        loaded(corpus(&FORMAT_1).path()),
        (vec![vec![4, 5], vec![1, 2], vec![2, 1]], vec![])
    );
}

#[test]
fn failures_come_first_and_no_case_comes_twice() {
    let root = corpus(&[
        ("a.in", "7"),
        ("b.in", "2 1"),
        ("b.out", "3"),
        ("c.in", "7"),
        ("d.in", "8"),
        ("failures/z.in", "8"),
    ]);
    assert_eq!(loaded(root.path()).0, [vec![8], vec![1, 2], vec![2, 1], vec![7]]);
    let listed = load(&Sum, Some(root.path()), &mut Vec::new()).unwrap();
    assert_eq!(listed[2].stored_answer.as_deref(), Some("3"));
    assert_eq!(loaded(&root.path().join("missing")), (vec![vec![1, 2], vec![2, 1]], vec![]));
}

#[test]
fn a_second_copy_is_kept_if_its_answer_differs() {
    let copies = |second| {
        loaded(corpus(&[("a.in", "7"), ("a.out", "7\n"), ("b.in", "7"), ("b.out", second)]).path())
            .0
            .len()
    };
    assert_eq!([copies("7"), copies("9")], [3, 4]);
}

#[test]
fn each_oddity_gets_its_note() {
    let files = [
        ("a.in", "7"),
        ("a.json", r#"{"format": 2}"#),
        ("b.out", "1"),
        ("c.txt", ""),
        (".tmpXYZ", "4"),
        ("../d.in", "4"),
    ];
    let expected = [
        "d.in: ignored, as it is in no problem's folder",
        "a.in: it has no .out file, so the reference's answer is used",
        "a.json: format 2 is newer than this twinsolve, which reads 1",
        "b.out: ignored, as it has no .in file",
        "c.txt: ignored, as it is no .in, .out or .json file",
    ];
    assert_eq!(loaded(corpus(&files).path()).1, expected);
}

#[test]
fn a_case_or_folder_that_cannot_be_read_is_an_error() {
    let root = corpus(&[("a.in", "seven")]);
    let error = |root: &Path| load(&Sum, Some(root), &mut Vec::new()).unwrap_err().to_string();
    assert!(error(root.path()).contains("a.in: line 1: invalid digit"));
    assert!(error(&root.path().join("sum/a.in")).contains("a.in/sum: "));
}

#[test]
fn a_save_never_replaces_another_case() {
    let (name, _) = FORMAT_1[0];
    let root = corpus(&[(name, "6\n")]);
    let path = save_as(root.path(), &[4, 5], "mine").unwrap();
    assert_eq!(path.file_stem().unwrap().len(), 17);
    assert_eq!(loaded(root.path()).0[..2], [vec![6], vec![4, 5]]);
}

#[test]
fn a_save_keeps_what_a_record_says_or_leaves_it_alone() {
    let (name, _) = FORMAT_1[2];
    let after_save = |content| {
        let root = corpus(&[(name, content)]);
        let saved = save_as(root.path(), &[4, 5], "mine").is_ok();
        (saved, fs::read_to_string(root.path().join("sum").join(name)).unwrap())
    };
    let (saved, record) = after_save(r#"{"format": 1, "failed": [], "note": "keep me"}"#);
    assert!(saved && record.contains("keep me") && record.contains("mine"));
    for unreadable in ["{ half", r#"{"format": 2, "failed": []}"#] {
        assert_eq!(after_save(unreadable), (false, unreadable.to_owned()));
    }
}

#[test]
fn saves_at_the_same_time_lose_no_subject() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    std::thread::scope(|scope| {
        for subject in 0..8 {
            scope.spawn(move || save_as(root, &[4, 5], &subject.to_string()).unwrap());
        }
    });
    let record = fs::read_to_string(root.join("sum").join(FORMAT_1[2].0)).unwrap();
    assert_eq!(record.matches("wrong-answer").count(), 8);
}
