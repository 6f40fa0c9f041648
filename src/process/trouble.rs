//! Tells trouble with a program's set-up from a fault in its logic. A cause is worded so that it
//! can follow the program's name in a sentence.

use super::named_files::{self, NamedFiles};
use super::pattern::regex;
use super::{End, Launch, Runnable};
use crate::text;

/// These two match the calls that open a file in each language, but not an `import` of them.
const OPENS_TO_READ: &str = r#"freopen\s*\(.*stdin|fopen\w*\s*\(.*"r|\b(?:i?fstream\s+\w+|\.open)\s*[({]\s*"|new\s+(?:java\.io\.)?File(?:InputStream|Reader)?\s*\(|\bFile(?:InputStream|Reader)?\s*\(\s*"|File::open|read_to_string\s*\(\s*"|os\.(?:Open|ReadFile)\(|Files\.\w+\(|setIn\(|\bopen\(\s*[a-z]?["']|sys\.stdin\s*=|(?:readFileSync|createReadStream)\(\s*[^0\s]"#;
const OPENS_TO_WRITE: &str = r#"freopen\s*\(.*stdout|fopen\w*\s*\(.*"[wa]|ofstream\s+\w+\s*[({]|\b(?:File(?:OutputStream|Writer)\s*\(\s*(?:"|new)|Print(?:Writer|Stream)\s*\(\s*")|File::create|os\.Create\(|\bopen\(\s*[a-z]?["'].*["'][wa]|(?:writeFileSync|createWriteStream)\(\s*[^1\s]"#;
/// A line that matches this opens a standard stream, and no file.
const STANDARD_STREAM: &str =
    r#"^[^"'`]*["'`]/dev/std(?:in|out)["'`]|FileDescriptor\.|\((?:NULL|nullptr),"#;

/// What runtimes say when they cannot load a program or a part of it.
const CANNOT_LOAD: &str = concat!(
    r"(?m)^(?:ModuleNotFoundError|ImportError|IndentationError|TabError)\b.*",
    r"|.*(?:can't open file|Cannot find (?:module|package)|cannot load such file|Can't locate \S+ in @INC",
    r"|Could not find or load main class|Main method not found|no main manifest|Unable to access jarfile",
    r"|UnsupportedClassVersionError|ClassNotFoundException|error while loading shared libraries).*",
);
const MISSING_FILE: &str =
    r"(?m)^.*(?:FileNotFound|NoSuchFile|[Nn]o such file|ENOENT|kind: NotFound).*";
/// A program could print these itself, so they count only if it has not read any input.
const BEFORE_INPUT: &str =
    r"(?mi)^.*(?:syntax ?error|: (?:command )?not found|compilation (?:failed|errors)).*";
/// A shell's exit code for a command that it cannot find.
const NO_COMMAND: End = End::Exited(127);

/// Gives the cause, if the launch failed because the program or something that it needs could not
/// be loaded, or because it looked for its input in a file.
pub(crate) fn set_up_trouble(runnable: &Runnable, launch: &Launch) -> Option<String> {
    const READS_A_FILE: &str = "never read its standard input: it reads a file instead";
    if launch.end == End::SUCCESS && launch.took_input {
        return None;
    }
    let find = |pattern| {
        regex(pattern).find(&launch.stderr).map(|line| text::excerpt(line.as_str().trim()))
    };
    let source = runnable.source.as_ref();
    let in_trace =
        source.and_then(|source| Some(source.quote(source.innermost_line(&launch.stderr)?)));

    let early = || find(BEFORE_INPUT).filter(|_| !launch.took_input || launch.end == NO_COMMAND);
    let (unloaded, missing_file) = (find(CANNOT_LOAD).or_else(early), find(MISSING_FILE));
    if unloaded.is_none() && !launch.took_input {
        let place =
            in_trace.clone().filter(|_| missing_file.is_some()).or_else(|| reading_line(runnable));
        if place.is_some() {
            return Some(format!("{READS_A_FILE}{}", see(place)));
        }
    }
    let line = unloaded.or(missing_file)?;
    let cause = match regex("(?i)syntax|indentation|taberror").is_match(&line) {
        true => "cannot be loaded",
        false => "cannot run, as something that it needs is missing",
    };
    Some(format!("{cause}{}\n{line}", see(in_trace)))
}

/// Whether Python ended on an error that points to a bug in the script, and not to a bad input.
pub(crate) fn has_a_bug_of_its_own(launch: &Launch) -> bool {
    const ERRORS: [&str; 6] = ["Name", "UnboundLocal", "Attribute", "Type", "Recursion", "Memory"];
    let last = launch.stderr.lines().last().and_then(|line| line.split_once("Error"));
    launch.stderr.contains("Traceback (most")
        && last.is_some_and(|(kind, _)| ERRORS.contains(&kind))
}

/// Quotes the line of the source that may open a file in place of standard input.
pub(crate) fn reading_line(runnable: &Runnable) -> Option<String> {
    Some(runnable.source.as_ref()?.quote(lines_that_read(runnable).first()?.0))
}

