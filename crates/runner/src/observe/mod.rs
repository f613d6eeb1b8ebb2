//! What is learnt by watching runs: traces, the story, explanations and warnings. Watching changes nothing.

pub mod divergence;
pub mod explain;
pub mod flips;
pub mod omissions;
pub mod origins;
pub mod story;
pub mod trace;
pub mod warnings;
