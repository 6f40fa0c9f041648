use std::path::Path;

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether the file's name starts with one of `prefixes`, in either letter case.
pub(super) fn starts(path: &Path, prefixes: &[&str]) -> bool {
    let name = name(path).to_lowercase();
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}
