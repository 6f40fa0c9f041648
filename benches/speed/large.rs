//! Drawing and validating large cases, beside a C++ program that only reads them.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::BytesCount;
use twinsolve::internal::LargeCase;

/// Each is a shape and a size in megabytes.
const CASES: [(&str, usize); 8] = [
    ("array", 1),
    ("array", 10),
    ("tree", 1),
    ("tree", 10),
    ("queries", 1),
    ("queries", 10),
    ("grid", 1),
    ("grid", 10),
];

/// It reads every number as a number, and a grid's rows as strings.
const READER: &str = "#include <iostream>\n#include <string>\nint main(int count, char **) {\n\
    if (count > 1) std::ios::sync_with_stdio(false), std::cin.tie(nullptr);\n\
    for (long long number; std::cin >> number;) {}\n\
    std::cin.clear();\nfor (std::string word; std::cin >> word;) {}\n}\n";

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("reader.cpp"), READER).unwrap();
    let mut build = Command::new("c++");
    assert!(
        build
            .args(["-O2", "reader.cpp", "-o", "reader"])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    folder
});

/// A spec whose largest case has about so many megabytes.
fn case_of((shape, megabytes): (&str, usize)) -> LargeCase {
    let (spec, bytes_of_an_item) = match shape {
        "array" => ("N/A_1 ... A_N/1 <= N <= MOST/1 <= A_i <= 10^9", 10),
        "tree" => {
            ("N/u_1 v_1/.../u_{N-1} v_{N-1}/2 <= N <= MOST/1 <= u_i < v_i <= N/graph u v: tree", 13)
        }
        "queries" => (
            "N Q/query_1/.../query_Q/query: 1 i x/query: 2 l r/1 <= N, Q <= MOST/1 <= i <= N/0 <= x <= 10^9/1 <= l <= r <= N",
            17,
        ),
        _ => ("H W/S_1/.../S_H/1 <= H <= MOST/W = 1000/S_i: string of \".#\"/|S_i| = W", 1000),
    };
    let most = megabytes * 1_000_000 / bytes_of_an_item;
    LargeCase::new(&spec.replace('/', "\n").replace("MOST", &most.to_string()))
}

#[divan::bench(args = CASES, sample_count = 9)]
fn generate_and_validate(bencher: Bencher<'_, '_>, case: (&str, usize)) {
    let case = case_of(case);
    bencher.counter(BytesCount::of_slice(&case.draw())).bench(|| case.draw());
}

#[divan::bench(args = CASES, sample_count = 9)]
fn validate_a_file(bencher: Bencher<'_, '_>, case: (&str, usize)) {
    let case = case_of(case);
    let text = case.draw();
    bencher.counter(BytesCount::of_slice(&text)).bench(|| assert!(case.accepts(&text)));
}

#[divan::bench(args = CASES, sample_count = 9)]
fn iostream(bencher: Bencher<'_, '_>, case: (&str, usize)) {
    read(bencher, case, &[]);
}

#[divan::bench(args = CASES, sample_count = 9)]
fn iostream_unsynchronised(bencher: Bencher<'_, '_>, case: (&str, usize)) {
    read(bencher, case, &["unsynchronised"]);
}

fn read(bencher: Bencher<'_, '_>, case: (&str, usize), arguments: &[&str]) {
    let (text, path) = (case_of(case).draw(), FOLDER.join("large.in"));
    fs::write(&path, &text).unwrap();
    bencher.counter(BytesCount::of_slice(&text)).bench(|| {
        let mut reader = Command::new(FOLDER.join("reader"));
        assert!(
            reader.args(arguments).stdin(File::open(&path).unwrap()).status().unwrap().success()
        );
    });
}
