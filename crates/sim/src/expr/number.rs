//! The numbers of expressions and measures.

use std::fmt;

use aggro_rules::units::{TickRate, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// A number with four decimals. It saturates, `*` and `/` round toward zero, and dividing by zero gives 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(i128);

impl Number {
    pub const ZERO: Self = Self(0);
    const SCALE: i128 = 10_000;

    pub const fn from_ten_thousandths(value: i128) -> Self {
        Self(value)
    }

    pub const fn ten_thousandths(self) -> i128 {
        self.0
    }

    #[inline]
    pub fn whole(value: impl Into<i128>) -> Self {
        Self(value.into() * Self::SCALE)
    }

    #[inline]
    pub fn from_milli(value: i64) -> Self {
        Self(i128::from(value) * 10)
    }

    #[inline]
    pub fn seconds(ticks: Ticks, rate: TickRate) -> Self {
        Self::ratio(ticks.get(), rate.get().into())
    }

    /// `part / whole`.
    #[inline]
    pub fn ratio(part: u64, whole: u64) -> Self {
        Self(part.saturating_mul(10_000).checked_div(whole).unwrap_or(0).into())
    }

    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Rounded down to a whole number.
    pub fn floor(self) -> Self {
        Self(self.0.saturating_sub(self.0.rem_euclid(Self::SCALE)))
    }

    /// Cut toward zero to thousandths, and held between `least` and `most` of those.
    pub(crate) fn to_milli(self, least: i64, most: i64) -> i64 {
        (self.0 / 10).clamp(least.into(), most.into()) as i64
    }

    /// Cut toward zero to a whole number, and held between `least` and `most`.
    pub(crate) fn to_whole(self, least: i64, most: i64) -> i64 {
        (self.0 / Self::SCALE).clamp(least.into(), most.into()) as i64
    }

    /// Adds `other` so many times. The result is that of repeated addition, even where the sum saturates.
    #[inline]
    pub(crate) fn add_times(self, other: Self, times: u64) -> Self {
        match other.0.checked_mul(times.into()) {
            Some(sum) => self.apply(Operator::Add, Self(sum)),
            None => (0..times).fold(self, |sum, _| sum.apply(Operator::Add, other)),
        }
    }

    #[inline]
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        Self(match operator {
            Operator::Add => self.0.saturating_add(other.0),
            Operator::Subtract => self.0.saturating_sub(other.0),
            Operator::Multiply => mul_div(self.0, other.0, Self::SCALE),
            Operator::Divide => mul_div(self.0, Self::SCALE, other.0),
            Operator::Min => self.0.min(other.0),
            Operator::Max => self.0.max(other.0),
        })
    }
}

fn mul_div(a: i128, b: i128, divisor: i128) -> i128 {
    if divisor == 0 {
        return 0;
    }
    match a.checked_mul(b) {
        // Dividing in 128 bits is a long call, which few numbers need.
        Some(product) => match (u64::try_from(product), u64::try_from(divisor)) {
            (Ok(product), Ok(divisor)) => (product / divisor).into(),
            _ => product.saturating_div(divisor),
        },
        None if ((a < 0) != (b < 0)) != (divisor < 0) => i128::MIN,
        None => i128::MAX,
    }
}

impl fmt::Display for Number {
    /// As few decimals as give the exact value.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, scale) = (self.0.unsigned_abs(), Self::SCALE.unsigned_abs());
        let text = format!("{}{}.{:04}", if self.0 < 0 { "-" } else { "" }, size / scale, size % scale);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
