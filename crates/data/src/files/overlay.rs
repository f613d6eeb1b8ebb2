//! Files as they would be if one of them were changed.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Bytes, Files, Kind};

pub(crate) struct Overlay {
    below: Arc<dyn Files>,
    identity: PathBuf,
    contents: Bytes,
}

impl Overlay {
    /// If there is no file at `path`, the new one can be read, but is in no folder's list.
    pub(crate) fn new(below: Arc<dyn Files>, path: &Path, contents: Vec<u8>) -> Self {
        Self { identity: below.identity_or_path(path), below, contents: contents.into() }
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path, enough: u64) -> io::Result<Bytes> {
        if self.identity_or_path(path) == self.identity {
            Ok(self.contents.clone())
        } else {
            self.below.read(path, enough)
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.below.list(folder)
    }

    fn kind(&self, path: &Path) -> io::Result<Kind> {
        self.below.kind(path)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.below.identity(path)
    }
}
