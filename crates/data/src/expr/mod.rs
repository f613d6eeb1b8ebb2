//! Expressions: type-checked into the trees that `aggro-sim` evaluates.

mod bindings;
mod calls;
mod check;
mod counters;
mod names;
mod properties;
mod totals;
mod typed;
mod units;

pub(crate) use bindings::Bindings;
pub(crate) use check::{Checker, KnownMeasure};
pub(crate) use counters::Counters;
