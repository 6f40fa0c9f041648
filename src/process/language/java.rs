//! Languages on the Java virtual machine.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::identity_hash::may_show_identity_hashes;
use crate::Error;
use crate::process::builder::Builder;
use crate::process::cache::CacheKey;
use crate::process::invocation::words;
use crate::process::pattern::regex;
use crate::process::tool::Tool;
use crate::text;

const SERVER: &str = "TwinsolveServer";
const RUN: [&str; 8] = [
    "java",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xss512m",
    // The default grows with the machine's memory, and garbage would fill it before any is collected.
    "-Xms32m",
    "-Dfile.encoding=UTF-8",
    "-DONLINE_JUDGE=1",
    "-DBOJ=1",
];

pub(super) fn java(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    let declarations = Declarations::of(&builder.source.text);
    // A public class must be in a file of its name, whatever the user's file is called.
    let file = format!("{}.java", declarations.public.unwrap_or("Main"));
    let (copy, classes) =
        (builder.copy_as(&file, builder.source.text.as_bytes())?, builder.made("classes"));
    javac(builder, &copy, &builder.options.companions, "classes")?;
    let main = main_class(builder, &declarations)?;
    let run = RUN.map(OsString::from).to_vec();
    let companions = builder.options.companions.iter().filter_map(|path| fs::read(path).ok());
    let sources =
        companions.fold(builder.source.text.clone(), |all, bytes| all + &text::lossy(&bytes));
    let may_run_warm = !builder.options.cold && !may_show_identity_hashes(&sources);
    if may_run_warm && build_the_server(builder).is_some() {
        let folder = builder.made("server");
        let server = words!["-XX:+ExitOnOutOfMemoryError", "-cp", folder, SERVER, &classes, &main];
        builder.server = Some([run.clone(), server].concat());
    }
    Ok([run, words!["-cp", classes, main]].concat())
}

fn build_the_server(builder: &Builder<'_>) -> Option<()> {
    let source = builder.made(&format!("{SERVER}.java"));
    fs::write(&source, include_str!("TwinsolveServer.java")).ok()?;
    javac(builder, &source, &[], "server").ok()
}

pub(super) fn kotlin(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    let (copy, jar) =
        (builder.copy_as("Main.kt", builder.source.text.as_bytes())?, builder.made("Main.jar"));
    let scratch = format!("-J-Djava.io.tmpdir={}", builder.folder.display());
    let build =
        words!["kotlinc", "-J-XX:-UsePerfData", scratch, "-include-runtime", "-d", &jar, copy];
    let key = CacheKey::of(&Tool::named("kotlinc"), "-version", builder.cancelled);
    let key =
        key.and_then(|key| key.with(&builder.source.bytes).with_files(&builder.options.companions));
    builder.cached(key, "Main.jar", || {
        builder.step([build, builder.companions()].concat())?;
        Ok(Some(builder.options.companions.clone()))
    })?;
    Ok([RUN.map(OsString::from).to_vec(), words!["-jar", jar]].concat())
}

/// Compiles into the folder `made`. The file `copy` is in the build folder, so no editor changes it.
fn javac(
    builder: &Builder<'_>,
    copy: &Path,
    companions: &[PathBuf],
    made: &str,
) -> Result<(), Error> {
    let sources = [&[copy.to_owned()], companions].concat();
    let key = CacheKey::of(&Tool::named("javac"), "-version", builder.cancelled);
    builder.cached(key.and_then(|key| key.with(made).with_files(&sources)), made, || {
        // JDK 8 does not make it.
        fs::create_dir_all(builder.made(made)).map_err(|error| builder.error(error))?;
        let mut words = words!["javac", "-J-XX:-UsePerfData", "-encoding", "UTF-8"];
        // Without a class path of its own, javac would compile the current folder's sources too.
        words.extend(words!["-cp", builder.made(made), "-d", builder.made(made)]);
        words.extend(sources.iter().map(|path| Path::new(".").join(path).into()));
        builder.step(words).map(|_| Some(companions.to_vec()))
    })
}

