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
    // Most of testlib is never called, and is then dropped before it is optimised.
    flags.extend(
        (source.text.contains("testlib.h") && companions.is_empty()).then_some("-fwhole-program"),
    );

    // Of several sources, a compiler only lists what the last one read.
    let tool =
        CacheKey::of(compiler, "--version", builder.cancelled).filter(|_| companions.is_empty());
    let settings =
        format!("{standards:?} {flags:?} {SANITIZED:?} {sanitize} {includes:?} {:?}", source.path);
    let key =
        tool.clone().and_then(|key| key.with(settings).with(&source.bytes).with_files(preludes));
    let usual = compiler.with(&[&[&*standards[0], "-O2"][..], &JUDGE].concat());
    let is_plain = !sanitize && preludes.is_empty() && precompiled::would_serve(&source.text);
    let header_key = tool.filter(|_| is_plain).map(|key| key.with_words(&usual));

    let mut lacks_the_header = false;
    builder.cached(key, "program", || {
        let header = header_key.as_ref().and_then(precompiled::find);
        lacks_the_header = header.is_none();
        let (header, its_files) = header.unzip();
        compile(builder, compiler, &standards, &flags, header.as_deref())?;
        Ok(listed_in(&builder.made("listing")).and_then(|mut read| {
            read.retain(|file| {
                !preludes.contains(file) && header.as_ref().is_none_or(|it| !file.starts_with(it))
            });
            read.extend(its_files.into_iter().flatten());
            Some([where_headers_could_appear(&read, compiler, includes)?, read].concat())
        }))
    })?;
    builder.background_build =
        header_key.filter(|_| lacks_the_header).and_then(|key| precompiled::make(key, usual));
    Ok(words![builder.made("program")])
}

/// The flags of the standards to try.
fn in_order(usual: &[&str], options: &BuildOptions, compiler: &Tool) -> Vec<String> {
    let preferred = options.standard.filter(|it| it.contains("++") == usual[0].contains("++"));
    let preferred = preferred.map(|standard| format!("-std={standard}"));
    let others = usual.iter().map(ToString::to_string).filter(|it| Some(it) != preferred.as_ref());
    let most = if compiler.overrides("-std") { 1 } else { usize::MAX };
    preferred.clone().into_iter().chain(others).take(most).collect()
}

/// Builds under the first of `standards` that takes the source. `header` is the folder of a precompiled one.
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
        builder
            .attempt([compiler.with(&[&[standard], flags, more].concat()), files.clone()].concat())
    };
    let mut complaints = Vec::new();
    for standard in standards {
        let built = match builder.options.sanitize {
            true => attempt(standard, &SANITIZED)?,
            // A static program launches about three times as often, but not every system links one.
            false => match attempt(standard, &["-O2", "-static"])? {
                Err(complaint) if is_from_linking(&complaint) => attempt(standard, &["-O2"])?,
                other => other,
            },
        };
        match built {
            Ok(_) => return Ok(()),
            // The header may be damaged, and an error reads better without its stand-in.
            Err(_) if header.is_some() => {
                return compile(builder, compiler, standards, flags, None);
            }
            Err(complaint) => complaints.push((is_about(&complaint, standard), complaint)),
        }
    }
    // The standard with the fewest errors is most likely the one that was meant.
    let fewest = complaints
        .into_iter()
        .min_by_key(|(is_unknown, it)| (*is_unknown, it.text.matches("error:").count()));
    Err(builder.compile_error(fewest.expect("a standard was tried").1))
}

fn is_from_linking(complaint: &Complaint) -> bool {
    ["ld: ", "ld returned", "linker", "-static"].iter().any(|sign| complaint.text.contains(sign))
}

fn is_about(complaint: &Complaint, flag: &str) -> bool {
    complaint.text.lines().next().is_some_and(|line| line.contains(flag))
}
