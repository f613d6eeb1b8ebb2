//! Files as they were when they were first looked at.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Bytes, Files, Kind};

/// Remembers every answer of other [`Files`], errors included, and never asks twice. So all that is built from one
/// snapshot agrees, however often a file is saved meanwhile.
pub struct Snapshot {
    source: Arc<dyn Files>,
    /// By identity, so that a file which is reached by two paths is still read once.
    contents: Memo<Result<Contents, ErrorKind>>,
    listings: Memo<Result<Vec<OsString>, ErrorKind>>,
    kinds: Memo<Result<Kind, ErrorKind>>,
    identities: Memo<Option<PathBuf>>,
}

#[derive(Clone)]
struct Contents {
    bytes: Bytes,
    /// Whether the reading stopped before the end of the file.
    is_cut: bool,
}

impl Snapshot {
    pub fn of(source: Arc<dyn Files>) -> Self {
        Self { source, contents: Memo::new(), listings: Memo::new(), kinds: Memo::new(), identities: Memo::new() }
    }
}

impl Files for Snapshot {
    fn read(&self, path: &Path, enough: u64) -> io::Result<Bytes> {
        let read = || {
            let bytes = self.source.read(path, enough).map_err(|error| error.kind())?;
            Ok(Contents { is_cut: bytes.len() as u64 >= enough, bytes })
        };
        let Contents { bytes, is_cut } = self.contents.recall(&self.identity_or_path(path), read)?;
        // A file that was refused as too large may yet be wanted whole, for its checksum. Nothing was built from it.
        if is_cut && (bytes.len() as u64) < enough { self.source.read(path, enough) } else { Ok(bytes) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(self.listings.recall(folder, || self.source.list(folder).map_err(|error| error.kind()))?)
    }

    fn kind(&self, path: &Path) -> io::Result<Kind> {
        Ok(self.kinds.recall(path, || self.source.kind(path).map_err(|error| error.kind()))?)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.identities.recall(path, || self.source.identity(path))
    }
}

/// One answer for each path. The builds of a sweep ask from several threads.
struct Memo<T>(Mutex<BTreeMap<PathBuf, T>>);

impl<T: Clone> Memo<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn recall(&self, path: &Path, ask: impl FnOnce() -> T) -> T {
        let mut answers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        answers.entry(path.to_owned()).or_insert_with(ask).clone()
    }
}
