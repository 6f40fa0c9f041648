use std::fs::File;
use std::hint::black_box;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use divan::Bencher;
use twinsolve::internal::{Solvers, TABLE_PUZZLE, agreements, seeded};
use twinsolve::puyo::Board;
use twinsolve::{Check, Problem, Puyo};
use twinsolve_reference::puyo as port;

use crate::puyo::Workload;

const CASES: u64 = 20_000;
const LAUNCHES: u64 = 1000;

fn generated() -> Vec<Board> {
    seeded(1, CASES, |bytes| Puyo.generate(bytes).unwrap())
}

fn ready_made(kind: &str) -> Vec<Board> {
    if kind == "random" { Workload::Random.boards() } else { generated() }
}

#[divan::bench(sample_count = 10)]
fn puyo_generate(bencher: Bencher<'_, '_>) {
    bencher.counter(CASES).bench(generated);
}

#[divan::bench(args = ["generated", "random"], sample_count = 10)]
fn puyo_ready_made_port_only(bencher: Bencher<'_, '_>, kind: &str) {
    let cases: Vec<_> =
        ready_made(kind).iter().map(|board| (board.to_rows(), board.chains() as i32)).collect();
    bencher.counter(cases.len()).bench(|| {
        cases.iter().for_each(|&(grid, chains)| assert_eq!(port::solve(black_box(grid)), chains));
    });
}

#[divan::bench(args = ["generated", "random"], sample_count = 10)]
fn puyo_ready_made_checked(bencher: Bencher<'_, '_>, kind: &str) {
    let (boards, fast) = (ready_made(kind), Puyo.solver("fast").unwrap());
    bencher
        .counter(boards.len())
        .bench(|| assert_eq!(agreements(&Puyo, &fast, &boards), boards.len() as u64));
}

#[divan::bench(args = [1, 2], sample_count = 10)]
fn puyo_check_by_jobs(bencher: Bencher<'_, '_>, jobs: usize) {
    let check = Check::new(&Puyo, Puyo.solver("fast").unwrap()).seed(1).cases(CASES).jobs(jobs);
    bencher.counter(CASES).bench_local(|| assert!(check.run().unwrap().counterexample().is_none()));
}

#[divan::bench(sample_count = 10)]
fn puzzle_check_by_table(bencher: Bencher<'_, '_>) {
    let check = Check::new(&TABLE_PUZZLE, TABLE_PUZZLE.solver("fast").unwrap())
        .seed(1)
        .cases(CASES)
        .jobs(1);
    bencher.counter(CASES).bench_local(|| assert!(check.run().unwrap().counterexample().is_none()));
}

/// A static C++ program that does next to nothing, which is the hardest case for the harness.
fn trivial_program() -> std::path::PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("puyo_right");
    let mut compile = Command::new("c++");
    compile.args(["-O2", "examples/solutions/puyo_right.cpp", "-o"]).arg(&program);
    compile.args(cfg!(target_os = "linux").then_some("-static"));
    assert!(compile.status().unwrap().success());
    program
}

#[divan::bench(sample_count = 10)]
fn launch_in_a_bare_loop(bencher: Bencher<'_, '_>) {
    let program = trivial_program();
    let boards = generated().into_iter().take(LAUNCHES as usize).map(|board| Puyo.legalize(&board));
    let cases: Vec<_> =
        boards.map(|board| (board.to_string(), format!("{}\n", board.chains()))).collect();
    let path = program.with_extension("in");
    let file = File::create(&path).unwrap();
    bencher.counter(LAUNCHES).bench(|| {
        for (input, answer) in &cases {
            // Overwriting is the cheapest way, as every board has the same length.
            (&file).rewind().unwrap();
            (&file).write_all(input.as_bytes()).unwrap();
            let stdin = File::open(&path).unwrap();
            let child = Command::new(&program).stdin(stdin).stdout(Stdio::piped()).spawn().unwrap();
            assert_eq!(child.wait_with_output().unwrap().stdout, answer.as_bytes());
        }
    });
}

#[divan::bench(sample_count = 10)]
fn launch_in_twinsolve_check(bencher: Bencher<'_, '_>) {
    let mut check = Command::new(env!("CARGO_BIN_EXE_twinsolve"));
    check.args(["check", "puyo", "--jobs=1", "--seed=1", "--no-corpus"]);
    check.arg(format!("--cases={LAUNCHES}")).arg(trivial_program());
    bencher.counter(LAUNCHES).bench_local(|| assert!(check.output().unwrap().status.success()));
}
