//! What earlier commands left in the folder of a run, and could be taken for that run's own.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use aggro_runner::internal::Halt;
use aggro_runner::internal::files::unwritable;

use crate::terminal::Terminal;

/// Renamed rather than deleted: the batch may have taken hours, and someone may have added to it since.
pub fn set_aside_batch(runs_csv: &Path, terminal: &mut Terminal) -> Result<(), Halt> {
    if !is_of_a_batch(runs_csv) {
        return Ok(());
    }
    let mut names = (1..u32::MAX).map(|number| runs_csv.with_file_name(format!("earlier-runs-{number}.csv")));
    if let Some(free) = names.find(|path| path.symlink_metadata().is_err()) {
        fs::rename(runs_csv, &free).map_err(unwritable(&free))?;
        terminal.say(format!("The runs.csv of an earlier batch is now {}", free.display()));
    }
    Ok(())
}

fn is_of_a_batch(path: &Path) -> bool {
    let mut start = [0; 12];
    let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && matches!(&start, b"variant,run," | b"variant,run\n")
}
