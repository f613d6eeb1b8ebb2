//! The fixed-timestep driver. **Internal to aggro:** anything here may change in any release.
//!
//! An [`Encounter`](encounter::Encounter) is a checked scenario, which never changes. A [`Run`] plays it once, a tick
//! at a time, and reports what happens as [events](event). The crate knows nothing of files or threads.
//!
//! Labels such as T6 or A5 refer to `docs/rules.md`, and "step 3" to the steps of a tick on that page. An actor
//! *stands* until it *falls*, which is to go down or to leave.

#![deny(clippy::float_arithmetic)]

pub mod encounter;
pub mod event;
pub mod expr;
pub mod fight;
pub mod finding;
pub mod ground;
pub mod judge;
pub mod reasons;
mod run;
pub mod words;

pub use run::Run;
