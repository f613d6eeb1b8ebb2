//! Verdicts, and the figures of batches, sweeps, tunings and diffs. They need no script.

pub(crate) mod bands;
pub(crate) mod comparison;
mod curves;
pub(crate) mod diff;
mod estimate;
pub(crate) mod findings;
mod heat_map;
mod histogram;
mod plot;
mod points;
pub(crate) mod spreads;
pub(crate) mod sweep;
pub(crate) mod trails;
pub(crate) mod tune;
pub(crate) mod verdicts;
