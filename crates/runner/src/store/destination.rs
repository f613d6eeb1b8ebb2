//! Where a command's files go, and the care that it takes of what is there already.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use aggro_data::order::Gather;
use aggro_data::{Code, Diagnostic};

use super::REPORT_FILE;
use super::drafts::Written;
use crate::halt::Halt;

/// `--out` and `--report`.
#[derive(Clone)]
pub struct Destination {
    pub folder: PathBuf,
    pub wants_report: bool,
}

/// What a command leaves in its folder, apart from its drafts.
pub struct Placement {
    pub folder: PathBuf,
    /// Where the report is to be written, if there is to be one.
    pub report: Option<PathBuf>,
    /// The files and folders of earlier commands that could be mistaken for this one's.
    pub stale: Vec<PathBuf>,
}

impl Destination {
    /// Fails if the report or one of `outputs` would replace one of `inputs`. Call it before the work begins.
    pub(crate) fn spare(&self, inputs: &[PathBuf], outputs: impl IntoIterator<Item = PathBuf>) -> Result<(), Halt> {
        let outputs = outputs.into_iter().chain(self.wants_report.then(|| self.folder.join(REPORT_FILE)));
        refuse_to_replace(inputs, outputs.flat_map(|path| [partial_name(&path), path]), "--out")
    }

    /// `written` are the command's files but for the report. `related` are the other paths that such a command may
    /// write. `has_report` is whether it has anything to report, and `is_whole` whether it has done all its work.
    pub(crate) fn place(
        &self,
        written: &[Written],
        related: &[PathBuf],
        has_report: bool,
        is_whole: bool,
    ) -> Placement {
        let usual_report = self.folder.join(REPORT_FILE);
        let report = (self.wants_report && has_report).then(|| result_path(&usual_report, is_whole));
        let fresh: BTreeSet<_> = written.iter().map(|file| &file.path).chain(&report).gather();
        let candidates = related.iter().chain([&usual_report]).flat_map(|path| [path.clone(), partial_name(path)]);
        let stale = candidates.filter(|path| !fresh.contains(path) && path.exists()).collect();
        Placement { folder: self.folder.clone(), report, stale }
    }
}

/// Where a result goes. One that was cut short replaces no earlier result, and is put beside that one instead.
pub(crate) fn result_path(usual: &Path, is_whole: bool) -> PathBuf {
    if is_whole || !usual.exists() { usual.to_owned() } else { partial_name(usual) }
}

/// `sweep.partial.csv` for `sweep.csv`.
fn partial_name(path: &Path) -> PathBuf {
    path.with_extension("partial").with_added_extension(path.extension().unwrap_or_default())
}

/// Fails if any of `outputs` is one of `inputs`. A recording is a CSV file like the traces, and may be the only copy of
/// a playtest. `flag` is the one that moves the outputs.
pub(crate) fn refuse_to_replace(
    inputs: &[PathBuf],
    outputs: impl IntoIterator<Item = PathBuf>,
    flag: &str,
) -> Result<(), Halt> {
    let inputs: BTreeSet<_> = inputs.iter().filter_map(|path| path.canonicalize().ok()).gather();
    let is_input = |path: &PathBuf| path.canonicalize().is_ok_and(|place| inputs.contains(&place));
    let Some(path) = outputs.into_iter().find(is_input) else { return Ok(()) };
    let message = format!("{} is read by this command, so nothing was written", path.display());
    Err(Halt::refusal(Diagnostic::error(Code::Exists, None, message).help(format!("choose another place with {flag}"))))
}
