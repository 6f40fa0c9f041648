//! Rust and Go.

use std::ffi::OsString;
use std::fs;

use crate::Error;
use crate::process::builder::Builder;
use crate::process::cache::{CacheKey, listed_in};
use crate::process::invocation::words;
use crate::process::tool::Tool;

pub(super) fn rust(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    let flags = ["--edition=2021", "-O", "--crate-name=program", "--cfg=ONLINE_JUDGE", "--cfg=BOJ"];
    let (compiler, program) = (Tool::chosen_by("RUSTC", "rustc")?, builder.made("program"));
    let words = [compiler.with(&flags), words![builder.source_path()]].concat();
    let key = CacheKey::of(&compiler, "-vV", builder.cancelled)
        .map(|key| key.with_words(&words).with(&builder.source.bytes));
    builder.cached(key, "program", || {
        let listing = builder.made("listing");
        let emit = format!("--emit=link,dep-info={}", listing.display());
        builder.step([words, words![emit, "-o", &program]].concat())?;
        Ok(listed_in(&listing))
    })?;
    Ok(words![program])
}

pub(super) fn go(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    let (copy, program) =
        (builder.copy_as("Main.go", &builder.source.bytes)?, builder.made("program"));
    let mut build = words!["go", "build", "-C", builder.folder, "-o", &program, copy];
    for (number, companion) in builder.options.companions.iter().enumerate() {
        let copy = builder.made(&format!("part{number}.go"));
        fs::copy(companion, &copy).map_err(|error| Error::in_file(companion, error))?;
        build.push(copy.into());
    }
    builder.step(build)?;
    Ok(words![program])
}
