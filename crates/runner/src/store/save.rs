//! Saving values into the user's own files: all of them or none, and never over a change that was made meanwhile.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use aggro_data::{Code, Diagnostic, FileEdit, decode_text};
use similar::TextDiff;

use super::drafts::{Drafts, Written, unwritable};
use crate::halt::Halt;

/// The changed lines of a file, with one line before and after, as a unified diff.
pub fn diff_of(edit: &FileEdit) -> Vec<String> {
    let [before, after] = [&edit.before[..], &edit.after].map(|bytes| decode_text(bytes).0);
    let (name, diff) = (edit.path.display().to_string(), TextDiff::from_lines(&before, &after));
    let text = diff.unified_diff().context_radius(1).missing_newline_hint(false).header(&name, &name).to_string();
    text.lines().map(str::to_owned).collect()
}

pub fn save(edits: &[FileEdit]) -> Result<(), Halt> {
    // The old contents get a draft too, so that putting them back needs no room on the disk.
    let drafts = edits.iter().map(|edit| Ok([draft(&edit.path, &edit.after)?, draft(&edit.path, &edit.before)?]));
    let drafts = drafts.collect::<Result<Vec<_>, Halt>>()?;
    edits.iter().try_for_each(refuse_if_changed)?;
    let mut replaced: Vec<Written> = Vec::new();
    for [new, old] in drafts {
        if let Err(failure) = new.keep() {
            replaced.into_iter().try_for_each(Written::keep)?;
            return Err(failure);
        }
        replaced.push(old);
    }
    Ok(())
}

/// A link stays a link, and the file that it leads to is replaced.
fn draft(path: &Path, bytes: &[u8]) -> Result<Written, Halt> {
    let failed = unwritable(path);
    let real = path.canonicalize().map_err(&failed)?;
    let metadata = real.metadata().map_err(&failed)?;
    // Version control such as Perforce marks in this way the files that have not been checked out.
    if metadata.permissions().readonly() {
        return Err(failed(io::ErrorKind::PermissionDenied.into()));
    }
    let mut draft = Drafts::in_folder(real.parent().unwrap_or(&real))?.begin(real.clone())?;
    draft.write_all(bytes).map_err(&failed)?;
    draft.close_like(&metadata)
}

fn refuse_if_changed(edit: &FileEdit) -> Result<(), Halt> {
    if fs::read(&edit.path).is_ok_and(|now| now == *edit.before) {
        return Ok(());
    }
    let message = format!("{} has changed since it was read, so nothing was saved", edit.path.display());
    Err(Halt::refusal(Diagnostic::error(Code::Exists, None, message).help("try again, with the file as it is now")))
}
