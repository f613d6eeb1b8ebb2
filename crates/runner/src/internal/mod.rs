pub mod batch;
pub mod diff;
pub mod divergence;
pub mod explain;
pub mod files;
pub mod findings;
pub mod flips;
pub mod import;
pub mod load;
pub mod omissions;
pub mod origins;
pub mod outline;
pub mod printable;
mod questions;
mod replay;
pub mod shard;
pub mod snapshot;
pub mod space;
pub mod story;
pub mod sweep;
pub mod table;
pub mod trace;
pub mod tune;

use std::path::PathBuf;

use aggro_data::Diagnostic;
use aggro_data::limits::{CREATURES, SPAWNED};
use aggro_sim::fight::Limit;

/// What stops a command once its input has loaded.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("run {run} of `{variant}` {}", passed(*.limit))]
    Limit { variant: String, run: u64, limit: Limit },
    #[error("cannot write {}: {}", .path.display(), aggro_data::plain_cause(.error))]
    Write { path: PathBuf, error: std::io::Error },
    #[error("cannot read {}: {why}", .path.display())]
    Read { path: PathBuf, why: String },
    #[error("{} would go past the limit of 16 MiB for a snapshot", .path.display())]
    LargeSnapshot { path: PathBuf },
    #[error("the input was refused")]
    Refused(Vec<Diagnostic>),
    #[error("interrupted before there was anything to report")]
    Interrupted,
}

impl Halt {
    pub fn refusal(error: Diagnostic) -> Self {
        Self::Refused(vec![error])
    }
}

fn passed(limit: Limit) -> &'static str {
    match limit {
        Limit::Standing => CREATURES.passed,
        Limit::Spawned => SPAWNED.passed,
        Limit::Ledge => "has a member spawn a creature on a ledge, where no creature can stand",
    }
}
