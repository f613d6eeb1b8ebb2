//! Writing a new scenario with its data, for `new` and `import`. The scenario's path is the first.

use std::path::PathBuf;

use aggro_data::Diagnostic;
use aggro_runner::internal::Halt;
use aggro_runner::internal::files::Draft;

use crate::terminal::Terminal;
use crate::words::{argument, command};

/// The error to give if any of the paths is taken.
pub(super) fn clash(paths: &[PathBuf]) -> Option<Diagnostic> {
    let taken = paths.iter().find(|path| path.symlink_metadata().is_ok())?;
    let error =
        Diagnostic::error("exists", None, format!("{} exists already, so nothing was written", taken.display()));
    Some(error.help("choose another folder"))
}

pub(super) fn write<'a>(paths: &[PathBuf], texts: impl IntoIterator<Item = &'a str>) -> Result<(), Halt> {
    let drafts = paths.iter().zip(texts).map(|(path, text)| Draft::holding(path.clone(), text.as_bytes()));
    for draft in drafts.collect::<Result<Vec<_>, _>>()? {
        draft.keep()?;
    }
    Ok(())
}

pub(super) fn announce(paths: &[PathBuf], terminal: &mut Terminal) {
    paths.iter().for_each(|path| terminal.say(format!("Wrote {}", path.display())));
    terminal.say(format!("Run it with: {}", command(["run", &argument(&paths[0])])));
    terminal.field("scenario", || paths[0].to_string_lossy().into());
    terminal.field("files", || paths.iter().map(|path| path.to_string_lossy()).collect());
}
