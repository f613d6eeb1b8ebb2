//! Vars: the numbers that a scenario keeps for itself and for its actors (V4).

use aggro_rules::dice::Between;

use super::ids::VarId;
use crate::expr::{Num, Number, Operator};

#[derive(Debug)]
pub struct Var {
    pub id: VarId,
    pub start: Between<Number>,
    pub min: Number,
    /// [`Self::LARGEST`] for a var without a `max`.
    pub max: Number,
    pub per_sec: Number,
}

impl Var {
    /// No param or var is larger than 10^12, or smaller than minus that.
    pub const LARGEST: Number = Number::from_ten_thousandths(10_i128.pow(16));
}

/// One entry of a `set` or an `add`.
#[derive(Debug)]
pub struct VarChange {
    pub var: VarId,
    pub is_addition: bool,
    pub value: Num,
}

impl VarChange {
    /// What becomes of the `old` value, before the bounds, when the formula has given `value`.
    pub(crate) fn applied(&self, old: Number, value: Number) -> Number {
        if self.is_addition { old.apply(Operator::Add, value) } else { value }
    }
}

/// One entry of an ability's `cost`.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub var: VarId,
    pub amount: Number,
}
