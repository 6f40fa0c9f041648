//! The binary, run as users run it. Tests that need Python or Java are ignored by default.

#![cfg(unix)]

mod check;
mod corpus;
mod languages;
mod misbehaviour;
mod readme;
mod reports;
mod solve;
mod verify;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

const SAMPLE: &str = ".Y..../.YG.../RRYG../RRYGG.";

/// An empty folder, with `twinsolve` on the PATH and the example solutions at hand.
struct Place(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Place {
    fn new() -> Place {
        let place = Place(tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(repository().join("examples"), place.path("examples")).unwrap();
        place
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Place {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_twinsolve")).parent().unwrap();
        let mut command = Command::new("bash");
        command.args(["-c", line]).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line).spawn().unwrap())
    }
}

impl Ran {
    fn of(child: std::process::Child) -> Ran {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, part: &str) -> Ran {
        assert!(self.out.contains(part), "no {part:?} in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn remarks(self, part: &str) -> Ran {
        assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
        self
    }

    /// Exit 2, with the cause, and with nothing that could be taken for a result.
    #[track_caller]
    fn refuses(self, cause: &str) {
        assert_eq!(self.exits(2).remarks(cause).out, "");
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn run(line: &str) -> Ran {
    Place::new().run(line)
}
