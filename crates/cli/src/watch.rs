//! Waiting for a scenario, or a file that it reads, to be saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use aggro_data::Document;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::load::Settings;
use notify::{RecursiveMode, Watcher};

/// An editor saves in several steps, so a change counts once the files have been still for this long.
const SETTLING: Duration = Duration::from_millis(100);

type Events = Receiver<notify::Result<notify::Event>>;

/// The files and folders that a scenario is loaded from.
pub(crate) struct Inputs {
    files: BTreeSet<PathBuf>,
    data_folders: Vec<PathBuf>,
}

impl Inputs {
    pub(crate) fn of(host: &Host, scenario: &Path, settings: &Settings) -> Self {
        let document = Document::open(host.files.clone(), scenario, &settings.data);
        let resolved = |path: PathBuf| {
            let path = std::path::absolute(path).ok()?;
            path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
        };
        let folders = document.data_folders().into_iter().chain(settings.data.iter().cloned());
        Self {
            files: document.files(&settings.overrides).into_iter().filter_map(resolved).collect(),
            data_folders: folders.filter_map(resolved).collect(),
        }
    }

    /// Folders are watched rather than files, because many editors save by putting a new file in the old one's place.
    pub(crate) fn watch(&self) -> Result<(impl Watcher + use<>, Events), Halt> {
        let failed = |error: notify::Error| Halt::Read { path: "the files to watch".into(), why: error.to_string() };
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(failed)?;
        let parents: BTreeSet<_> =
            self.files.iter().chain(&self.data_folders).filter_map(|path| path.parent()).collect();
        for folder in
            parents.into_iter().filter(|folder| !self.data_folders.iter().any(|data| folder.starts_with(data)))
        {
            watcher.watch(folder, RecursiveMode::NonRecursive).map_err(failed)?;
        }
        for folder in self.data_folders.iter().filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive).map_err(failed)?;
        }
        Ok((watcher, events))
    }

    /// Returns false on Ctrl-C.
    pub(crate) fn await_save(&self, host: &Host, events: &Events) -> bool {
        let is_input = |path: &PathBuf| {
            let is_data = || {
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
                    && self.data_folders.iter().any(|folder| path.starts_with(folder))
            };
            self.files.contains(path) || self.data_folders.contains(path) || is_data()
        };
        let mut latest_save = None;
        while !host.is_cancelled() {
            match events.recv_timeout(SETTLING) {
                Ok(Ok(event)) if !event.kind.is_access() && event.paths.iter().any(is_input) => {
                    latest_save = Some(Instant::now())
                }
                Err(RecvTimeoutError::Disconnected) => return latest_save.is_some(),
                // Only the inputs have to be still: a log beside them may never be.
                _ if latest_save.is_some_and(|at| at.elapsed() >= SETTLING) => return true,
                _ => {}
            }
        }
        false
    }
}
