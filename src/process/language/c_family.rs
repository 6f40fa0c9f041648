//! C and C++.

use std::ffi::OsString;
use std::path::Path;

use crate::Error;
use crate::process::builder::{BuildOptions, Builder, Complaint};
use crate::process::cache::{CacheKey, listed_in, where_headers_could_appear};
use crate::process::invocation::words;
use crate::process::precompiled;
use crate::process::tool::Tool;

const JUDGE: [&str; 3] = ["-DONLINE_JUDGE", "-DBOJ", "-pthread"];
const SANITIZED: [&str; 5] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Judges' compilers only warn of these. GCC 14 and Clang 16 refuse them.
const OLD_C: [&str; 4] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

pub(super) fn c(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    build(builder, &Tool::chosen_by("CC", "cc")?, &["-std=gnu11", "-std=gnu2x"], &OLD_C)
}

pub(super) fn cpp(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    // Compilers knew C++20 and C++23 by these names first, and still do.
    let standards = ["-std=gnu++17", "-std=gnu++2a", "-std=gnu++2b"];
    build(builder, &Tool::chosen_by("CXX", "c++")?, &standards, &[])
}

fn build(
    builder: &mut Builder<'_>,
    compiler: &Tool,
    standards: &[&str],
    flags: &[&str],
) -> Result<Vec<OsString>, Error> {
    let (source, BuildOptions { sanitize, includes, preludes, companions, .. }) =
        (builder.source, builder.options);
    let standards = in_order(standards, builder.options, compiler);
    let mut flags = [flags, &JUDGE].concat();
    // This drops the parts of testlib that are never called, before time goes on optimising them.
    if source.text.contains("testlib.h") && companions.is_empty() {
        flags.push("-fwhole-program");
    }

    // A program of several sources is not cached, as the compiler only lists what the last one read.
    let tool =
        CacheKey::of(compiler, "--version", builder.cancelled).filter(|_| companions.is_empty());
    let settings =
        format!("{standards:?} {flags:?} {SANITIZED:?} {sanitize} {includes:?} {:?}", source.path);
    let key =
        tool.clone().and_then(|key| key.with(settings).with(&source.bytes).with_files(preludes));
    let header_flags = [&[standards[0].as_str(), "-O2"], JUDGE.as_slice()].concat();
    let header_command = compiler.with(&header_flags);
    let is_plain = !sanitize && preludes.is_empty() && precompiled::would_serve(&source.text);
    let header_key = tool.filter(|_| is_plain).map(|key| key.with_words(&header_command));

    let mut lacks_the_header = false;
    builder.cached(key, "program", || {
        let header = header_key.as_ref().and_then(precompiled::find);
        lacks_the_header = header.is_none();
        let (header, its_files) = header.unzip();
        compile(builder, compiler, &standards, &flags, header.as_deref())?;
        let Some(mut read) = listed_in(&builder.made("listing")) else { return Ok(None) };
        let is_precompiled =
            |file: &Path| header.as_ref().is_some_and(|folder| file.starts_with(folder));
        read.retain(|file| !preludes.contains(file) && !is_precompiled(file));
        read.extend(its_files.into_iter().flatten());
        let searched = where_headers_could_appear(&read, compiler, includes);
        Ok(searched.map(|searched| [searched, read].concat()))
    })?;
    if lacks_the_header && let Some(key) = header_key {
        builder.background_build = precompiled::make(key, header_command);
    }
    Ok(words![builder.made("program")])
}

/// Gives the flags of the standards to try. If the user has chosen one, only one build is tried.
fn in_order(usual: &[&str], options: &BuildOptions, compiler: &Tool) -> Vec<String> {
    let mut flags: Vec<String> = usual.iter().map(ToString::to_string).collect();
    let is_for_this_language = |standard: &&str| standard.contains("++") == usual[0].contains("++");
    if let Some(standard) = options.standard.filter(is_for_this_language) {
        let preferred = format!("-std={standard}");
        flags.retain(|flag| *flag != preferred);
        flags.insert(0, preferred);
    }
    if compiler.overrides("-std") {
        flags.truncate(1);
    }
    flags
}

/// Builds with the first standard that accepts the source. `header` is a precompiled header's folder.
fn compile(
    builder: &Builder<'_>,
    compiler: &Tool,
    standards: &[String],
    flags: &[&str],
    header: Option<&Path>,
) -> Result<(), Error> {
    let made = words!["-o", builder.made("program"), "-lm", "-MD", "-MF", builder.made("listing")];
    let mut files = [words![builder.source_path()], builder.companions(), made].concat();
    // With `-I`, a program there called `queue` would hide the standard header.
    files.extend(builder.options.includes.iter().flat_map(|folder| words!["-idirafter", folder]));
    files.extend(builder.options.preludes.iter().flat_map(|header| words!["-include", header]));
    files.extend(header.iter().flat_map(|folder| words!["-I", folder]));
    let attempt = |standard: &str, more: &[&str]| {
        let command = compiler.with(&[&[standard], flags, more].concat());
        builder.attempt([command, files.clone()].concat())
    };
    let mut complaints = Vec::new();
    for standard in standards {
        let built = match builder.options.sanitize {
            true => attempt(standard, &SANITIZED)?,
            // A static program launches about three times as fast, but not every system links one.
            false => match attempt(standard, &["-O2", "-static"])? {
                Err(complaint) if is_from_linking(&complaint) => attempt(standard, &["-O2"])?,
                other => other,
            },
        };
        match built {
            Ok(_) => return Ok(()),
            // The precompiled header may be damaged, and errors are clearer without it.
            Err(_) if header.is_some() => {
                return compile(builder, compiler, standards, flags, None);
            }
            Err(complaint) => complaints.push((is_about(&complaint, standard), complaint)),
        }
    }
    // The standard with the fewest errors is most likely the one that was meant.
    let rank = |(is_unknown, complaint): &(bool, Complaint)| {
        (*is_unknown, complaint.text.matches("error:").count())
    };
    let (_, likeliest) = complaints.into_iter().min_by_key(rank).expect("a standard was tried");
    Err(builder.compile_error(likeliest))
}

fn is_from_linking(complaint: &Complaint) -> bool {
    ["ld: ", "ld returned", "linker", "-static"].iter().any(|sign| complaint.text.contains(sign))
}

fn is_about(complaint: &Complaint, flag: &str) -> bool {
    complaint.text.lines().next().is_some_and(|line| line.contains(flag))
}
