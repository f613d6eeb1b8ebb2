//! The file format, as data.
//!
//! Each record is declared once, with `record!`: every field's name, type, default and meaning. A number's unit and
//! range are in its type. That one declaration gives the struct that a file is decoded into, and a [`RecordInfo`] that
//! defaults, `show`, paths and the manual's tables are all made from.
//!
//! The doc comment of a field is its meaning in the manual, so write it for a designer, as one plain paragraph.

#[macro_use]
mod describe;

mod action;
mod actor;
mod defaults;
mod director;
mod effect;
mod expression;
mod grain;
mod live;
mod moves;
mod numbers;
mod profile;
mod registry;
mod scenario;
mod selector;
mod spanned;
mod values;
mod var;

pub(crate) use action::*;
pub(crate) use actor::*;
pub use defaults::all_records;
pub(crate) use defaults::{built_in_records, defaults_of};
pub use describe::{ChoiceInfo, FieldInfo, NumberInfo, RecordInfo, Shape, TextKind, VariantInfo};
pub(crate) use director::*;
pub(crate) use effect::*;
pub use effect::{Aim, EFFECTS, EffectInfo};
pub use expression::{ACTOR_PROPERTIES, DIRECTOR_PROPERTIES, FUNCTIONS, FunctionInfo, PropertyInfo};
pub(crate) use expression::{ActorProperty, DirectorProperty, Function, GroupFunction};
pub(crate) use grain::as_written;
pub use grain::{Grain, Least};
pub(crate) use live::*;
pub(crate) use moves::*;
pub(crate) use numbers::*;
pub use numbers::{read_points, read_time};
pub(crate) use profile::*;
pub use registry::Registry;
pub(crate) use scenario::*;
pub(crate) use selector::*;
pub(crate) use spanned::{At, token};
pub(crate) use values::*;
pub(crate) use var::*;
