//! The record of a var.

use super::numbers::unit::Quantity;
use super::numbers::{Num, Range};

record! {
    struct Var as "var" {
        /// Its value at first.
        start: Range<Quantity> => default("0"),
        /// It never falls below this.
        min: Num<Quantity> => default("0"),
        /// It never rises above this.
        max: Option<Num<Quantity>> => otherwise("10^12"),
        /// What it gains each second, or with a negative number loses. An actor's var stands still while the actor is
        /// down.
        per_sec: Num<Quantity> => default("0"),
    }
}
