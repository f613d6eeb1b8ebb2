//! Numbers: checked against their range as they are written, then rounded once to their unit (N1).

use std::fmt;
use std::marker::PhantomData;

use aggro_rules::dice::Between;
use aggro_rules::units::{Angle, Distance, Intensity, Points, Ratio, Threat, TickRate, Ticks};
use aggro_sim::expr::Number;
use rust_decimal::Decimal;
use serde::Deserialize;
use serde::de::{self, Deserializer, Unexpected, Visitor};

use super::describe::{Described, NumberInfo, Shape};
use super::grain::{Grain, Least, as_written};
use super::spanned::At;
use crate::limits::{CREATURES, POINTS, RUNS, SECONDS};
use crate::location::Span;

/// A kind of number.
pub(crate) trait Unit {
    type Out: Copy + Ord;
    /// What the manual calls the unit.
    const NAME: &'static str;
    const GRAIN: Grain;
    /// Each end of the range, with the reason for it.
    const LEAST: (Least, &'static str);
    const MOST: (i128, &'static str);
    const INFO: NumberInfo =
        NumberInfo { unit: Self::NAME, grain: Self::GRAIN, least: Self::LEAST.0, most: Self::MOST.0 };

    fn from_units(units: i128) -> Self::Out;
}

macro_rules! units {
    ($($name:ident $unit:literal: $grain:ident, $least:expr, $most:expr => $out:ty, $make:expr;)*) => {
        /// The kinds of number that the format has.
        pub(crate) mod unit {
            use std::convert::identity;

            use super::Least::{AboveZero, From};
            use super::*;
            $(
                #[derive(Clone, Copy)]
                pub(crate) enum $name {}

                impl Unit for $name {
                    type Out = $out;
                    const NAME: &'static str = $unit;
                    const GRAIN: Grain = Grain::$grain;
                    const LEAST: (Least, &'static str) = $least;
                    const MOST: (i128, &'static str) = $most;
                    fn from_units(units: i128) -> $out {
                        $make(units as _)
                    }
                }
            )*
        }
    };
}

const BILLION: (i128, &str) = (1_000_000_000, "");
const MAX_POINTS: (i128, &str) = (POINTS.max as i128, POINTS.exceeded);
const MAX_THREAT: (i128, &str) = (MAX_POINTS.0 * 1000, POINTS.exceeded);
const FARTHEST: (i128, &str) = (100_000, "the limit on coordinates is ±100,000 blocks");
const TRILLION: (i128, &str) = (1_000_000_000_000, "params and vars lie within ±10^12");
const AS_A_SHARE: (i128, &str) = (1, "a share is written as a decimal: 100 % is 1, and 5 % is 0.05");

units! {
    Seconds "seconds": Ticks, (From(0), "time does not run backwards"), BILLION => Ticks, Ticks::new;
    Period "seconds": Ticks, (AboveZero, "it would never end"), BILLION => Ticks, Ticks::new;
    Length "seconds": Ticks, (From(0), ""), (SECONDS.max as i128, SECONDS.exceeded) => Ticks, Ticks::new;
    Blocks "blocks": Thousandths, (From(0), ""), BILLION => Distance, Distance::from_milli;
    Speed "blocks a second": Thousandths, (From(0), ""), BILLION => Distance, Distance::from_milli;
    Push "blocks": Thousandths, (From(-BILLION.0), ""), BILLION => Distance, Distance::from_milli;
    WholeBlocks "blocks": Count, (From(0), ""), (u16::MAX as i128, "") => u16, identity;
    Radius "blocks": Thousandths, (AboveZero, "no spawner would ever be near enough"), BILLION => Distance, Distance::from_milli;
    Coordinate "blocks": Thousandths, (From(-FARTHEST.0), FARTHEST.1), FARTHEST => i64, identity;
    Degrees "degrees": Thousandths, (From(-BILLION.0), ""), BILLION => Angle, Angle::from_milli;
    Arc "degrees": Thousandths, (From(0), ""), (360, "that is a whole circle") => Angle, Angle::from_milli;
    Amount "points": Thousandths, (From(0), ""), MAX_POINTS => Points, Points::from_milli;
    Health "points": Thousandths, (AboveZero, "it would be down from the start"), MAX_POINTS => Points, Points::from_milli;
    MilliThreat "milli-threat": MilliThreat, (From(-MAX_THREAT.0), MAX_THREAT.1), MAX_THREAT => Threat, Threat::from_milli;
    ThreatSize "milli-threat": MilliThreat, (From(0), ""), MAX_THREAT => Threat, Threat::from_milli;
    WholeThreat "milli-threat": Count, (From(-MAX_THREAT.0), MAX_THREAT.1), MAX_THREAT => Threat, Threat::from_milli;
    Factor "": TenThousandths, (From(0), ""), BILLION => Ratio, Ratio::from_ten_thousandths;
    Share "": TenThousandths, (From(0), ""), AS_A_SHARE => Ratio, Ratio::from_ten_thousandths;
    Revival "": TenThousandths, (AboveZero, "it would still be down"), AS_A_SHARE => Ratio, Ratio::from_ten_thousandths;
    HealFactor "": TenThousandths, (From(0), ""), (4, "write 50 % as 0.5") => Ratio, Ratio::from_ten_thousandths;
    Margin "": TenThousandths, (From(1), "a challenger would win with less threat than the target"), BILLION
        => Ratio, Ratio::from_ten_thousandths;
    Entries "": Count, (From(1), "a table must hold someone"), (16, "for a larger party, give the scenario `rules: (everyone_fits: true)`") => u8, identity;
    Threshold "": Count, (From(0), ""), (10_000, "intensity never gets higher") => Intensity, Intensity::new;
    U16 "": Count, (From(0), ""), (u16::MAX as i128, "") => u16, identity;
    U32 "": Count, (From(0), ""), (u32::MAX as i128, "") => u32, identity;
    U64 "": Count, (From(0), ""), (u64::MAX as i128, "") => u64, identity;
    Stacks "": Count, (From(1), "a tag has at least one stack"), BILLION => u32, identity;
    Several "": Count, (From(1), "with 0 it would do nothing"), BILLION => u32, identity;
    Quantity "": TenThousandths, (From(-TRILLION.0), TRILLION.1), TRILLION => Number, Number::from_ten_thousandths;
    Crowd "": Count, (From(0), ""), (CREATURES.max as i128, CREATURES.exceeded) => u32, identity;
    Rate "": Count, (From(1), ""), (240, "that is the limit") => u16, identity;
    Runs "": Count, (From(1), ""), (RUNS.max as i128, RUNS.exceeded) => u64, identity;
}

/// A number that is in range.
#[derive(Clone, Copy)]
pub(crate) struct Num<U> {
    pub(crate) written: Decimal,
    pub(crate) span: Span,
    unit: PhantomData<U>,
}

impl<U: Unit> Num<U> {
    /// A plain decimal that is written outside a RON file.
    pub(crate) fn read(text: &str) -> Option<Self> {
        Written::<U, false>::unspanned(text.parse().ok()?)
    }

    pub(crate) fn get(self) -> U::Out {
        const { assert!(!matches!(U::GRAIN, Grain::Ticks), "seconds need a tick rate") };
        self.at_rate(TickRate::default())
    }

    pub(crate) fn at_rate(self, rate: TickRate) -> U::Out {
        U::from_units(U::GRAIN.round(self.written, rate))
    }

    /// Rounded to its unit, as a number of the expressions.
    pub(crate) fn rounded(self) -> Number {
        let (grain, rate) = (U::GRAIN, TickRate::default());
        Number::from_ten_thousandths(grain.round(self.written, rate) * 10_000 / grain.per_one(rate).mantissa())
    }
}

/// An amount of points that is typed outside a file, checked and rounded as it would be in one.
pub fn read_points(text: &str) -> Option<Points> {
    Some(Num::<unit::Amount>::read(text)?.get())
}

/// A moment that is written outside a RON file, as `83.5`, `1:23.5` or `0:01:23.5`.
pub fn read_time(text: &str, rate: TickRate) -> Option<Ticks> {
    let mut parts = text.trim().split(':').map(|part| part.parse::<Decimal>().ok().filter(|_| !part.starts_with('-')));
    let (first, sixty) = (parts.next()??, Decimal::from(60));
    let add = |larger: Decimal, part: Option<Decimal>| {
        larger.checked_mul(sixty)?.checked_add(part.filter(|part| *part < sixty && larger.is_integer())?)
    };
    let seconds = parts.try_fold(first, add).filter(|_| text.matches(':').count() <= 2)?;
    Some(Written::<unit::Seconds, false>::unspanned(seconds)?.at_rate(rate))
}

/// A number, or a range `(min, max)`.
#[derive(Clone, Copy)]
pub(crate) struct Range<U> {
    pub(crate) min: Num<U>,
    pub(crate) max: Num<U>,
    pub(crate) is_pair: bool,
}

impl<U: Unit + Copy> Range<U> {
    pub(crate) fn get(self) -> Between<U::Out> {
        Between::new(self.min.get(), self.max.get())
    }

    pub(crate) fn at_rate(self, rate: TickRate) -> Between<U::Out> {
        Between::new(self.min.at_rate(rate), self.max.at_rate(rate))
    }
}

impl<U: Unit> Described for Num<U> {
    fn shape() -> Shape {
        Shape::Number(U::INFO)
    }
}

impl<U: Unit> Described for Range<U> {
    fn shape() -> Shape {
        Shape::Range(U::INFO)
    }
}

impl<'de, U: Unit> Deserialize<'de> for Num<U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let At { value: Written::<U, false>(written, ..), span } = At::deserialize(deserializer)?;
        Ok(Self { written: written.unwrap_or(STAND_IN), span, unit: PhantomData })
    }
}

impl<'de, U: Unit> Deserialize<'de> for Range<U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let At { value: Written::<U, true>(min, max, _), span } = At::deserialize(deserializer)?;
        let (min, end) = (min.unwrap_or(STAND_IN), |written| Num { written, span, unit: PhantomData });
        Ok(Self { min: end(min), max: end(max.unwrap_or(min)), is_pair: max.is_some() })
    }
}

