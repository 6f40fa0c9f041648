//! The loop of editing and checking, against the plain compile that a user would wait for.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use divan::Bencher;

const SOLUTION: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    sort(values.begin(), values.end());
    map<long long, int> counts;
    for (auto value : values) counts[value]++;
    cout << counts.size() + values.back() + EDIT << endl;
}
";

/// Each edit is another source, and each is wrong.
fn save(folder: &Path, edit: usize) {
    fs::write(folder.join("a.cpp"), SOLUTION.replace("EDIT", &edit.to_string())).unwrap();
}

#[divan::bench(sample_count = 7)]
fn a_plain_compile(bencher: Bencher<'_, '_>) {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), 1);
    let compile = || Command::new("g++").args(["-O2", "a.cpp"]).current_dir(&folder).status();
    bencher.bench_local(|| assert!(compile().unwrap().success()));
}

#[divan::bench(sample_count = 7)]
fn from_a_save_to_the_verdict(bencher: Bencher<'_, '_>) {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), 1);
    fs::write(folder.path().join("brute.cpp"), SOLUTION.replace("EDIT", "0")).unwrap();
    fs::write(folder.path().join("gen.py"), "import random\nprint(3, *random.sample(range(9), 3))")
        .unwrap();
    let mut watch = Command::new(env!("CARGO_BIN_EXE_twinsolve"));
    watch
        .args(["check", "a.cpp", "--watch"])
        .current_dir(&folder)
        .env("XDG_CACHE_HOME", folder.path());
    let mut watch = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut verdict = || lines.find(|line| line.starts_with("reproduce: ")).unwrap();

    let (saved, mut edit) = (verdict(), 1);
    bencher.bench_local(|| {
        edit += 1;
        save(folder.path(), edit);
        while verdict() != saved {}
    });
    Command::new("kill").arg(watch.id().to_string()).status().unwrap();
    watch.wait().unwrap();
}
