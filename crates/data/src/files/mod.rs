//! The one way to a file. Nothing else in a load touches the disk.

mod disk;
mod memory;
mod overlay;
mod snapshot;

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub use disk::Disk;
pub use memory::Memory;
pub(crate) use overlay::Overlay;
pub use snapshot::Snapshot;

/// A file's contents, shared so that keeping them costs no copy.
pub type Bytes = Arc<Vec<u8>>;

/// Somewhere that files can be read from. Links are followed throughout.
pub trait Files: Send + Sync {
    /// A file's contents. It may stop reading after `enough` bytes, so that a huge file can be refused unread.
    fn read(&self, path: &Path, enough: u64) -> io::Result<Bytes>;

    /// The names in a folder, sorted.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    fn kind(&self, path: &Path) -> io::Result<Kind>;

    /// A path that is the same for every way of reaching this file or folder; `None` if there is no such thing.
    fn identity(&self, path: &Path) -> Option<PathBuf>;

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path).is_ok_and(|kind| kind == Kind::Folder)
    }

    /// The [`identity`](Self::identity), or the path itself for something that does not exist.
    fn identity_or_path(&self, path: &Path) -> PathBuf {
        self.identity(path).unwrap_or_else(|| path.to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// Such as a pipe or a device.
    Other,
}

/// `a/b/../c` as `a/c`. If `b` is a link, those two may be different places.
pub(crate) fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && direct.file_name().is_some() {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    direct
}
