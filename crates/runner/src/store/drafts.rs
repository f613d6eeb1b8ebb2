//! Output files that appear whole or not at all.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use aggro_data::{Code, Diagnostic};
use tempfile::{NamedTempFile, TempPath};

use crate::halt::Halt;

/// A file that is being written under a temporary name. Dropped, it leaves what was there before.
pub struct Draft {
    path: PathBuf,
    file: NamedTempFile,
}

impl Draft {
    pub fn new(path: PathBuf) -> Result<Self, Halt> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and this one is to become an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = std::fs::create_dir_all(folder).and_then(|()| builder.tempfile_in(folder));
        Ok(Self { file: file.map_err(unwritable(&path))?, path })
    }

    /// Writes `bytes` to a temporary file, which replaces `path` when it is kept.
    pub fn holding(path: PathBuf, bytes: &[u8]) -> Result<Written, Halt> {
        let mut draft = Self::new(path)?;
        draft.write_all(bytes).map_err(unwritable(&draft.path))?;
        Ok(draft.close())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn close(self) -> Written {
        Written { path: self.path, file: self.file.into_temp_path() }
    }
}

/// A finished draft, which `keep` renames to its final path. It holds no open file, so any number can wait to be kept.
pub struct Written {
    path: PathBuf,
    file: TempPath,
}

impl Written {
    pub fn keep(self) -> Result<(), Halt> {
        self.file.persist(&self.path).map_err(|failed| unwritable(&self.path)(failed.error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A draft of a CSV file whose cells may hold users' text.
pub struct CsvDraft {
    writer: csv::Writer<Draft>,
}

impl CsvDraft {
    pub fn new(path: PathBuf, header: Vec<String>) -> Result<Self, Halt> {
        let mut draft = Self { writer: csv::Writer::from_writer(Draft::new(path)?) };
        draft.row(header).map(|()| draft)
    }

    /// A cell that a spreadsheet would take for a formula gets a `'` in front.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> Result<(), Halt> {
        let is_formula =
            |cell: &str| cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !cell.parse().is_ok_and(f64::is_finite);
        let cells = cells.into_iter().map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
        self.writer.write_record(cells).map_err(|error| unwritable(self.writer.get_ref().path())(into_io(error)))
    }

    pub fn finish(self) -> Result<Written, Halt> {
        let failed = unwritable(self.writer.get_ref().path());
        self.writer.into_inner().map(Draft::close).map_err(|error| failed(error.into_error()))
    }
}

/// Fails if any of `outputs` is one of `inputs`. A recording is a CSV file like the traces, and may be the only copy of
/// a playtest.
pub fn refuse_to_replace(inputs: &[PathBuf], outputs: impl IntoIterator<Item = PathBuf>) -> Result<(), Halt> {
    let inputs: BTreeSet<_> = inputs.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_input = |path: &PathBuf| path.canonicalize().is_ok_and(|place| inputs.contains(&place));
    let Some(path) = outputs.into_iter().find(is_input) else { return Ok(()) };
    let message = format!("{} is read by the scenario, so nothing was written", path.display());
    Err(Halt::refusal(Diagnostic::error(Code::Exists, None, message).help("choose another folder with --out")))
}

/// Returns a function for `map_err` that turns an I/O error into a failure to write `path`.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Halt + use<> {
    let path = path.to_owned();
    move |error| Halt::Write { path: path.clone(), error }
}

/// `csv`'s own conversion would hide the kind of error, such as a full disk.
fn into_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => cause.kind().into(),
        _ => error.into(),
    }
}
