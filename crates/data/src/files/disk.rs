//! Files on the disk.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Bytes, Files, Kind};
use crate::order::Order;

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, enough: u64) -> io::Result<Bytes> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        // Without room made first, a large recording would take up to twice its size while the list grows.
        bytes.try_reserve_exact(file.metadata()?.len().min(enough).try_into().unwrap_or(usize::MAX))?;
        file.take(enough).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let mut names = folder.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        names.order();
        Ok(names)
    }

    fn kind(&self, path: &Path) -> io::Result<Kind> {
        let metadata = path.metadata()?;
        Ok(match (metadata.is_file(), metadata.is_dir()) {
            (true, _) => Kind::File,
            (_, true) => Kind::Folder,
            _ => Kind::Other,
        })
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }
}
