//! Loading a scenario's variants, and playing their runs: one at a time for observers, or many for their statistics.

pub mod bands;
mod batch;
mod contrast;
pub mod load;
pub mod mishaps;
mod monitor;
mod overview;
mod played;
pub mod repeats;
mod rounds;
pub mod selection;
pub mod spawn_sums;
mod stats;
mod summary;

pub use batch::Batch;
pub use contrast::{Contrast, Pairing};
pub(crate) use monitor::Monitor;
pub use overview::Figure;
pub use played::PlayedRun;
pub(crate) use rounds::in_rounds;
pub use stats::{Interval, Mean, Values, as_float, wilson};
pub use summary::{Summary, Verdict};
