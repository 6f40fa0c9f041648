//! Languages that are run from their source. Their build only checks that the source loads.

use std::ffi::OsString;
use std::path::{self, Path};

use crate::process::builder::Builder;
use crate::process::invocation::words;
use crate::process::tool::Tool;
use crate::{Error, text};

/// Checks the syntax, then prints the interpreter's real path and the names of the standard modules.
/// With the real path, runs skip the slow wrapper script of a version manager.
const PYTHON_PROBE: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
    print(sys.executable, *getattr(sys, 'stdlib_module_names', ()), sep='\\n')";

pub(super) fn python(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    require_a_known_encoding(builder)?;
    let tool = if builder.options.wants_pypy {
        Tool::named("pypy3")
    } else {
        Tool::chosen_by("PYTHON", "python3")?
    };
    let probe = builder
        .step([tool.with(&[]), words!["-c", PYTHON_PROBE, builder.source_path()]].concat())?;
    let probe = text::lossy(&probe.stdout);
    let (interpreter, standard) = probe.split_once('\n').unwrap_or((&probe, ""));

    // Python imports from the source's folder first, where a solution called `queue.py` would hide
    // the standard module.
    let shadows = |path: &Path| {
        let is_module =
            path.extension() == Some("py".as_ref()) || path.join("__init__.py").exists();
        is_module && standard.lines().any(|name| path.file_stem() == Some(name.as_ref()))
    };
    let script = if builder.neighbours().any(|path| shadows(&path)) {
        builder.link_neighbours(shadows);
        builder.copy_as("Main.py", &builder.source.bytes)?
    } else {
        path::absolute(&builder.source.path).map_err(|error| builder.error(error))?
    };

    let is_python = |word: &String| {
        !word.starts_with('-') && (word.contains("python") || word.contains("pypy"))
    };
    let flags = &tool.0[tool.0.iter().rposition(is_python).unwrap_or(0) + 1..];
    let python =
        [words![interpreter], flags.iter().map(OsString::from).collect(), words!["-B"]].concat();
    let server = words!["-c", include_str!("warm.py"), include_str!("hash_order.py"), &script];
    builder.server = Some([python.clone(), server].concat());
    Ok([python, words![script]].concat())
}

/// The probe accepts comments in a legacy encoding, but `python FILE` would refuse them.
fn require_a_known_encoding(builder: &Builder<'_>) -> Result<(), Error> {
    let source = builder.source;
    let declares_one = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    match str::from_utf8(&source.bytes) {
        _ if source.bytes.contains(&0) => {
            Err(builder.error("Python cannot load UTF-16; save it as UTF-8"))
        }
        Err(error) if !source.text.lines().take(2).any(|line| declares_one(line.trim_start())) => {
            let line = source.bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Err(builder.error(format!(
                "line {line} is not UTF-8, so Python cannot load it; save it as UTF-8"
            )))
        }
        _ => Ok(()),
    }
}

pub(super) fn javascript(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    // A `package.json` would decide the kind of module. It is hidden, so that the syntax decides.
    builder.link_neighbours(|path| path.ends_with("package.json"));
    let mut check = |name| {
        let copy = builder.copy_as(name, &builder.source.bytes)?;
        Ok::<_, Error>(builder.attempt(words!["node", "--check", &copy])?.map(|_| copy))
    };
    let signs_of_a_module = ["ES module", "import statement", "'export'", "await", "import.meta"];
    let script = match check("Main.cjs")? {
        Err(complaint) if signs_of_a_module.iter().any(|sign| complaint.text.contains(sign)) => {
            check("Main.mjs")?
        }
        other => other,
    };
    let script = script.map_err(|complaint| builder.compile_error(complaint))?;
    Ok(words!["node", "--stack-size=65536", script])
}
