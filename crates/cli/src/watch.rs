//! Waiting for a scenario, or a file that it reads, to be saved.
//!
//! The files are looked at by their paths, a few times a second. The system's own notices follow a folder when it is
//! moved away and replaced, as version control and file sharing do, and do not cross every network drive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use aggro_data::Document;
use aggro_runner::host::Host;
use aggro_runner::play::load::Settings;
use walkdir::WalkDir;

/// An editor saves in several steps, so a change counts once the files have been still for this long.
const SETTLING: Duration = Duration::from_millis(100);

/// The files and folders that a scenario is loaded from, and how they were when this was made.
pub(crate) struct Inputs {
    files: Vec<PathBuf>,
    data_folders: Vec<PathBuf>,
    /// The current folder, by its path.
    here: Option<PathBuf>,
    seen: Stamps,
}

/// For each file that exists: its size, and when it was made and last changed.
type Stamps = BTreeMap<PathBuf, (u64, [Option<SystemTime>; 2])>;

impl Inputs {
    /// `here` is the path that the current folder had when the command began.
    pub(crate) fn of(host: &Host, scenario: &Path, settings: &Settings, here: Option<PathBuf>) -> Self {
        let document = Document::open(host.files.clone(), scenario, &settings.data);
        let (files, data_folders) =
            (document.files(&settings.overrides), [document.data_folders(), settings.data.clone()].concat());
        let inputs = Self { files, data_folders, here, seen: Stamps::new() };
        Self { seen: inputs.stamps(), ..inputs }
    }

    /// Returns false on Ctrl-C.
    pub(crate) fn await_save(&self, host: &Host) -> bool {
        let mut latest = self.seen.clone();
        while !host.is_cancelled() {
            std::thread::sleep(SETTLING);
            let now = self.stamps();
            if now != self.seen && now == latest {
                return true;
            }
            latest = now;
        }
        false
    }

    fn stamps(&self) -> Stamps {
        // The current folder may be the one that was replaced, and a process stays in the old one.
        self.here.iter().for_each(|here| _ = std::env::set_current_dir(here));
        let walk = |folder: &PathBuf| {
            let entries = WalkDir::new(folder).follow_links(true).into_iter();
            entries
                .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
                .flatten()
        };
        let in_folders = self.data_folders.iter().flat_map(walk).map(walkdir::DirEntry::into_path);
        let data_files = in_folders.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")));
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some((path, (metadata.len(), [metadata.created().ok(), metadata.modified().ok()])))
        };
        let folders =
            self.data_folders.iter().filter(|folder| folder.is_dir()).map(|it| (it.clone(), Default::default()));
        self.files.iter().cloned().chain(data_files).filter_map(stamp).chain(folders).collect()
    }
}
