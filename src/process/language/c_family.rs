//! C and C++.

use std::ffi::OsString;
use std::fs;

use crate::Error;
use crate::process::builder::{BuildOptions, Builder, Complaint, WARNINGS};
use crate::process::cache::{CacheKey, listed_in, where_headers_could_appear};
use crate::process::invocation::words;
use crate::process::precompiled::{self, Opening, Precompiled};
use crate::process::testlib;
use crate::process::tool::Tool;

const JUDGE: [&str; 3] = ["-DONLINE_JUDGE", "-DBOJ", "-pthread"];
const SANITIZED: [&str; 9] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    // No sanitizer here sees an uninitialised variable.
    "-Wuninitialized",
    "-Wmaybe-uninitialized",
    "-Wreturn-type",
    "-Wno-unknown-warning-option",
];
/// Judges' compilers only warn of these. GCC 14 and Clang 16 refuse them. The last two are turned off,
/// since an older GCC refuses `-Wno-error` for a warning that it does not know.
const OLD_C: [&str; 6] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-declaration-missing-parameter-type",
];

/// Only helpers include testlib. `-Og` builds one in half the time of `-O2`, and it reads 10 MB in half as long
/// again. The other flag drops the parts that are never called, before time goes on optimising them.
const WITH_TESTLIB: [&str; 2] = ["-Og", "-fwhole-program"];

pub(super) fn c(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    build(builder, &Tool::chosen_by("CC", "cc")?, "c", &["-std=gnu11", "-std=gnu2x"], &OLD_C)
}

pub(super) fn cpp(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    // Compilers knew C++20 and C++23 by these names first, and still do.
    let standards = ["-std=gnu++17", "-std=gnu++2a", "-std=gnu++2b"];
    build(builder, &Tool::chosen_by("CXX", "c++")?, "c++", &standards, &[])
}

/// One source's build, in whichever standard.
struct Compilation<'a> {
    builder: &'a Builder<'a>,
    compiler: &'a Tool,
    /// As `-x` names it.
    language: &'a str,
    flags: &'a [&'a str],
    /// The compiler's key, and the text to precompile.
    opening: Option<(CacheKey, String)>,
    /// What it makes, in the build folder.
    program: &'a str,
}

