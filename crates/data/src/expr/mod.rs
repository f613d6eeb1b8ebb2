//! Expressions: parsed, then type-checked into the trees that `aggro-sim` evaluates.

mod calls;
mod check;
mod parse;
mod properties;

pub(crate) use check::{Checker, Sides};
pub(crate) use parse::{Ast, Form};
