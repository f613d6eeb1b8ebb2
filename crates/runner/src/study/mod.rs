//! The work of each command, from a loaded scenario to one result. A result is plain values: `aggro-present` words it.

pub mod aftermath;
pub mod changes;
pub mod check;
pub mod diff;
pub mod explain;
pub mod export;
pub mod probe;
pub mod readings;
pub mod run;
pub mod space;
pub mod sweep;
pub mod test;
pub mod tune;
