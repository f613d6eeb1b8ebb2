//! Files that exist only in memory, for loading text that has not been saved.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::{Bytes, Files, Kind};
use crate::order::Gather;

/// A folder exists if some file lies in it.
#[derive(Clone, Default)]
pub struct Memory {
    files: BTreeMap<PathBuf, Bytes>,
}

impl Memory {
    /// Adds a file, or replaces it.
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(normalised(path.as_ref()), contents.into().into());
        self
    }

    /// The paths of the files in a folder and below it, from that folder.
    fn below(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = normalised(folder);
        self.files.keys().filter_map(move |path| path.strip_prefix(&folder).ok())
    }
}

impl Files for Memory {
    fn read(&self, path: &Path, _: u64) -> io::Result<Bytes> {
        self.kind(path)?;
        self.files.get(&normalised(path)).cloned().ok_or_else(|| ErrorKind::IsADirectory.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        if self.kind(folder)? != Kind::Folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let names: BTreeSet<_> = self.below(folder).filter_map(|path| path.iter().next()).gather();
        Ok(names.into_iter().map(ToOwned::to_owned).collect())
    }

    fn kind(&self, path: &Path) -> io::Result<Kind> {
        if self.files.contains_key(&normalised(path)) {
            Ok(Kind::File)
        } else if self.below(path).next().is_some() {
            Ok(Kind::Folder)
        } else {
            Err(ErrorKind::NotFound.into())
        }
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.kind(path).ok().map(|_| normalised(path))
    }
}

/// Memory has no links, so `.` and `..` can be worked out from the path alone.
fn normalised(path: &Path) -> PathBuf {
    let parts = path.components().filter(|&part| part != Component::CurDir);
    super::without_detours(&parts.collect::<PathBuf>())
}
