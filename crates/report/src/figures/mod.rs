//! Verdicts, and the figures of batches, sweeps, tunings and diffs. They need no script.

pub mod batch;
mod curves;
pub mod diff;
mod estimate;
mod heat_map;
mod histogram;
mod plot;
mod points;
pub mod sweep;
pub mod tune;
pub mod verdicts;

use aggro_runner::internal::batch::{Mean, Verdict};
use aggro_sim::encounter::Expectation;

/// How the terminal words a value, so that the page says the same.
#[derive(Clone, Copy)]
pub struct Words {
    pub rounded: fn(f64) -> String,
    pub percent: fn(f64) -> String,
    pub rate: fn(&Verdict) -> String,
    pub title: fn(&Expectation) -> String,
    /// A paired difference and its scale; `None` if it is only noise.
    pub change: fn(&Mean, f64) -> Option<String>,
}
