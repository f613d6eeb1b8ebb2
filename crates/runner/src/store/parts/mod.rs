//! A sweep on several machines. Each plays a *shard* of the combinations into a *part*, and the parts are joined.

mod inputs;
mod join;
mod lines;
mod part;
mod shard;

pub use inputs::Inputs;
pub use join::{Whole, open_parts};
pub use part::{Header, Part, PartDraft, Stored};
pub use shard::Shard;
