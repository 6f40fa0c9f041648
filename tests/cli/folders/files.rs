//! Programs that pass their input and their output through named files.

use super::{BRIEFLY, c, doubling};
use crate::{Place, Ran};

fn through(input: &str, output: &str, body: &str) -> String {
    let opens =
        format!("freopen({input}, \"r\", stdin); freopen({output}, \"w\", stdout); int n = 0;");
    format!("#define TASK \"sum\"\n{}", c(body).replace("int n = 0;", &opens))
}

fn check(place: &Place, words: &str) -> Ran {
    place.run(&format!("twinsolve check {BRIEFLY} --no-save {words}"))
}

#[test]
fn the_flag_is_suggested_with_the_names_and_is_held_to() {
    let place = doubling();
    place
        .write("sum.in", "4")
        .write("a.c", through("TASK \".in\"", "TASK \".out\"", "printf(\"%d\", 2 * n + (n > 6));"));
    let ran =
        place.run(&check(&place, "a.c").exits(2).remarks("--files sum.in,sum.out").suggestion());
    place.run(ran.exits(1).reproduce()).exits(1);
    check(&place, "a.c --files in.txt,sum.out").refuses("add --files sum.in,sum.out");
    place
        .run("twinsolve replay . --files sum.in,sum.out -- ./mine.sh")
        .refuses("writes nothing to sum.out");
    check(&place, "mine.sh --files ../sum.in,sum.out").refuses("with no folder");

    place.script("mine.sh", "read n < sum.in; echo debug; echo $((2 * n)) > sum.out");
    check(&place, "mine.sh --files sum.in,sum.out").exits(0);
    assert!(place.read("sum.in") == "4" && !place.path("sum.out").exists());
}

#[test]
fn helpers_keep_to_their_own_files_and_a_stress_loop_shows_that_the_program_does() {
    let place = doubling();
    place.run("rm brute.sh gen.sh");
    place.write("brute.c", through("\"data.in\"", "\"brute.out\"", "printf(\"%d\", 2 * n);"));
    place.write("gen.c", c("freopen(\"data.in\", \"w\", stdout); printf(\"%d\", n % 100);"));
    check(&place, "mine.sh").exits(0);
    check(&place, "wrong.sh").exits(1);

    place.write("a.c", through("\"data.in\"", "\"a.out\"", "printf(\"%d\", 2 * n);"));
    check(&place, "a.c").refuses("reads a file instead");
    place.write("loop.sh", "gcc a.c -o a\n./gen\n./brute\n./a\ndiff a.out brute.out");
    check(&place, "a.c").exits(0).remarks("a.c is run with --files data.in,a.out");
}

#[test]
fn a_table_that_a_reference_reads_is_not_its_input() {
    let place = doubling();
    place.run("rm brute.sh");
    let reads = "FILE *table = fopen(\"table.txt\", \"r\"); if (!table) return 1; int n = 0;";
    place.write("brute.c", c("puts(\"0\");").replace("int n = 0;", reads));
    check(&place, "mine.sh").remarks("--files table.txt,-").refuses("the reference brute.c");
}
