//! The files that commands write and read back: tables of results, snapshots, and the parts of a sweep.

pub mod destination;
pub mod drafts;
pub mod new_scenario;
pub mod outline;
pub mod parts;
pub(crate) mod plots_csv;
mod questions;
pub(crate) mod runs_csv;
pub mod save;
pub mod snapshot;
pub mod stamps;

pub const REPORT_FILE: &str = "report.html";
pub const PLOTS_FILE: &str = "plots.csv";
pub const RUNS_FILE: &str = "runs.csv";
pub const SWEEP_FILE: &str = "sweep.csv";
