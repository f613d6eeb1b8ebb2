//! Expressions: parsed, then type-checked into the trees that `aggro-sim` evaluates.

mod calls;
mod check;
mod parse;
mod properties;
mod typed;
mod units;

pub(crate) use check::{Checker, KnownMeasure};
