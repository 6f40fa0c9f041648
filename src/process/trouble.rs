//! Tells trouble with a program's set-up from a fault in its logic. A cause is worded so that it
//! can follow the program's name in a sentence.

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
    line_that_opens(runnable, OPENS_TO_READ, Some(OPENS_TO_WRITE))
}

/// Says where the answers went, for a program that prints nothing on any case.
pub(crate) fn writes_a_file(runnable: &Runnable, launch: &Launch) -> Option<String> {
    let place = line_that_opens(runnable, OPENS_TO_WRITE, None);
    let file = launch.left_file.as_ref().filter(|name| *name != ".").map(text::quoted);
    if file.is_none() && place.is_none() {
        let guess = "never read its standard input, and gave no output. Does it use files instead?";
        return (!launch.took_input).then(|| guess.to_owned());
    }
    let file = file.unwrap_or("a file".to_owned());
    Some(format!("prints nothing on its standard output: it writes {file} instead{}", see(place)))
}

fn line_that_opens(runnable: &Runnable, opens: &str, unless: Option<&str>) -> Option<String> {
    let source = runnable.source.as_ref()?;
    let (opens, unless) = (regex(opens), unless.map(regex));
    let standard_stream = regex(STANDARD_STREAM);
    let (number, _) = source.live_lines().find(|(_, line)| {
        let is_excepted = unless.as_ref().is_some_and(|unless| unless.is_match(line));
        opens.is_match(line) && !standard_stream.is_match(line) && !is_excepted
    })?;
    Some(source.quote(number))
}

fn see(place: Option<String>) -> String {
    place.map_or(String::new(), |place| format!(". See {place}"))
}
