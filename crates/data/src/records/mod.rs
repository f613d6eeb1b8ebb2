//! The records of the file format, field for field. Each number's range is in its type, and each default is in
//! `defaults.ron`.

mod action;
mod actor;
mod director;
mod numbers;
mod profile;
mod scenario;
mod values;

pub(crate) use action::*;
pub(crate) use actor::*;
pub(crate) use director::*;
pub(crate) use numbers::*;
pub use numbers::{read_points, read_time};
pub(crate) use profile::*;
pub(crate) use scenario::*;
pub(crate) use values::*;
