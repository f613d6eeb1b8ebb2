//! Waiting for a scenario, or a file that it reads, to be saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use aggro_runner::host::Host;
use aggro_runner::play::load::Settings;
use aggro_runner::store::stamps::{Stamps, Watched};

/// An editor saves in several steps, so a change counts once the files have been still for this long.
const SETTLING: Duration = Duration::from_millis(100);

/// The files of a scenario, and how they were when this was made.
pub(crate) struct Inputs {
    watched: Watched,
    /// The current folder, by its path.
    here: Option<PathBuf>,
    seen: Stamps,
}

impl Inputs {
    /// `here` is the path that the current folder had when the command began.
    pub(crate) fn of(host: &Host, scenario: &Path, settings: &Settings, here: Option<PathBuf>) -> Self {
        let inputs = Self { watched: Watched::of(host, scenario, settings), here, seen: Stamps::new() };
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
        self.watched.stamps()
    }
}