/// Takes the place of a formula whose value is not known, in a record that is only being checked. It is in the
/// range of every unit.
const STAND_IN: Decimal = Decimal::ONE;

/// A number, and a second one if `PAIR` allows it and it was written. The first is `None` for a formula whose value is
/// not known. This type is its own visitor.
struct Written<U, const PAIR: bool>(Option<Decimal>, Option<Decimal>, PhantomData<U>);

impl<'de, U: Unit, const PAIR: bool> Deserialize<'de> for Written<U, PAIR> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(U::GRAIN.token(), Self(None, None, PhantomData))
    }
}

impl<U: Unit, const PAIR: bool> Written<U, PAIR> {
    fn unspanned(value: Decimal) -> Option<Num<U>> {
        Self::checked::<de::value::Error>(value).ok().map(|_| Num {
            written: value,
            span: Span::default(),
            unit: PhantomData,
        })
    }

    fn checked<E: de::Error>(value: Decimal) -> Result<Self, E> {
        let (rule, reason) = match U::LEAST {
            (Least::From(least), reason) if value < least.into() => (format!("at least {least}"), reason),
            (Least::AboveZero, reason) if value <= Decimal::ZERO => ("above 0".to_owned(), reason),
            _ if value > U::MOST.0.into() => (format!("at most {}", U::MOST.0), U::MOST.1),
            _ if U::GRAIN == Grain::Count && !value.is_integer() => ("a whole number".to_owned(), ""),
            _ => return Ok(Self(Some(value), None, PhantomData)),
        };
        Err(E::invalid_value(Unexpected::Other(reason), &rule.as_str()))
    }
}