/// Says where the answers went, for a program that prints nothing on any case.
pub(crate) fn writes_a_file(runnable: &Runnable, launch: &Launch) -> Option<String> {
    let line = lines_that_write(runnable).first().map(|(number, _)| *number);
    let place = runnable.source.as_ref().zip(line).map(|(source, line)| source.quote(line));
    let file = launch.left_files.iter().find(|name| *name != ".").map(text::quoted);
    if file.is_none() && place.is_none() {
        let guess = "never read its standard input, and gave no output. Does it use files instead?";
        return (!launch.took_input).then(|| guess.to_owned());
    }
    let file = file.unwrap_or("a file".to_owned());
    Some(format!("prints nothing on its standard output: it writes {file} instead{}", see(place)))
}

/// The files that a launch seems to have used in place of its standard streams, if their names are clear. It was
/// run with those that are `known`.
pub(crate) fn files_used(
    runnable: &Runnable,
    launch: &Launch,
    known: &NamedFiles,
) -> Option<NamedFiles> {
    let (reading, writing) = (lines_that_read(runnable), lines_that_write(runnable));
    let left = Vec::from_iter(
        launch.left_files.iter().filter_map(|name| name.to_str()).filter(|name| *name != "."),
    );
    let output = match writing.iter().rev().find_map(|(_, line)| name_in(line)) {
        _ if !launch.stdout.is_empty() || writing.is_empty() => None,
        Some(name) if !name.starts_with('.') && left.is_empty() => Some(name),
        ending => match left
            .iter()
            .filter(|name| name.ends_with(ending.unwrap_or_default()))
            .collect::<Vec<_>>()[..]
        {
            [only] => Some(*only),
            _ => return None,
        },
    };
    let input = match reading.iter().rev().find_map(|(_, line)| name_in(line)) {
        _ if launch.took_input || reading.is_empty() => None,
        // As in `freopen(TASK ".in", …)`.
        Some(ending) if ending.starts_with('.') => {
            Some(format!("{}{ending}", output.or(known.output.as_deref())?.rsplit_once('.')?.0))
        }
        name => Some(name?.to_owned()),
    };
    let files = NamedFiles { input, output: output.map(str::to_owned), may_print: false };
    (files.input != files.output).then(|| files.or(known))
}

/// The same for a helper, which is simply run so from then on. A table that it reads or a log that it writes
/// must not be taken for its input or its output, so one file alone has to replace a standard stream.
pub(crate) fn files_of_a_helper(
    runnable: &Runnable,
    launch: &Launch,
    known: &NamedFiles,
) -> Option<NamedFiles> {
    let files = files_used(runnable, launch, known)?;
    let replaces = |lines: Vec<(usize, &str)>, stream| {
        lines.iter().any(|(_, line)| regex(stream).is_match(line))
    };
    let is_sure = match (&files.input, &files.output) {
        (Some(_), None) => replaces(lines_that_read(runnable), r"stdin|setIn|\bcin\b"),
        (None, Some(_)) => replaces(lines_that_write(runnable), r"stdout|\bcout\b"),
        _ => true,
    };
    is_sure.then_some(files)
}

/// The last text in quotes that has a dot, as a file's name does, or else the first that is no mode.
fn name_in(line: &str) -> Option<&str> {
    let quoted = Vec::from_iter(line.split(['"', '\'']).skip(1).step_by(2));
    let is_a_mode = |text: &&str| text.chars().all(|letter| "rwabt+".contains(letter));
    let name = quoted
        .iter()
        .copied()
        .rfind(|text| text.contains('.'))
        .or(quoted.into_iter().find(|text| !is_a_mode(text)));
    name.filter(|name| named_files::is_plain(name))
}

fn lines_that_read(runnable: &Runnable) -> Vec<(usize, &str)> {
    let writes = regex(OPENS_TO_WRITE);
    let mut lines = statements_that(runnable, OPENS_TO_READ);
    lines.retain(|(_, line)| !writes.is_match(line));
    lines
}

fn lines_that_write(runnable: &Runnable) -> Vec<(usize, &str)> {
    statements_that(runnable, OPENS_TO_WRITE)
}

/// Each with the number of its line.
fn statements_that<'a>(runnable: &'a Runnable, opens: &str) -> Vec<(usize, &'a str)> {
    let (opens, standard_stream) = (regex(opens), regex(STANDARD_STREAM));
    let lines = runnable.source.iter().flat_map(|source| source.live_lines());
    let statements = lines.flat_map(|(number, line)| {
        let parts = line
            .split(" //")
            .take(1)
            .flat_map(|code| code.split(';'))
            .flat_map(apart_from_a_second_freopen);
        parts.map(move |part| (number, part))
    });
    statements.filter(|(_, part)| opens.is_match(part) && !standard_stream.is_match(part)).collect()
}

/// Two of them are often joined by a comma.
fn apart_from_a_second_freopen(statement: &str) -> [&str; 2] {
    statement
        .split_at(statement.match_indices("freopen").nth(1).map_or(statement.len(), |(at, _)| at))
        .into()
}

fn see(place: Option<String>) -> String {
    place.map_or(String::new(), |place| format!(". See {place}"))
}
