//! The reasons to doubt a result that do not come from playing. Each result holds its own, so that every form of output
//! is made from the same list. Those that come from playing are the mishaps and omissions of each `Summary`.

use std::path::PathBuf;

use aggro_data::Diagnostic;

#[derive(Clone)]
pub enum Warning {
    /// A warning that was found while loading.
    OfLoad(Diagnostic),
    /// A sweep has no expectation and no measure, so its output could be mistaken for a clean result.
    NothingToJudge,
    /// A snapshot's file that belongs to no scenario, or to no variant.
    OrphanSnapshot(PathBuf),
    /// The last line of a combat log is cut off, and was left out.
    CutOffLine { log: PathBuf, line: u64 },
}

impl Warning {
    /// `diagnostics` are those of a load that succeeded, so none of them is an error.
    pub(crate) fn of_load(diagnostics: &[Diagnostic]) -> Vec<Self> {
        diagnostics.iter().cloned().map(Self::OfLoad).collect()
    }
}
