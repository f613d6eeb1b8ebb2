//! Expressions that are already type-checked, and what they read. They are evaluated in a fight's
//! [`Scope`](crate::fight::Scope).
//!
//! The `none` of expressions is Rust's `None` throughout. It spreads through properties, functions and arithmetic,
//! equals only itself, and is false as a condition.

mod number;
mod property;
mod reads;
mod totals;
mod tree;

pub use number::{Number, Operator};
pub(crate) use property::Reads;
pub use property::{ActorNumber, DirectorNumber, PairNumber, Relation};
pub use reads::Guard;
pub use totals::{GroupTotals, Total};
pub(crate) use tree::Edge;
pub use tree::{Comparison, Cond, Keyword, Num, VarRef, Who, Word};
