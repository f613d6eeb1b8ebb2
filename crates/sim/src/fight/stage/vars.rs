//! The vars of one actor, or of the scenario (V4). What `per_sec` has paid is added when a var is read or changed, so a
//! var that regenerates needs no tick played.

use aggro_rules::dice::{Between, Dice};
use aggro_rules::units::{Carry, TickRate, Ticks};

use crate::encounter::{Var, VarId};
use crate::expr::{Number, Operator};

#[derive(Clone, Default)]
pub(super) struct Vars<'e>(Vec<Gauge<'e>>);

/// One var's value in a fight.
#[derive(Clone)]
pub(in crate::fight) struct Gauge<'e> {
    pub(in crate::fight) var: &'e Var,
    rate: TickRate,
    start: Number,
    /// Its value at the tick `paid_until`.
    value: Number,
    /// [`Ticks::NEVER`] while its owner is down or gone, and so is not paid.
    paid_until: Ticks,
    carry: Carry,
}

impl<'e> Vars<'e> {
    /// `dice_for` gives the dice that roll one var's `start`.
    pub(super) fn new(vars: &'e [Var], rate: TickRate, now: Ticks, dice_for: impl Fn(VarId) -> Dice) -> Self {
        let gauge = |var: &'e Var| {
            let start = roll(var.start, &mut dice_for(var.id));
            Gauge { var, rate, start, value: start, paid_until: now, carry: Carry::default() }
        };
        Self(vars.iter().map(gauge).collect())
    }

    #[inline]
    pub(super) fn get(&self, id: VarId) -> Option<&Gauge<'e>> {
        self.0.iter().find(|gauge| gauge.var.id == id)
    }

    pub(super) fn get_mut(&mut self, id: VarId) -> Option<&mut Gauge<'e>> {
        self.0.iter_mut().find(|gauge| gauge.var.id == id)
    }

    /// Starts or stops the payment of `per_sec`, from the tick after `now`.
    #[inline]
    pub(super) fn set_paid(&mut self, is_paid: bool, now: Ticks) {
        for gauge in &mut self.0 {
            gauge.settle(now);
            gauge.paid_until = if is_paid { now } else { Ticks::NEVER };
        }
    }
}

impl Gauge<'_> {
    #[inline]
    pub(in crate::fight) fn value(&self, now: Ticks) -> Number {
        self.paid_up(now).0
    }

    pub(super) fn start(&self) -> Number {
        self.start
    }

    /// Holds `value` to the var's bounds. Returns the values before and after.
    pub(super) fn set(&mut self, value: Number, now: Ticks) -> (Number, Number) {
        self.settle(now);
        (std::mem::replace(&mut self.value, value.clamp(self.var.min, self.var.max)), self.value)
    }

    /// The first tick, from `now` on, on which paying `cost` would not take the var below its `min`, if nothing but
    /// `per_sec` changes it.
    pub(in crate::fight) fn affords_from(&self, cost: Number, now: Ticks) -> Ticks {
        let ((value, carry), needed) = (self.paid_up(now), self.var.min.apply(Operator::Add, cost));
        if value >= needed {
            now
        } else if needed > self.var.max {
            Ticks::NEVER
        } else {
            now + carry.time_to_pay(units(needed) - units(value), units(self.var.per_sec), self.rate)
        }
    }

    fn settle(&mut self, now: Ticks) {
        (self.value, self.carry) = self.paid_up(now);
        self.paid_until = self.paid_until.max(now);
    }

    #[inline]
    fn paid_up(&self, now: Ticks) -> (Number, Carry) {
        let mut carry = self.carry;
        if self.var.per_sec == Number::ZERO || now <= self.paid_until {
            return (self.value, carry);
        }
        let paid = carry.pay(units(self.var.per_sec), now - self.paid_until, self.rate);
        let value = self.value.apply(Operator::Add, Number::from_ten_thousandths(paid.into()));
        (value.clamp(self.var.min, self.var.max), carry)
    }
}

/// In ten-thousandths. No var is large enough for that to overflow.
#[inline]
fn units(number: Number) -> i64 {
    number.ten_thousandths() as i64
}

/// A whole number if both ends are whole.
fn roll(range: Between<Number>, dice: &mut Dice) -> Number {
    let (least, most, one) = (units(range.min()), units(range.max()), units(Number::whole(1)));
    let step = if least % one == 0 && most % one == 0 { one } else { 1 };
    let steps = dice.below(((most - least) / step) as u64 + 1) as i64;
    Number::from_ten_thousandths((least + steps * step).into())
}
