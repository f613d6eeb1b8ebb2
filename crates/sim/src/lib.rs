//! The fixed-timestep driver. **Internal to aggro:** anything here may change in any release.
//!
//! An [`Encounter`](encounter::Encounter) is immutable, checked and index-based. A [`Run`] of it is one cloneable
//! value, which gives out typed [events](event) when asked to. The crate knows nothing of files or threads.

#![deny(clippy::float_arithmetic)]

pub mod encounter;
pub mod event;
pub mod expr;
pub mod fight;
pub mod judge;
mod run;
pub mod words;
pub mod world;

pub use run::Run;
