//! Output files that appear whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Halt;

/// A file that takes its name only when it is [kept](Self::keep). Dropped, it leaves what was there before.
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

    pub fn holding(path: PathBuf, bytes: &[u8]) -> Result<Self, Halt> {
        let mut draft = Self::new(path)?;
        draft.write_all(bytes).map_err(unwritable(&draft.path))?;
        Ok(draft)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn keep(self) -> Result<(), Halt> {
        self.file.persist(&self.path).map(drop).map_err(|failed| unwritable(&self.path)(failed.error))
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

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Halt + use<> {
    let path = path.to_owned();
    move |error| Halt::Write { path: path.clone(), error }
}
