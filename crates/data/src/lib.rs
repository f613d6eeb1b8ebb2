//! From files to a checked `Encounter`. **Internal to aggro:** anything here may change in any release.
//!
//! A load reads one snapshot of the [`files`]. Their text is split into a `tree` whose every value knows where it was
//! written, and the layers are merged on that tree. `decode` reads the result into the records of the [`schema`], and
//! `build` resolves their names and units. No stage stops at its first error.

#![warn(unreachable_pub)]

mod amend;
mod build;
mod cast;
mod catalog;
mod decode;
mod definitions;
mod diagnostic;
mod document;
mod edit;
mod export;
mod expr;
pub mod files;
mod folders;
mod grammar;
mod heir;
mod inheritance;
mod inspect;
mod knobs;
mod layers;
mod layout;
pub mod limits;
mod lints;
mod location;
mod maps;
mod names;
pub mod order;
mod params;
mod paths;
mod places;
mod recording;
mod registries;
mod rounding;
pub mod schema;
mod sheet;
mod show;
mod sources;
mod tree;

pub use amend::{Amendment, WrittenValue};
pub use build::{Built, Lints, ProbeRules};
pub use diagnostic::{Code, CodeGroup, Diagnostic, Loaded, Severity, nearest, plain_cause};
pub use document::Document;
pub use edit::FileEdit;
pub use export::Export;
pub use folders::{Found, find, is_data_file, unread_scenarios};
pub use heir::Heir;
pub use inspect::{Former, NumberAtPath, read_list};
pub use knobs::Knob;
pub use layers::{Data, Override};
pub use lints::SLOW_WALK_ADVICE;
pub use location::{Location, Quotation};
pub use names::{BASE, can_be_name, combined_variant, parts_of_variant};
pub use rust_decimal::Decimal;
pub use schema::{read_points, read_time};
pub use sheet::cell::guarded as guarded_cell;
pub use show::{Records, Shown, ShownLine};
pub use sources::decode_text;
pub use tree::{advice as syntax_advice, quoted as ron_text};
