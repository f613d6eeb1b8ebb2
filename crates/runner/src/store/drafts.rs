//! Output files that appear whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use crate::halt::Halt;

/// A command's drafts are called `PREFIX` `ID` `.N`, and its lock file just `PREFIX` `ID`.
const PREFIX: &str = ".aggro-draft-";
/// A lock file is made a moment before it is locked. One that is still empty after this long never will be.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// Where one command keeps its drafts. It holds a lock while it runs, so the drafts of a command that was killed can be
/// told from those of one that is still at work, even on another machine.
#[derive(Clone)]
pub struct Drafts(Arc<Claim>);

struct Claim {
    lock: NamedTempFile,
    begun: AtomicU64,
}

impl Drafts {
    /// For files in `folder` or below it. This makes the folder, and clears the drafts that were abandoned in it.
    pub fn in_folder(folder: &Path) -> Result<Self, Halt> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        std::fs::create_dir_all(folder).map_err(unwritable(folder))?;
        clear_abandoned(folder);
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and other users' commands must be able to try this one's lock.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let lock = builder.prefix(PREFIX).tempfile_in(folder).map_err(unwritable(folder))?;
        // Where the file system has no locks, nobody can take this one either, and the drafts are left alone.
        lock.as_file().lock().and_then(|()| lock.as_file().set_len(1)).ok();
        Ok(Self(Arc::new(Claim { lock, begun: AtomicU64::new(0) })))
    }

    /// For one file, which is written at once.
    pub fn beside(path: PathBuf, bytes: &[u8]) -> Result<Written, Halt> {
        Self::in_folder(path.parent().unwrap_or(Path::new("")))?.holding(path, bytes)
    }

    pub fn begin(&self, path: PathBuf) -> Result<Draft, Halt> {
        let temporary =
            self.0.lock.path().with_added_extension(self.0.begun.fetch_add(1, Ordering::Relaxed).to_string());
        let file = File::create_new(&temporary).map_err(unwritable(&path))?;
        let temporary = TempPath::try_from_path(temporary).map_err(unwritable(&path))?;
        Ok(Draft { file, written: Written { path, temporary, _drafts: self.clone() } })
    }

    /// Writes `bytes` to a draft, which replaces `path` when it is kept.
    pub fn holding(&self, path: PathBuf, bytes: &[u8]) -> Result<Written, Halt> {
        let mut draft = self.begin(path)?;
        draft.write_all(bytes).map_err(unwritable(draft.path()))?;
        Ok(draft.close())
    }
}

/// Failing to clear something is no reason to stop a command.
fn clear_abandoned(folder: &Path) {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
    let is_abandoned = |lock: &Path| match File::options().write(true).open(lock) {
        Ok(file) => {
            let is_old = |metadata: &std::fs::Metadata| {
                metadata.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age > TIME_TO_LOCK))
            };
            file.metadata().is_ok_and(|metadata| metadata.len() > 0 || is_old(&metadata)) && file.try_lock().is_ok()
        }
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    };
    for path in paths.filter(is_ours).filter(|path| is_abandoned(&path.with_extension(""))) {
        std::fs::remove_file(path).ok();
    }
}

/// A file that is being written under a temporary name. Dropped, it leaves what was there before.
pub struct Draft {
    file: File,
    written: Written,
}

impl Draft {
    pub fn path(&self) -> &Path {
        &self.written.path
    }

    pub fn close(self) -> Written {
        self.written
    }

    /// For a draft that is to replace a user's own file. A full disk may show only when it is flushed.
    pub(super) fn close_like(self, original: &std::fs::Metadata) -> Result<Written, Halt> {
        let finished = self.file.set_permissions(original.permissions()).and_then(|()| self.file.sync_all());
        finished.map_err(unwritable(self.path())).map(|()| self.close())
    }
}

/// A finished draft, which `keep` renames to its final path. It holds no open file, so any number can wait to be kept.
pub struct Written {
    pub path: PathBuf,
    temporary: TempPath,
    /// Keeps the lock held.
    _drafts: Drafts,
}

impl Written {
    pub fn keep(self) -> Result<(), Halt> {
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(unwritable(&self.path))?;
        self.temporary.persist(&self.path).map_err(|failed| unwritable(&self.path)(failed.error))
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
    pub fn new(file: Draft, header: Vec<String>) -> Result<Self, Halt> {
        let mut draft = Self { writer: csv::Writer::from_writer(file) };
        draft.row(header).map(|()| draft)
    }

    /// A cell that a spreadsheet would take for a formula gets a `'` in front.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> Result<(), Halt> {
        let cells = cells.into_iter().map(aggro_data::guarded_cell);
        self.writer.write_record(cells).map_err(|error| unwritable(self.writer.get_ref().path())(into_io(error)))
    }

    pub fn finish(self) -> Result<Written, Halt> {
        let failed = unwritable(self.writer.get_ref().path());
        self.writer.into_inner().map(Draft::close).map_err(|error| failed(error.into_error()))
    }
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