impl<'de, U: Unit, const PAIR: bool> Visitor<'de> for Written<U, PAIR> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if PAIR { "a number, or a range written (min, max)" } else { "a number" })
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Self, E> {
        Self::checked(Decimal::try_from_i128_with_scale(value, 0).unwrap_or_else(|_| as_written(value as f64)))
    }

    /// The digits of a formula's value.
    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Self, E> {
        Self::checked(digits.parse().unwrap_or(if digits.starts_with('-') { Decimal::MIN } else { Decimal::MAX }))
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self, E> {
        if value.is_finite() {
            Self::checked(as_written(value))
        } else {
            Err(E::invalid_value(Unexpected::Other(""), &"a finite number"))
        }
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut ends: A) -> Result<Self, A::Error> {
        if !PAIR {
            return Err(de::Error::invalid_type(Unexpected::Seq, &self));
        }
        let mut end = || Ok(ends.next_element::<Written<U, false>>()?.and_then(|end| end.0));
        match (end()?, end()?) {
            (None, _) | (_, None) => Ok(self),
            (min, max) if min <= max => Ok(Self(min, max, PhantomData)),
            _ => Err(de::Error::invalid_value(
                Unexpected::Other("this range is reversed"),
                &"(min, max), the smaller first",
            )),
        }
    }
}
