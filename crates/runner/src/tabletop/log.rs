//! A table's log: the accepted lines as they were typed, so that reading them again resumes the fight.
//!
//! The file is the truth. It is read again before each line, because an editor may have saved it, and it is opened by
//! its path each time, because an editor may have put a new file in its place.

use std::fs::{File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use aggro_data::{Code, Diagnostic};
use tempfile::TempPath;

use super::Tabletop;
use crate::halt::Halt;
use crate::store::drafts::{Drafts, unwritable};

pub struct TableLog {
    path: PathBuf,
    /// What the file held when the table was last in step with it.
    known: Vec<u8>,
    _lock: Option<Lock>,
}

/// A lock on a file beside the log. One on the log itself would be lost when an editor replaces the file.
struct Lock {
    /// This is dropped first, so the file is deleted while it is still locked.
    _path: TempPath,
    _file: File,
}

impl TableLog {
    /// Creates the file, or enters its lines at a new table. Also gives how many lines it held.
    pub fn open(path: &Path) -> Result<(Self, Tabletop, usize), Halt> {
        File::options().append(true).create(true).open(path).map_err(unwritable(path))?;
        let mut log = Self { path: path.to_owned(), known: Vec::new(), _lock: lock(path)? };
        let (table, lines) = log.read_if_changed()?.unwrap_or_default();
        Ok((log, table, lines))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// If the file is not as this log left it, returns the table that it now describes and how many lines it has. A
    /// file that has been deleted is written again.
    pub fn read_if_changed(&mut self) -> Result<Option<(Tabletop, usize)>, Halt> {
        let unreadable = |why| Halt::Read { path: self.path.clone(), why };
        let bytes = match std::fs::read(&self.path) {
            Ok(bytes) if bytes == self.known => return Ok(None),
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Drafts::beside(self.path.clone(), &self.known)?.keep().map(|()| None);
            }
            Err(error) => return Err(unreadable(aggro_data::plain_cause(&error))),
        };
        let (text, first_bad) = aggro_data::decode_text(&bytes);
        if first_bad.is_some() {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
            return Err(unreadable(format!("line {line} is not UTF-8 text; save the file with the encoding UTF-8")));
        }
        let mut table = Tabletop::default();
        for (line, number) in text.lines().zip(1..) {
            table.enter(line).map_err(|mistake| {
                unreadable(format!("line {number}: {mistake}. Mend that line, or start it with #"))
            })?;
        }
        // Appended lines are UTF-8, so a file in another encoding is converted.
        if str::from_utf8(&bytes).is_ok() {
            self.known = bytes;
        } else {
            Drafts::beside(self.path.clone(), text.as_bytes())?.keep()?;
            self.known = text.as_bytes().to_vec();
        }
        Ok(Some((table, text.lines().count())))
    }

    /// The line is on the disk, whole, when this returns; after an error none of it is.
    pub fn append(&mut self, line: &str) -> Result<(), Halt> {
        let needs_break = self.known.last().is_some_and(|&last| last != b'\n');
        let words: Vec<_> = line.split_whitespace().collect();
        let line = format!("{}{}\n", if needs_break { "\n" } else { "" }, words.join(" "));
        let mut file = File::options().append(true).open(&self.path).map_err(unwritable(&self.path))?;
        let length = file.metadata().map_err(unwritable(&self.path))?.len();
        let written = file.write_all(line.as_bytes()).and_then(|()| file.sync_data());
        // A failed write is cut off again, because half a line could read as another: `damage 1` for `damage 12`.
        written.inspect_err(|_| drop(file.set_len(length))).map_err(unwritable(&self.path))?;
        self.known.extend(line.as_bytes());
        Ok(())
    }
}

/// Fails if another prompt has the log. It is `None` where no lock can be made, as in a folder that is read-only.
fn lock(log: &Path) -> Result<Option<Lock>, Halt> {
    let real = log.canonicalize().map_err(unwritable(log))?;
    let path = real.with_file_name(format!(".{}.lock", real.file_name().unwrap_or_default().to_string_lossy()));
    let Ok(file) = File::options().write(true).create(true).truncate(false).open(&path) else { return Ok(None) };
    match file.try_lock() {
        Ok(()) => Ok(TempPath::try_from_path(path).ok().map(|path| Lock { _path: path, _file: file })),
        Err(TryLockError::Error(_)) => Ok(None),
        Err(TryLockError::WouldBlock) => {
            let error =
                Diagnostic::error(Code::InUse, None, format!("another `aggro table` has {} open", log.display()));
            Err(Halt::refusal(error.help("go on in that one, or quit it first")))
        }
    }
}
