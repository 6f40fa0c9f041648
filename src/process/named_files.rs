//! Some judges pass the input and the output through files with set names.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::str::FromStr;

use super::invocation::{End, Launch};
use super::workplace;
use crate::{files, text};

/// What stands for a standard stream in place of a name.
const STREAM: &str = "-";

/// With no name, the standard stream is used.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
    /// Whether standard output counts, from a run that does not make the output's file.
    pub may_print: bool,
}

impl NamedFiles {
    /// Calls `launch` with an empty working folder, and gives the output's file as its standard output.
    pub(super) fn around(
        &self,
        output_limit: u64,
        launch: impl FnOnce(Option<&Path>) -> io::Result<Launch>,
    ) -> io::Result<Launch> {
        let folder = tempfile::tempdir()?;
        // As a link, it shows in `took_input` whether the program has read it.
        #[cfg(unix)]
        if let Some(input) = &self.input {
            std::os::unix::fs::symlink("/dev/stdin", folder.path().join(input))?;
        }
        let mut launch = launch(Some(folder.path()))?;
        launch.left_files = workplace::files_in(folder.path());
        launch.left_files.retain(|name| {
            [&self.input, &self.output].iter().all(|own| own.as_deref() != name.to_str())
        });
        let Some(output) = &self.output else { return Ok(launch) };
        match File::open(folder.path().join(output))
            .and_then(|file| files::read_at_most(file, output_limit))
        {
            Ok(written) => launch.stdout = written.into(),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => launch.end = End::Flooded,
            Err(_) if self.may_print => {}
            Err(_) => launch.stdout.clear(),
        }
        Ok(launch)
    }

    /// With the names of `other`, where it has none of its own.
    pub(super) fn or(self, other: &NamedFiles) -> NamedFiles {
        NamedFiles {
            input: self.input.or(other.input.clone()),
            output: self.output.or(other.output.clone()),
            ..self
        }
    }

    pub fn flag(&self) -> String {
        format!("--files {}", text::quoted(self.to_string()))
    }
}

/// A name in the working folder itself.
pub(super) fn is_plain(name: &str) -> bool {
    !["", ".", ".."].contains(&name) && !name.contains(['/', '\\', '%', '{'])
}

impl FromStr for NamedFiles {
    type Err = &'static str;

    fn from_str(names: &str) -> Result<NamedFiles, Self::Err> {
        let are_fit = |(input, output): &(&str, &str)| {
            is_plain(input) && is_plain(output) && input != output && !output.contains(',')
        };
        let (input, output) = names.split_once(',').filter(are_fit).ok_or(
            "it must be two different names with no folder, such as sum.in,sum.out; - is the standard stream",
        )?;
        let [input, output] = [input, output].map(|name| (name != STREAM).then(|| name.to_owned()));
        Ok(NamedFiles { input, output, may_print: false })
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [input, output] =
            [&self.input, &self.output].map(|name| name.as_deref().unwrap_or(STREAM));
        write!(f, "{input},{output}")
    }
}
