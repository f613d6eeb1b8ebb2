//! From files to a checked `Encounter`. **Internal to aggro:** anything here may change in any release.
//!
//! Text is split into a `tree` whose every value knows where it was written. Layers are merged on that tree, `decode`
//! reads it into the `records`, and `build` resolves their names and units. No stage stops at its first error.

#![warn(unreachable_pub)]

mod build;
mod catalog;
mod decode;
mod diagnostic;
mod document;
mod expr;
mod folders;
mod layers;
pub mod limits;
mod lints;
mod maps;
mod paths;
mod probe;
mod recording;
mod records;
mod registry;
mod show;
mod source;
mod tree;

pub use build::names::can_be_name;
pub use diagnostic::{Diagnostic, Severity, nearest, plain_cause};
pub use document::{BASE, Built, Document, Lints, Loaded, Override};
pub use folders::{Found, find};
pub use layers::Data;
pub use probe::{Former, Probe, read_list};
pub use records::{read_points, read_time};
pub use rust_decimal::Decimal;
pub use show::{Shown, ShownLine};
pub use source::{Location, decode_text};
pub use tree::percent_advice;
