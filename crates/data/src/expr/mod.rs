//! Expressions: parsed, then type-checked into the trees that `aggro-sim` evaluates.

mod calls;
mod check;
mod health_in_percent;
mod parse;
mod properties;
mod typed;

pub(crate) use check::Checker;
