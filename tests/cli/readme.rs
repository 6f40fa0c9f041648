//! The README and the pages under docs/ show only what really happens.
//!
//! Each page is followed from top to bottom, in an empty folder of its own:
//!
//! - A block that is marked `file=NAME` is written to that file.
//! - The commands of a `console` block are run, and must print what it shows.
//! - A `rust` block must be part of `readme/snippets.rs`, so it is compiled.
//! - A block that is marked `failure=NAME` must be the message that this snippet panics with.
//!
//! If a page is out of date, its test leaves a corrected copy in the target folder, and prints the
//! `cp` command that puts it in place.

mod links;
#[allow(dead_code, reason = "some snippets are only compiled")]
mod snippets;

use std::path::{Path, PathBuf};
use std::{fs, panic, thread};

use regex_lite::Regex;

use crate::{Place, Ran, repository};

const FOLDER_GUIDE: &str = "docs/guide-folder.md";
const FENCE: &str = "```";

#[test]
fn the_pages_show_what_really_happens() {
    thread::scope(|scope| {
        for page in pages().into_iter().filter(|page| page != FOLDER_GUIDE) {
            scope.spawn(move || follow(&page));
        }
    });
}

#[test]
#[ignore = "needs Python"]
fn the_folder_guide_shows_what_really_happens() {
    follow(FOLDER_GUIDE);
}

/// The manual's pages, as paths from the repository's root.
fn pages() -> Vec<String> {
    let mut pages = vec!["README.md".to_owned()];
    for entry in fs::read_dir(repository().join("docs")).unwrap() {
        pages.push(format!("docs/{}", entry.unwrap().file_name().display()));
    }
    pages
}

fn follow(page: &str) {
    let shown = fs::read_to_string(repository().join(page)).unwrap();
    let mut reader = Reader::new();
    let mut parts: Vec<String> = shown.split(FENCE).map(str::to_owned).collect();
    // Prose and fenced blocks alternate.
    for block in parts.iter_mut().skip(1).step_by(2) {
        let (marks, body) = block.split_once('\n').unwrap();
        *block = format!("{marks}\n{}", reader.follow_block(marks, body));
    }
    let actual = parts.join(FENCE);
    if actual != shown {
        let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual").join(page);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(&copy, actual).unwrap();
        let (page, copy) = (repository().join(page), copy.display());
        let difference = reader.place.run(&format!("diff -u '{}' '{copy}'", page.display())).out;
        panic!("{difference}\nIf the new output is right: cp '{copy}' '{}'", page.display());
    }
}

/// Someone who does what a page says, in one shell.
struct Reader {
    place: Place,
    current_folder: PathBuf,
}

impl Reader {
    fn new() -> Reader {
        let place = Place::new();
        Reader { current_folder: place.path(""), place }
    }

    /// Does what the block asks for, and gives the body that it should have.
    fn follow_block(&mut self, marks: &str, body: &str) -> String {
        let value_of = |key| marks.split(' ').find_map(|mark| mark.strip_prefix(key));
        if marks == "console" {
            return self.run_commands(body);
        } else if let Some(name) = value_of("failure=") {
            return failure_of(name);
        } else if let Some(name) = value_of("file=") {
            fs::write(self.current_folder.join(name), body).unwrap();
        } else if marks == "rust" {
            assert_is_compiled(body);
        }
        body.to_owned()
    }

    fn run_commands(&mut self, body: &str) -> String {
        let mut transcript = String::new();
        let body = format!("\n{}", body.trim_end());
        for step in body.split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = self.run(command);
            let is_current = without_measurements(&printed) == without_measurements(shown);
            let output = if is_current { shown } else { &printed };
            transcript += format!("$ {command}\n{output}").trim_end();
            transcript += "\n";
        }
        transcript
    }

    /// Gives both of the command's streams, as a terminal would show them.
    fn run(&mut self, command: &str) -> String {
        // The binary is already built. It also must not see that it runs under Cargo.
        let cargo_run = Regex::new("cargo run (--release )?--").unwrap();
        let command = cargo_run.replace(command, "twinsolve");
        let script = format!("unset ${{!CARGO*}}; {{ {command}; }} 2>&1; printf %s \"$PWD\" >&2");
        let mut shell = self.place.command(&script);
        let ran = Ran::of(shell.current_dir(&self.current_folder).spawn().unwrap());
        self.current_folder = ran.err.into();
        ran.out
    }
}

/// Masks what depends on the machine: times, memory, and how many runs a folder's shrinking had time
/// for. Where the smallest case is unchecked, the legal one above it is the best of the seeds that
/// there was time for, so it is masked too.
fn without_measurements(text: &str) -> String {
    let measured = [
        r"(under )?\d+\.\d+ (s|MB)",
        r"(bytes|\)) in \d+ runs",
        r"(?s:Smallest found: .*\nUnchecked: )",
    ];
    Regex::new(&measured.join("|")).unwrap().replace_all(text.trim_end(), "_").into_owned()
}

/// A fuzz target is left out, since only cargo-fuzz can build it.
fn assert_is_compiled(snippet: &str) {
    // As tests of their own, the snippets that show a bug would fail.
    let plain_functions = snippet.replace("#[test]\n", "");
    let is_compiled = include_str!("readme/snippets.rs").contains(&plain_functions);
    assert!(is_compiled || snippet.contains("#![no_main]"), "snippets.rs lacks:\n{snippet}");
}

fn failure_of(name: &str) -> String {
    let (_, test) = snippets::FAILING.into_iter().find(|(known, _)| *known == name).unwrap();
    let payload = panic::catch_unwind(test).expect_err("the page says that this test fails");
    format!("{}\n", payload.downcast::<String>().unwrap().trim_end())
}
