use std::fs::{self, File};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::list::{CAPTION, FAILURES};
use super::record::{FailureRecord, Record, RecordedLimits};
use crate::engine::{Failure, Store};
use crate::{Error, files, text};

/// Hexadecimal digits in a name. More are used if those name another case.
const NAME_DIGITS: usize = 16;

/// Saves a failure under `root`, named by its content, and gives the path of its `.in` file.
pub(crate) fn save<S: Store>(
    store: &S,
    root: &Path,
    failure: &Failure<S>,
    limits: RecordedLimits,
) -> Result<PathBuf, Error> {
    let Failure { subject, case, expected, verdict, .. } = failure;
    let entry = FailureRecord {
        subject: subject.clone(),
        verdict: *verdict,
        limits,
        context: store.context(case),
    };
    save_case(store, root, case, Some(expected).filter(|answer| store.is_known(answer)), &entry)
}

/// Each file appears whole or not at all, and the `.in` comes last. So a run that is killed leaves
/// either the whole case or files that no load takes for one.
pub(crate) fn save_case<S: Store>(
    store: &S,
    root: &Path,
    case: &S::Case,
    expected: Option<&S::Answer>,
    entry: &FailureRecord,
) -> Result<PathBuf, Error> {
    let input = store.input(case);
    if let Some(objection) = store.objection_to_saving(case) {
        return Err(Error::new(objection));
    } else if !store.loads_as(&input, case) {
        return Err(Error::new(
            "it would not load again, as it reads back as another case, or is over 1 MB",
        ));
    }
    let folder = store.folder_in(root).join(FAILURES);
    fs::create_dir_all(&folder).map_err(|error| Error::in_file(&folder, error))?;
    let _turn = take_turn(&folder);

    let digest = digest(&input);
    let is_this_case =
        |path: &Path| fs::read(path).is_ok_and(|content| store.loads_as(&content, case));
    let path = (NAME_DIGITS..=digest.len())
        .map(|digits| folder.join(&digest[..digits]).with_extension("in"))
        .find(|path| !path.exists() || is_this_case(path))
        .ok_or_else(|| Error::in_file(&folder, "every name for this case holds another"))?;

    let json = Record::read(&path.with_extension("json"))?.text_with(entry);
    let answer = expected.map(|answer| text::ending_a_line(store.output(answer)));
    let caption = store.caption(case);
    let files = [
        (CAPTION, caption.as_ref().map(String::as_bytes)),
        ("out", answer.as_deref()),
        ("json", Some(json.as_bytes())),
        ("in", Some(&input[..])),
    ];
    for (extension, content) in files {
        let Some(content) = content else { continue };
        let file = path.with_extension(extension);
        files::write_whole(&file, content).map_err(|error| Error::in_file(&file, error))?;
    }
    Ok(path)
}

fn digest(content: &[u8]) -> String {
    Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(feature = "cli")]
pub(crate) fn short_digest(content: &[u8]) -> String {
    digest(content)[..NAME_DIGITS].to_owned()
}

/// Keeps two runs from updating one record at once. The system releases the lock however a run
/// ends. Where a folder cannot be locked, saves are still atomic.
fn take_turn(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|handle| handle.lock().is_ok())
}
