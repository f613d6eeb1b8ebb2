//! A sweep on several machines. Each plays a *shard* of the combinations into a *part*, and the parts are joined.

mod inputs;
mod join;
mod lines;
mod part;
mod shard;

pub use inputs::Inputs;
pub use join::{PartSet, open_parts};
pub use part::{Header, Part, PartDraft, PartRow};
pub use shard::Shard;
