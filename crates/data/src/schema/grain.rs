//! The steps that numbers are rounded to (N1).

use aggro_rules::units::TickRate;
use rust_decimal::{Decimal, RoundingStrategy};

use super::spanned::token;
use crate::tree::{Node, Value};

/// What a number is rounded to.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    /// Nothing: the number must be whole as it is written.
    Count,
    MilliThreat,
    Thousandths,
    TenThousandths,
    Ticks,
}

impl Grain {
    const ALL: [Self; 5] = [Self::Count, Self::MilliThreat, Self::Thousandths, Self::TenThousandths, Self::Ticks];

    /// The name under which a number of this grain is asked of the deserializer.
    pub(super) const fn token(self) -> &'static str {
        match self {
            Self::Count => "$number whole numbers",
            Self::MilliThreat => "$number whole milli-threat",
            Self::Thousandths => "$number thousandths",
            Self::TenThousandths => "$number ten-thousandths",
            Self::Ticks => "$number whole ticks",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|grain| grain.token().strip_prefix(token::NUMBER) == Some(name))
    }

    /// How many steps make 1.
    pub(crate) fn per_one(self, rate: TickRate) -> Decimal {
        match self {
            Self::Count | Self::MilliThreat => 1.into(),
            Self::Thousandths => 1000.into(),
            Self::TenThousandths => 10_000.into(),
            Self::Ticks => rate.get().into(),
        }
    }

    /// The nearest number of units, with halves away from zero. A value that is not 0 keeps at least one.
    pub(crate) fn round(self, value: Decimal, rate: TickRate) -> i128 {
        let scaled = value.saturating_mul(self.per_one(rate));
        match scaled.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero).normalize().mantissa() {
            0 => value.mantissa().signum(),
            units => units,
        }
    }
}

/// The decimal that a float was written as: the shortest that reads back as that float.
pub(crate) fn as_written(value: f64) -> Decimal {
    let (tiny, huge) =
        if value < 0.0 { (Decimal::new(-1, 28), Decimal::MIN) } else { (Decimal::new(1, 28), Decimal::MAX) };
    match value.to_string().parse::<Decimal>() {
        Ok(decimal) if !decimal.is_zero() || value == 0.0 => decimal,
        _ if value.abs() < 1.0 => tiny,
        _ => huge,
    }
}

impl Node {
    /// `None` unless it is written as a number.
    pub(crate) fn number(&self) -> Option<Decimal> {
        match self.value {
            Value::Int(value) => Decimal::try_from_i128_with_scale(value, 0).ok(),
            Value::Float(value) => Some(as_written(value)),
            _ => None,
        }
    }
}

/// The lower end of a number's range.
#[derive(Clone, Copy)]
pub enum Least {
    From(i128),
    AboveZero,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_is_rounded_as_it_was_written_not_as_a_float_holds_it() {
        let milli = |value| Grain::Thousandths.round(as_written(value), TickRate::default());
        assert_eq!([1.0005, -1.0005, 1.00049, 0.0001, -1e-300, 0.0].map(milli), [1001, -1001, 1000, 1, -1, 0]);
        assert_eq!(Grain::Ticks.round(as_written(0.075), TickRate::default()), 2);
    }
}
