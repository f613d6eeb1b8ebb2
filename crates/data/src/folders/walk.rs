//! Listing the files under a folder.

use std::io;
use std::path::{Path, PathBuf};

use super::is_hidden;
use crate::files::{Files, Kind};
use crate::order::Order;

pub(super) struct Unreadable {
    pub(super) path: PathBuf,
    pub(super) error: io::Error,
}

/// The files under `root` that `is_read`, in the folders for which `enter` is true. Hidden files and folders are left out.
pub(super) fn files_to_read(
    files: &dyn Files,
    root: &Path,
    is_read: fn(&Path) -> bool,
    mut enter: impl FnMut(&Path) -> bool,
) -> Result<Vec<PathBuf>, Unreadable> {
    let Walk { found, unreadable, .. } = Walk::of(files, root, &mut |folder| !is_hidden(folder) && enter(folder));
    let is_wanted = |path: &PathBuf| is_read(path) && !is_hidden(path);
    // A link that leads nowhere holds no records, unless its name says that it was meant to.
    match unreadable
        .into_iter()
        .find(|Unreadable { path, .. }| is_wanted(path) || files.is_folder(path) || path == root)
    {
        Some(unreadable) => Err(unreadable),
        None => Ok(found.into_iter().filter(is_wanted).collect()),
    }
}

/// Every file under `root` that can be reached, in the folders for which `enter` is true.
pub(super) fn all_files(files: &dyn Files, root: &Path, mut enter: impl FnMut(&Path) -> bool) -> Vec<PathBuf> {
    Walk::of(files, root, &mut enter).found
}

#[derive(Default)]
struct Walk {
    found: Vec<PathBuf>,
    unreadable: Vec<Unreadable>,
    /// The identities of the folders that the walk is in, so that a link back up is not followed.
    ancestors: Vec<PathBuf>,
}

impl Walk {
    /// The files are sorted by their text with `/` between folders, so that the order is the same on every system.
    fn of(files: &dyn Files, root: &Path, enter: &mut dyn FnMut(&Path) -> bool) -> Self {
        let mut walk = Self::default();
        walk.go_through(files, root, enter);
        walk.found.order_by_key(|path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        walk
    }

    fn go_through(&mut self, files: &dyn Files, folder: &Path, enter: &mut dyn FnMut(&Path) -> bool) {
        let names = match files.list(folder) {
            Ok(names) => names,
            Err(error) => return self.unreadable.push(Unreadable { path: folder.to_owned(), error }),
        };
        self.ancestors.push(files.identity_or_path(folder));
        for path in names.iter().map(|name| folder.join(name)) {
            match files.kind(&path) {
                Ok(Kind::File) => self.found.push(path),
                Ok(Kind::Folder) if !self.ancestors.contains(&files.identity_or_path(&path)) && enter(&path) => {
                    self.go_through(files, &path, enter);
                }
                Ok(Kind::Folder | Kind::Other) => {}
                Err(error) => self.unreadable.push(Unreadable { path, error }),
            }
        }
        self.ancestors.pop();
    }
}
