//! Problems in folders. Most programs here are shell scripts, which need no build.

mod commands;
mod files;
mod helpers;
mod icpc;
mod interactive;
mod judging;
mod ladder;
mod limits;
mod luck;
mod names;
mod packages;
mod provenance;
mod reference;
mod roles;
mod samples;
mod saved;
mod search;
mod seeds;
mod shapes;
mod sole_checker;
mod spec;
mod steering;
mod time;
mod watch;
mod why;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::{Place, Ran};

/// The problem is to double a number from 0 to 99.
const RIGHT: &str = "read n; echo $((2 * n))";
const WRONG_FROM_7: &str = "read n; echo $((2 * n + (n >= 7)))";
const GENERATOR: &str = "echo $(($1 % 100))";
/// Shrinking takes far longer than this search. So only the tests that it could affect ask for it:
/// those that look at the shrunk case, and those in which it must not turn a question into a verdict.
const CHECK: &str = "twinsolve check . --seed 1 --cases 30 --shrink-time 1ms";
/// The flags of [`CHECK`], for `twinsolve check PROGRAM`.
const BRIEFLY: &str = "--seed 1 --cases 30 --shrink-time 1ms";
const CHECK_AND_SHRINK: &str = "twinsolve check . --seed 1 --cases 30";

impl Place {
    fn script(&self, name: &str, body: &str) -> &Place {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// The file that a message names after `lead`.
    fn read_named(&self, message: &str, lead: &str) -> Vec<u8> {
        let path = message.split_once(lead).unwrap_or_else(|| panic!("{message}")).1.lines().next();
        fs::read(self.path(path.unwrap())).unwrap()
    }
}

impl Ran {
    /// The command that it says reproduces its failure.
    fn reproduce(&self) -> &str {
        self.out.lines().find_map(|line| line.strip_prefix("reproduce: ")).unwrap()
    }

    /// The first command that its error says to try, made brief.
    fn suggestion(&self) -> String {
        let command = self.err.lines().find_map(|line| line.strip_prefix("try: "));
        command.unwrap_or_else(|| panic!("{}", self.err)).replacen(
            " check ",
            &format!(" check {BRIEFLY} "),
            1,
        )
    }
}

/// Loose files: a reference, a generator, and a right and a wrong program to check.
fn doubling() -> Place {
    let place = Place::new();
    place.script("brute.sh", RIGHT).script("gen.sh", GENERATOR);
    place.script("mine.sh", RIGHT).script("wrong.sh", WRONG_FROM_7);
    place
}

/// A C program that reads `n`.
fn c(body: &str) -> String {
    let headers =
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";
    format!("{headers}int main(int argc, char **argv) {{ int n = 0; scanf(\"%d\", &n); {body} }}")
}
