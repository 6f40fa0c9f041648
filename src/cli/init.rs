use std::path::PathBuf;

use super::{Exit, console};
use crate::folder::{Layout, SPEC_FILE};
use crate::{Error, files, text};

const ON_OPEN_LINES: &str = "\
# While a line starts with ?, the cases made from this are unchecked.
# Write what it says as a constraint, or delete it if every input keeps it anyway.
";

/// Write a folder's input.spec from its statement, or else from its samples
#[derive(clap::Args)]
#[command(after_help = "Recipe:\n  twinsolve init && $EDITOR input.spec && twinsolve gen .")]
pub(super) struct Init {
    /// The problem's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub fn run(&self) -> Result<Exit, Error> {
        let path = self.folder.join(SPEC_FILE);
        if path.symlink_metadata().is_ok() {
            return Err(Error::in_file(
                &path,
                "it is there already, and is never replaced. Delete it to start again",
            ));
        }
        let mut notes = Vec::new();
        let drafted = Layout::read(&self.folder, None)?.draft_a_spec(&mut notes);
        console::notes(notes);
        let (spec, source) = drafted?;

        let open = spec.doubts().len();
        let content = format!("{}{spec}", if open > 0 { ON_OPEN_LINES } else { "" });
        files::write_new(&path, content.as_bytes())
            .map_err(|error| Error::in_file(&path, error))?;

        let state = match open {
            0 => "Nothing is open".to_owned(),
            _ => format!("It has {} for you to finish", text::counted(open, "open line")),
        };
        let name = text::short_path(&path);
        console::print(text::inert(&format!("Wrote {name} from {source}. {state}:\n\n{spec}")))?;
        Ok(Exit::Agreed)
    }
}
