//! Why a command could not finish.

use std::path::PathBuf;

use aggro_data::limits::{CREATURES, SPAWNED};
use aggro_data::{Code, Diagnostic};
use aggro_sim::fight::Limit;

/// What stops a command before it has a result.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("run {run} of `{variant}` {}", exceeded(*.limit))]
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
    /// Makes the error for command-line flags that cannot be used as they were given.
    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::refusal(Diagnostic::error(Code::Usage, None, message).help(help))
    }

    pub fn refusal(error: Diagnostic) -> Self {
        Self::Refused(vec![error])
    }
}

/// Words what the run did to break `limit`, to follow "run N of VARIANT".
fn exceeded(limit: Limit) -> &'static str {
    match limit {
        Limit::Standing => CREATURES.exceeded,
        Limit::Spawned => SPAWNED.exceeded,
        Limit::Ledge => "has a member spawn a creature on a ledge, where no creature can stand",
    }
}
