//! Loading a scenario's variants, and playing their runs: one at a time for observers, or many for their statistics.

mod batch;
pub mod load;
mod overview;
mod played;
mod rounds;
pub mod selection;
mod stats;
mod summary;

pub use batch::Batch;
pub use overview::Figure;
pub use played::PlayedRun;
pub(crate) use rounds::in_rounds;
pub use stats::{Interval, Mean, Values, wilson};
pub use summary::{Contrast, Pairing, Summary, Verdict};
