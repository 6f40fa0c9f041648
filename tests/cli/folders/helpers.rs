//! A helper's failure is never the subject's verdict.

use super::{CHECK, GENERATOR, RIGHT, c, doubling};

#[test]
fn each_fault_names_its_role_and_leaves_the_input_in_a_file() {
    for (helper, body, cause, input) in [
        ("gen.sh", "echo half; exit 3", "the generator ./gen.sh failed: exit code 3", "half\n"),
        (
            "validator.sh",
            "echo too big >&2; exit 3",
            "the generator printed an illegal input: the validator ./validator.sh rejects it\ntoo big",
            "77\n",
        ),
        ("validator.sh", "kill -SEGV $$", "the validator ./validator.sh failed: signal 11", "77\n"),
        ("brute.sh", "read n; kill -FPE $$", "the reference ./brute.sh failed: signal 8", "77\n"),
        (
            "checker.sh",
            "echo never; exit 1",
            "the checker ./checker.sh rejects the answer of the reference",
            "77\n",
        ),
        (
            "checker.sh",
            "cmp -s $2 $3 || exit 3",
            "the checker ./checker.sh failed: exit code 3",
            "77\n",
        ),
        ("checker.sh", "no-such-command", "the checker ./checker.sh cannot run", "77\n"),
    ] {
        let place = doubling();
        place.script("gen.sh", "echo 77").script(helper, body);
        let ran =
            place.run(&format!("mkdir tmp; TMPDIR=tmp {CHECK} ./wrong.sh")).exits(2).remarks(cause);
        assert_eq!(place.read_named(&ran.err, "The input is in "), input.as_bytes());
        assert!(ran.out.is_empty() && !place.path("corpus").exists());
        assert_eq!(place.path("tmp").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_helper_that_does_not_build_or_reads_a_file_is_named() {
    let place = doubling();
    place
        .write("validator.c", "oops")
        .run(&format!("{CHECK} ./mine.sh"))
        .refuses("cannot build the validator");
    let reads =
        "#include <stdio.h>\nint main() {\nfreopen(\"a/in.txt\", \"r\", stdin); puts(\"0\"); }";
    let check = format!("rm validator.c brute.sh; TMPDIR=$PWD {CHECK} ./mine.sh");
    place
        .write("brute.c", reads)
        .run(&check)
        .refuses("the reference brute.c never read its standard input");
    let writes = c("fprintf(fopen(\"log.txt\", \"w\"), \"%d\", 2 * n);");
    place.write("brute.c", writes).run(&check).refuses("the reference brute.c prints nothing");
}

#[test]
fn a_reference_that_gets_a_sample_wrong_is_not_trusted() {
    let place = doubling();
    place.write("sample.in", "5").write("sample.ans", "11");
    let ran = place.run(&format!("{CHECK} ./wrong.sh"));
    ran.remarks("The input is sample.in").refuses("the reference ./brute.sh gets a sample wrong");
}

#[test]
fn an_illegal_fixed_case_is_no_counterexample() {
    let place = doubling();
    place.script("validator.sh", "read n; [ $n -lt 100 ] && exit 42").write("big.in", "100");
    place.run(&format!("{CHECK} ./wrong.sh")).refuses("big.in is an illegal input");
    place.run("TMPDIR=. twinsolve solve . big.in").refuses("illegal input");
}

#[test]
fn cases_that_the_reference_is_too_slow_for_are_skipped_and_counted() {
    let place = doubling();
    place.script("brute.sh", "read n; [ $n -lt 100 ] || sleep 600; echo $((2 * n))");
    place.write("huge.in", "1000000").write("answered.in", "2000").write("answered.out", "4000");
    let check = format!("{CHECK} ./mine.sh --timeout 500ms");
    place
        .run(&check)
        .exits(0)
        .prints("on 29 cases")
        .prints("skipped 1 case that the reference is too slow for");
    assert_eq!(place.run(&format!("{check} --json")).json()["skipped"], 1);
    place
        .run("twinsolve replay . huge.in --timeout 100ms -- ./mine.sh")
        .refuses("no case was judged");
}

#[test]
fn fixed_cases_with_their_answers_need_no_reference() {
    let place = doubling();
    place.write("1.in", "8").write("1.ans", "16").run("rm brute.sh gen.sh");
    place
        .run(&format!("{CHECK} ./mine.sh"))
        .exits(0)
        .prints("on 1 case ")
        .prints("there is no generator");
    place.run(&format!("{CHECK} ./wrong.sh")).exits(1).prints("the case from 1.in");
    place.write("2.in", "9").run(&format!("{CHECK} ./mine.sh")).refuses("--reference");
}

#[test]
fn a_script_with_a_bug_of_its_own_has_rejected_nothing() {
    let fails = |error| {
        format!("printf 'Traceback (most recent call last):\\n{error}Error: x' >&2; exit 1")
    };
    let (place, check) = (doubling(), format!("{CHECK} ./wrong.sh --no-save"));
    let checker =
        |error| place.script("checker.sh", &format!("cmp -s $2 $3 && exit; {}", fails(error)));
    checker("Value").run(&check).exits(1);
    checker("Name").run(&check).refuses("the checker ./checker.sh failed");
    place
        .script("validator.sh", &fails("Name"))
        .run(&check)
        .refuses("the validator ./validator.sh failed");
}

#[test]
fn a_generator_that_writes_many_files_is_at_fault() {
    let place = doubling();
    let each =
        "char name[9]; sprintf(name, \"%d.in\", n); freopen(name, \"w\", stdout); puts(\"1\");";
    place.write("files.c", c(&format!("for (n = 0; n < 3; n++) {{ {each} }}")));
    place.run(&format!("{CHECK} ./mine.sh --generator files.c")).refuses(".in instead");
}

#[test]
fn a_strict_checker_is_not_taken_for_debug_output() {
    let place = doubling();
    place.script("checker.sh", "cmp -s $2 $3").script("spaced.sh", "read n; echo \" $((2 * n))\"");
    place.run(&format!("{CHECK} ./spaced.sh")).exits(1);
}

#[test]
fn only_a_testcase_ac_checker_gets_lines_without_their_last_spaces() {
    let place = doubling();
    place
        .script("checker.sh", "cmp -s $2 $3")
        .script("spaced.sh", "read n; echo \"$((2 * n)) \"; echo");
    let check = format!("{CHECK} --no-save --reference ./brute.sh ./spaced.sh");
    place.run(&check).exits(1);
    place.write("metadata.yaml", "timeLimitMs: 5000").run(&check).exits(0);
}

#[test]
fn the_reference_answers_each_input_once() {
    let place = doubling();
    place
        .script("gen.sh", "echo $(($1 % 3))")
        .script("brute.sh", &format!("{RIGHT}; echo $n >> asked"));
    place.run(&format!("{CHECK} --jobs 1 ./mine.sh")).exits(0).prints("on 30 cases");
    assert_eq!(place.run("sort asked").out, "0\n1\n2\n");
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let place = doubling();
    let warning = "the generator ./gen.sh was given 30 seeds and printed the same case";
    place.script("gen.sh", "echo 1").run(&format!("{CHECK} ./wrong.sh")).exits(0).prints(warning);
    assert!(
        !place
            .script("gen.sh", GENERATOR)
            .run(&format!("{CHECK} ./mine.sh"))
            .out
            .contains("printed")
    );
}

#[test]
fn a_saved_answer_that_an_edited_reference_no_longer_gives_is_a_note() {
    let place = doubling();
    place.script("brute.sh", "read n; echo 1").run(&format!("{CHECK} ./mine.sh")).exits(1);
    place.script("brute.sh", RIGHT);
    place
        .run(&format!("{CHECK} ./mine.sh"))
        .exits(0)
        .remarks(".out: the reference no longer gives this saved answer");
}

#[test]
fn an_interrupt_ends_every_command_and_its_helpers() {
    for command in ["check . ./mine.sh", "gen .", "mutants ."] {
        let place = doubling();
        place
            .script("gen.sh", "kill -INT $PPID; sleep 600")
            .run(&format!("exec twinsolve {command}"))
            .exits(130);
    }
}

#[test]
fn a_reference_that_never_prints_neither_passes_nor_fails_a_program() {
    let place = doubling();
    place.script("brute.sh", "read n").script("mute.sh", "read n; echo");
    for subject in ["./mute.sh", "./mine.sh"] {
        place.run(&format!("{CHECK} {subject}")).refuses("printed nothing on any case");
    }
    place.script("brute.sh", "read n; [ $((n % 2)) = 0 ] || echo odd");
    place.run(&format!("{CHECK} --no-save ./mine.sh")).exits(1);
    place.write("1.in", "2").write("1.out", "").run("twinsolve replay . -- ./mute.sh").exits(0);
}

#[test]
fn a_generator_that_never_prints_is_at_fault() {
    let place = doubling();
    place.script("gen_utils.sh", "true").script("strict.sh", "read n && echo $((2 * n))");
    place
        .run(&format!("{CHECK} ./strict.sh"))
        .refuses("the generator ./gen_utils.sh prints nothing");
}

#[test]
fn a_large_stale_answer_convicts_nobody() {
    let place = doubling();
    place.write("big.in", format!("50\n{}", "0\n".repeat(999))).write("big.out", "99");
    place
        .run(&format!("{CHECK} ./mine.sh"))
        .refuses("big.out: the reference ./brute.sh and ./mine.sh agree");
    place.write("big.out", "100").run(&format!("{CHECK} ./wrong.sh")).exits(1);
}
