//! The reasons to doubt a result. Each result holds its own, so that every form of output is made from the same list.

use std::path::{Path, PathBuf};

use aggro_data::Diagnostic;

use super::omissions::{Omission, omissions};
use crate::play::Summary;
use crate::play::load::Variant;

#[derive(Clone)]
pub enum Warning {
    /// A warning that was found while loading.
    OfLoad(Diagnostic),
    NeverHappened {
        scenario: PathBuf,
        omission: Omission,
    },
    /// Rows of the recording did nothing. `first_line` is in the recording's file.
    SkippedRows {
        scenario: PathBuf,
        count: u64,
        first_line: u32,
    },
    /// Rows of the recording come after the end of the run.
    LateRows {
        scenario: PathBuf,
        count: u64,
        first_line: u32,
    },
    /// A sweep has no expectation and no measure, so its output could be mistaken for a clean result.
    NothingToJudge,
    /// A snapshot's file that belongs to no scenario.
    OrphanSnapshot(PathBuf),
    /// The last line of a combat log is cut off, and was left out.
    CutOffLine {
        log: PathBuf,
        line: u64,
    },
}

impl Warning {
    /// `diagnostics` are those of a load that succeeded, so none of them is an error.
    pub(crate) fn of_load(diagnostics: &[Diagnostic]) -> Vec<Self> {
        diagnostics.iter().cloned().map(Self::OfLoad).collect()
    }

    /// Warns of the rows of the recording that a variant's first run skipped or did not reach.
    pub(crate) fn of_recording(scenario: &Path, variant: &Variant, Summary { playback, .. }: &Summary) -> Vec<Self> {
        let mut warnings = Vec::new();
        if let Some(first_line) = playback.first_skipped {
            warnings.push(Self::SkippedRows { scenario: scenario.to_owned(), count: playback.skipped, first_line });
        }
        if let late @ [first, ..] = &variant.encounter.recording.rows[playback.played..] {
            warnings.push(Self::LateRows {
                scenario: scenario.to_owned(),
                count: late.len() as u64,
                first_line: first.line,
            });
        }
        warnings
    }

    /// About what happened in no run of any of a scenario's variants.
    pub(crate) fn of_omissions<'a>(
        scenario: &Path,
        batches: impl Iterator<Item = (&'a Variant, &'a Summary)>,
    ) -> Vec<Self> {
        omissions(batches)
            .into_iter()
            .map(|omission| Self::NeverHappened { scenario: scenario.to_owned(), omission })
            .collect()
    }
}