fn build(
    builder: &Builder<'_>,
    compiler: &Tool,
    language: &str,
    standards: &[&str],
    flags: &[&str],
) -> Result<Vec<OsString>, Error> {
    let (source, BuildOptions { sanitize, includes, preludes, companions, .. }) =
        (builder.source, builder.options);
    let standards = in_order(standards, builder.options, compiler);
    let manner: &[&str] = match source.text.contains(testlib::NAME) && companions.is_empty() {
        _ if *sanitize => &SANITIZED,
        true => &WITH_TESTLIB,
        false => &["-O2"],
    };
    let flags = &[flags, &JUDGE, manner].concat();

    // A program of several sources is not cached, as the compiler only lists what the last one read.
    let tool =
        CacheKey::of(compiler, "--version", builder.cancelled).filter(|_| companions.is_empty());
    let settings = format!("{standards:?} {flags:?} {includes:?} {:?}", source.path);
    let key =
        tool.clone().and_then(|key| key.with(settings).with(&source.bytes).with_files(preludes));
    // A sanitized program is kept in a folder, with the compiler's warnings.
    let (made, program) =
        if *sanitize { ("sanitized", "sanitized/program") } else { ("program", "program") };
    builder.cached(key, made, || {
        if *sanitize {
            fs::create_dir_all(builder.made(made)).map_err(|error| builder.error(error))?;
        }
        let text = (language == "c++" && !sanitize).then(|| precompiled::text_for(builder));
        let opening = tool.zip(text.flatten());
        let header =
            Compilation { builder, compiler, language, flags, opening, program }.run(&standards)?;
        let Some(mut read) = listed_in(&builder.made("listing")) else { return Ok(None) };
        read.retain(|file| !preludes.contains(file));
        if let Some(Precompiled { path, read: its_files }) = header {
            read.retain(|file| file.parent() != path.parent());
            read.extend(its_files);
        }
        let searched = where_headers_could_appear(&read, compiler, includes);
        Ok(searched.map(|searched| [searched, read].concat()))
    })?;
    Ok(words![builder.made(program)])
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

impl Compilation<'_> {
    /// Builds with the first standard that accepts the source. Gives the precompiled header that it used.
    fn run(&self, standards: &[String]) -> Result<Option<Precompiled>, Error> {
        let (mut complaints, cancelled) = (Vec::new(), self.builder.cancelled);
        for standard in standards {
            let opening = self
                .opening
                .as_ref()
                .map(|(tool, text)| Opening::new(text, self.command(standard, &[]), tool.clone()));
            // A source with a mistake fails in every standard, and needs no header for each.
            let header = opening.as_ref().and_then(|opening| match complaints.is_empty() {
                true => opening.find_or_make(cancelled),
                false => opening.find(),
            });
            let complaint = match self.attempt(standard, header.as_ref())? {
                Ok(()) if header.is_none() && !complaints.is_empty() => {
                    opening.map(|opening| opening.find_or_make(cancelled));
                    return Ok(None);
                }
                Ok(()) => return Ok(header),
                Err(complaint) if header.is_none() || self.is_the_sources_own(&complaint) => {
                    complaint
                }
                Err(_) => match self.attempt(standard, None)? {
                    Ok(()) => return Ok(None),
                    Err(complaint) => complaint,
                },
            };
            complaints.push((is_about(&complaint, standard), complaint));
        }
        // The standard with the fewest errors is most likely the one that was meant.
        let rank = |(is_unknown, complaint): &(bool, Complaint)| {
            (*is_unknown, complaint.text.matches("error:").count())
        };
        let (_, likeliest) = complaints.into_iter().min_by_key(rank).expect("a standard was tried");
        Err(self.builder.compile_error(likeliest))
    }

    /// If not, the precompiled header may be damaged, or testlib may have come too early for the source.
    fn is_the_sources_own(&self, complaint: &Complaint) -> bool {
        let path = format!("{}:", self.builder.source_path().display());
        let is_its_error = |line: &str| line.starts_with(&path) && line.contains(": error: ");
        !self.builder.source.text.contains(testlib::NAME)
            && complaint.text.lines().any(is_its_error)
    }

    fn command(&self, standard: &str, more: &[&str]) -> Vec<OsString> {
        self.compiler.with(&[&[standard], self.flags, more].concat())
    }

    fn attempt(
        &self,
        standard: &str,
        header: Option<&Precompiled>,
    ) -> Result<Result<(), Complaint>, Error> {
        let (builder, options) = (self.builder, self.builder.options);
        // The compiler knows an extension only in some letter cases.
        let source = words!["-x", self.language, builder.source_path(), "-x", "none"];
        let made =
            words!["-o", builder.made(self.program), "-lm", "-MD", "-MF", builder.made("listing")];
        let mut files = [source, builder.companions(), made].concat();
        // With `-I`, a program there called `queue` would hide the standard header.
        files.extend(options.includes.iter().flat_map(|folder| words!["-idirafter", folder]));
        let first =
            header.map_or(&options.preludes[..], |header| std::slice::from_ref(&header.path));
        files.extend(first.iter().flat_map(|header| words!["-include", header]));
        let attempt =
            |more| builder.attempt([self.command(standard, more), files.clone()].concat());
        // A static program launches about three times as fast, but not every system links one.
        let built = match options.sanitize {
            true => attempt(&[])?,
            false => match attempt(&["-static"])? {
                Err(complaint) if is_from_linking(&complaint) => attempt(&[])?,
                other => other,
            },
        };
        if let (true, Ok(launch)) = (options.sanitize, &built) {
            fs::write(builder.made(WARNINGS), &launch.stderr)
                .map_err(|error| builder.error(error))?;
        }
        Ok(built.map(drop))
    }
}

fn is_from_linking(complaint: &Complaint) -> bool {
    ["ld: ", "ld returned", "linker", "-static"].iter().any(|sign| complaint.text.contains(sign))
}

fn is_about(complaint: &Complaint, flag: &str) -> bool {
    complaint.text.lines().next().is_some_and(|line| line.contains(flag))
}
