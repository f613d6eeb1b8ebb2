//! Why a command could not finish.

use std::path::PathBuf;

use aggro_data::limits::{CREATURES, DELAYED, LANDINGS, SPAWNED, SPAWNED_AT_ONCE};
use aggro_data::{Code, Diagnostic};
use aggro_sim::fight::Limit;

/// What stops a command before it has a result.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// `culprit` names the reaction that passed the limit, or the action whose `then` did.
    #[error("run {run} of `{variant}` {}{}", exceeded(*.limit), .culprit.as_ref().map(|name| format!(", through {name}")).unwrap_or_default())]
    Limit { variant: String, run: u64, limit: Limit, culprit: Option<String> },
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
        Limit::SpawnedAtOnce => SPAWNED_AT_ONCE.exceeded,
        Limit::Landings => LANDINGS.exceeded,
        Limit::Delayed => DELAYED.exceeded,
        Limit::Ledge => "has a member spawn a creature on a ledge, where no creature can stand",
    }
}
