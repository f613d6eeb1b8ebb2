//! Telling whether a scenario, or a file that it reads, has been saved.
//!
//! The files are looked at by their paths. The system's own notices follow a folder when it is moved away and replaced,
//! as version control and file sharing do, and do not cross every network drive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use aggro_data::order::Gather;
use aggro_data::{Document, is_data_file};
use walkdir::WalkDir;

use crate::host::Host;
use crate::play::load::Settings;

/// The files and folders that a scenario is loaded from.
pub struct Watched {
    files: Vec<PathBuf>,
    data_folders: Vec<PathBuf>,
}

/// For each file that exists: its size, and when it was made and last changed.
pub type Stamps = BTreeMap<PathBuf, (u64, [Option<SystemTime>; 2])>;

impl Watched {
    pub fn of(host: &Host, scenario: &Path, settings: &Settings) -> Self {
        let document = Document::open(host.files.clone(), scenario, &settings.data);
        Self {
            files: document.files(&settings.overrides),
            data_folders: [document.data_folders(), settings.data.clone()].concat(),
        }
    }

    /// The files that could be new records of a data folder count too.
    pub fn stamps(&self) -> Stamps {
        let walk = |folder: &PathBuf| {
            let entries = WalkDir::new(folder).follow_links(true).into_iter();
            entries
                .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
                .flatten()
        };
        let data_files =
            self.data_folders.iter().flat_map(walk).map(walkdir::DirEntry::into_path).filter(|path| is_data_file(path));
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some((path, (metadata.len(), [metadata.created().ok(), metadata.modified().ok()])))
        };
        let folders =
            self.data_folders.iter().filter(|folder| folder.is_dir()).map(|it| (it.clone(), Default::default()));
        self.files.iter().cloned().chain(data_files).filter_map(stamp).chain(folders).gather()
    }
}