/// Names the class that has a `main`. Among several, it picks the one that a judge would run.
fn main_class(builder: &mut Builder<'_>, declarations: &Declarations<'_>) -> Result<String, Error> {
    let place = |(class, line): &(String, usize)| format!("{class} (line {line})");
    let all = declarations.mains.iter().map(place).collect::<Vec<_>>().join(" and ");
    let is_chosen =
        |(class, _): &&(String, usize)| class == "Main" || Some(&**class) == declarations.public;
    let chosen: Vec<_> = declarations.mains.iter().filter(is_chosen).collect();
    let class = match (&declarations.mains[..], &chosen[..]) {
        ([], _) => return Err(builder.error("no class has a main method")),
        ([(only, _)], _) => only,
        (_, [(class, _)]) => {
            let path = text::path(&builder.source.path);
            builder.notes.push(format!("{path}: {all} each have a main; {class} is run"));
            class
        }
        _ => return Err(builder.error(format!("{all} each have a main; keep only one"))),
    };
    // A file with a `main` outside any class is a class of the file's name (JEP 512).
    let class = if class.is_empty() { declarations.public.unwrap_or("Main") } else { class };
    Ok(declarations.package.map_or(class.to_owned(), |package| format!("{package}.{class}")))
}

/// What a Java source declares.
#[derive(Default)]
struct Declarations<'a> {
    package: Option<&'a str>,
    /// The public top-level type.
    public: Option<&'a str>,
    /// Each class with a `main`, as the JVM names it, and that method's line.
    mains: Vec<(String, usize)>,
}

impl Declarations<'_> {
    fn of(source: &str) -> Declarations<'_> {
        let tokens = [
            // Comments and literals are matched so that nothing inside them is.
            r#"//[^\n]*|/\*(?s:.)*?\*/|"""(?s:.)*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.\s*class\b|[{};]"#,
            r"\bpackage\s+(?<package>[^\s;]+)",
            r"\b(?<modifier>public|static)\b",
            r"\b(?:class|enum|record|interface)\s+(?<type>[^\s{<(/;:=]+)",
            r"\bvoid\s+main\s*\((?<parameters>[^)]*)\)",
        ];
        let tokens = regex(&tokens.join("|"));
        let mut declarations = Declarations::default();
        // Each open block has the name of its type, if it is the body of one.
        let (mut blocks, mut declared) = (vec![], None);
        let (mut modifiers, mut instance_mains) = (vec![], vec![]);
        for token in tokens.captures_iter(source) {
            let part = |name| token.name(name).map(|part| part.as_str());
            declarations.package = declarations.package.or(part("package"));
            modifiers.extend(part("modifier"));
            if let Some(name) = part("type") {
                declared = Some(name);
                if blocks.is_empty() && modifiers.contains(&"public") {
                    declarations.public.get_or_insert(name);
                }
            }
            if let Some(parameters) = token.name("parameters") {
                let class = blocks.iter().flatten().copied().collect::<Vec<_>>().join("$");
                let is_usual =
                    modifiers.contains(&"static") && parameters.as_str().contains("String");
                let mains = if is_usual { &mut declarations.mains } else { &mut instance_mains };
                mains.push((class, source[..parameters.start()].lines().count()));
            }
            match &token[0] {
                "{" => blocks.push(declared.take()),
                "}" => drop(blocks.pop()),
                ";" => declared = None,
                _ => continue,
            }
            modifiers.clear();
        }
        // Since Java 25 these start a program too.
        if declarations.mains.is_empty() {
            declarations.mains = instance_mains;
        }
        declarations
    }
}

#[cfg(test)]
#[test]
fn declarations_are_found_past_comments_strings_and_look_alikes() {
    let source = r#"package a.b; // public class Old {
        /* public class Older { */
        class Helper { String s = "}"; char c = '}'; void main(int n) { Object o = int.class; }
            public static class Inner { static public void main(String... words) {} } }
        public final class BOJ_11559{ public static void main(String[] words) { Helper.Inner.main(); } }"#;
    let Declarations { package, public, mains } = Declarations::of(source);
    assert_eq!((package, public), (Some("a.b"), Some("BOJ_11559")));
    assert_eq!(mains, [("Helper$Inner".to_owned(), 4), ("BOJ_11559".to_owned(), 5)]);
}
