//! `solve` and `gen`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Place, SAMPLE, run};

#[test]
fn every_solver_prints_only_the_answer() {
    for solver in ["fast", "reference", "portable", "portable-batch"] {
        assert_eq!(
            run(&format!("echo {SAMPLE} | twinsolve solve puyo --solver {solver}")).exits(0).out,
            "3\n"
        );
    }
    for solver in ["fast", "reference", "table", "reused"] {
        assert_eq!(
            run(&format!("echo 103425786 | twinsolve solve puzzle --solver {solver}")).exits(0).out,
            "3\n"
        );
    }
    assert_eq!(run("echo 360812745 | twinsolve solve puzzle").exits(0).out, "-1\n");
}

#[test]
fn assumptions_are_noted() {
    let ran =
        run("printf 'B.....\\nBB....\\n......\\nB.RRRR\\n=> 1' | twinsolve solve puyo").exits(0);
    let ran =
        ran.remarks("added 8 empty rows on top").remarks("cells float").remarks("the file says 1");
    assert_eq!(ran.out, "2\n");
    assert_eq!(run("printf '103425786\\nanswer: 3' | twinsolve solve puzzle").exits(0).err, "");
}

#[test]
fn bad_input_is_refused_with_file_line_and_cause() {
    let place = Place::new();
    place.write("bad.txt", "RRYG..\nRRYGX.\n");
    place.run("twinsolve solve puyo bad.txt").refuses("bad.txt: line 2, column 5, X is not one of");
    place.run("twinsolve replay puyo bad.txt").refuses("bad.txt: line 2, column 5");
    place.run("twinsolve solve puyo missing.txt").refuses("missing.txt: ");
    place.run("twinsolve solve puyo .").refuses(".: ");
    place.run("twinsolve solve puzzle").refuses("standard input: no tiles");
    place
        .run("echo 103425788 | twinsolve solve puzzle")
        .refuses("8 appears twice and 6 is missing");
}

#[test]
fn a_printed_counterexample_can_be_pasted_back() {
    for (problem, mutant) in [("puyo", "counts-groups"), ("puzzle", "counts-states")] {
        let place = Place::new();
        let check = format!("twinsolve check {problem} --solver mutant:{mutant} --seed 1");
        let report = place.run(&check).exits(1).out;
        let answer = report.lines().find_map(|line| line.strip_prefix("expected: ")).unwrap();
        let (_, case) = report.split_once("\n\n").unwrap();
        let case = &case[..case.find("actual:").unwrap()];
        for pasted in [&report, case, &format!("{case}actual:   9")] {
            place.write("pasted", pasted);
            let ran = place.run(&format!("twinsolve solve {problem} pasted")).exits(0);
            assert_eq!(ran.out.trim_end(), answer, "{pasted}");
        }
    }
}

#[test]
fn endless_input_is_refused() {
    run("twinsolve solve puyo /dev/zero").refuses("more than 1 MB");
    run("yes ...... | twinsolve replay puyo -").refuses("more than 1 MB");
    let batch = run("(echo 103425786; cat /dev/zero) | twinsolve solve puzzle --batch");
    assert_eq!(batch.exits(2).remarks("line 2: it is longer than 1 MB").out, "3\nerror\n");
}

#[test]
fn a_bad_line_of_a_batch_keeps_its_place() {
    let place = Place::new();
    let lines = "1 0 3 4 2 5 7 8 6\r\n10342578\n\n360812745\n103425788\n123456780\n\n \n";
    place.write("batch", "103425786\n".repeat(50_000) + lines);
    let ran = place.run("twinsolve solve puzzle batch --batch").exits(2);
    assert_eq!(ran.out, "3\n".repeat(50_001) + "error\nerror\n-1\nerror\n0\n");
    ran.remarks("batch: line 50002 has 8 tiles, not 9")
        .remarks("line 50003: no tiles")
        .remarks("line 50005: 8 appears twice");
}

#[test]
fn a_batch_takes_slashes_and_commas() {
    let lines = "103/425/786 1,0,3,4,2,5,7,8,6 '[[1, 0, 3], [4, 2, 5], [7, 8, 6]]'";
    let ran = run(&format!("printf '%s\\n' {lines} | twinsolve solve puzzle --batch"));
    assert_eq!(ran.exits(0).out, "3\n3\n3\n");
    let whole = ".,".repeat(66) + "R,R,R,R,.,.";
    let ran = run(&format!("printf '%s\\n' {SAMPLE} {whole} | twinsolve solve puyo --batch"));
    assert_eq!(ran.exits(0).out, "3\n1\n");
}

#[test]
fn a_part_of_a_board_is_no_line_of_a_batch() {
    let lines = "RRRR.. R,R,R,R,.,. RRRR..,BBBB.. //RRRR.. RRRR../BBB RRRR../BBBB../ ....../RRRR..";
    let ran = run(&format!("printf '%s\\n' {lines} | twinsolve solve puyo --batch")).exits(2);
    assert_eq!(ran.out, "error\n".repeat(7));
    ran.remarks("line 2 has 6 cells, not 72")
        .remarks("line 3 has 12 cells, not 72")
        .remarks("line 5: one of its rows has 3 cells, not 6");
}

#[test]
fn a_batch_that_is_cut_off_anywhere_in_a_line_gives_it_no_answer() {
    let place = Place::new();
    let line = "G...../RRRR../GGG.../BYB...";
    for length in 1..=line.len() {
        place.write("cut", format!("{line}\n{}", &line[..length]));
        let ran = place.run("twinsolve solve puyo cut --batch").exits(2);
        assert_eq!(ran.remarks("added empty rows on top of 1 line").out, "2\nerror\n", "{length}");
    }
    place
        .run("twinsolve solve puyo cut --batch")
        .remarks("line 2: it has too few rows and no line end");
    let whole = "....../".repeat(8) + line;
    assert_eq!(run(&format!("printf {whole} | twinsolve solve puyo --batch")).exits(0).out, "2\n");
}

#[test]
fn blank_lines_of_a_batch_are_errors_except_at_its_end() {
    let ran = run(
        "(yes '' | head -n 3; sleep 0.2; echo 123456780; echo) | twinsolve solve puzzle --batch",
    );
    assert_eq!(ran.exits(2).remarks("line 3: ").out, "error\nerror\nerror\n0\n");
    assert_eq!(
        run("echo | twinsolve solve puzzle --batch").exits(0).remarks("has no cases").out,
        ""
    );
}

#[test]
fn a_batch_may_be_utf_16_or_in_lower_case() {
    let place = Place::new();
    let text = format!("\u{feff}{}rrrr..\r\n", ".".repeat(66));
    place
        .write("utf8", &text)
        .write("utf16", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["utf8", "utf16"] {
        assert_eq!(place.run(&format!("twinsolve solve puyo {file} --batch")).exits(0).out, "1\n");
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_and_named() {
    let cause = "may be UTF-16 with no byte-order mark";
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(to_bytes));
        let place = Place::new();
        place.write("case", utf_16("123456708\n123/456/708\n"));
        place.run("twinsolve solve puzzle case").refuses(cause);
        let batch = place.run("twinsolve solve puzzle case --batch").exits(2).remarks(cause);
        assert!(batch.out.lines().all(|answer| answer == "error"), "{}", batch.out);

        let check = "twinsolve check puzzle --cases 1";
        place.write("corpus/puzzle/a.in", utf_16("123456708\n")).run(check).refuses(cause);
        place.write("corpus/puzzle/a.in", "123456708\n").run(check).exits(0);
        place.write("corpus/puzzle/a.out", utf_16("1\n")).run(check).refuses(cause);
    }
}

#[test]
fn a_batch_keeps_its_order_and_agrees_with_the_reference() {
    let place = Place::new();
    for (problem, oracle) in [("puyo", "reference"), ("puzzle", "table")] {
        place
            .run(&format!("twinsolve gen {problem} --batch --cases 30000 --seed 1 > cases"))
            .exits(0);
        let solve = |flags: &str| {
            place.run(&format!("twinsolve solve {problem} cases --batch {flags}")).exits(0).out
        };
        assert_eq!(solve("").lines().count(), 30_000);
        assert!(solve("") == solve(&format!("--solver {oracle}")));
    }
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let place = Place::new();
    let mut child =
        place.command("twinsolve solve puzzle --batch").stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("103425786\n", "3"), ("123456780\r\n", "0")] {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_command_quietly_and_a_full_disk_does_not() {
    let endless = "twinsolve gen puzzle --batch --seed 1 --cases 999999999999";
    let ran =
        run(&format!("set -o pipefail; {endless} | twinsolve solve puzzle --batch | head -n 1"));
    assert_eq!(ran.exits(0).err, "");
    if cfg!(target_os = "linux") {
        run("echo 103425786 | twinsolve solve puzzle --batch > /dev/full").refuses("cannot write");
    }
}

#[test]
fn a_trace_marks_what_moves_and_has_no_colour_in_a_pipe() {
    let ran = run("echo 123456708 | twinsolve solve puzzle --trace").exits(0);
    assert_eq!(
        ran.out,
        "1 move:\n move 1     end\n 1  2  3    1  2  3\n 4  5  6    4  5  6\n 7  . [8]   7  8  .\n\n1\n"
    );
}

#[test]
fn generated_cases_are_legal_repeatable_and_never_replace_a_file() {
    let place = Place::new();
    let generate = "twinsolve gen puyo --seed 3 --cases 40";
    assert_eq!(place.run(generate).exits(0).out, place.run(generate).out);
    place.run("twinsolve gen puyo").exits(0).remarks("seed ");
    place.run(&format!("{generate} --out cases && {generate} --out cases")).exits(0);
    let ran = place.run("twinsolve replay puyo cases --json").exits(0);
    assert_eq!((&ran.json()["cases"], ran.json()["labels"].get("floating")), (&40.into(), None));
    place
        .write("cases/3-0002.in", "mine")
        .run(&format!("{generate} --out cases"))
        .refuses("3-0002.in");
    assert_eq!(place.read("cases/3-0002.in"), "mine");
    place.run(&format!("ulimit -f 0; {generate} --out full")).refuses("3-0001.in");
    assert_eq!(place.run("ls -A full").out, "");
}
