//! Integer quantities that state their scale.
//!
//! Sums and products saturate, and each multiplication by a [`Ratio`] rounds down (N2).

use std::num::NonZeroU16;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

macro_rules! unit {
    ($(#[$doc:meta])* $name:ident($raw:ty), $from:ident, $get:ident, $scale:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($raw);

        impl $name {
            /// Nothing.
            pub const ZERO: Self = Self(0);

            #[doc = concat!("From a number of ", $scale, ".")]
            pub const fn $from(value: $raw) -> Self {
                Self(value)
            }

            #[doc = concat!("As a number of ", $scale, ".")]
            pub const fn $get(self) -> $raw {
                self.0
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.checked_add(other.0).unwrap_or_else(|| seldom(move || self.0.saturating_add(other.0))))
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0.checked_sub(other.0).unwrap_or_else(|| seldom(move || self.0.saturating_sub(other.0))))
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

unit!(
    /// An amount of threat. A point of damage is 1000 by default.
    Threat(i64), from_milli, milli, "milli-threat"
);
unit!(
    /// Health, damage, healing or spawn budget.
    Points(i64), from_milli, milli, "thousandths of a point"
);
unit!(
    /// A length on the ground.
    Distance(i64), from_milli, milli, "thousandths of a block"
);
unit!(
    /// An angle, from +x toward +y.
    Angle(i64), from_milli, milli, "thousandths of a degree"
);
unit!(
    /// A multiplier, a share or a chance.
    Ratio(i64), from_ten_thousandths, ten_thousandths, "ten-thousandths"
);
unit!(
    /// How hard pressed a participant is.
    Intensity(u32), new, get, "ten-thousandths of the maximum"
);
unit!(
    /// A duration, or a moment as the duration since the start.
    Ticks(u64), new, get, "ticks"
);

macro_rules! times_ratio {
    ($($name:ident),*) => {$(
        impl Mul<Ratio> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, ratio: Ratio) -> Self {
                if ratio == Ratio::ONE { self } else { Self(mul_div(self.0, ratio.0, Ratio::ONE.0)) }
            }
        }
    )*};
}

times_ratio!(Threat, Points, Distance, Ratio);

impl Mul<Ratio> for Ticks {
    type Output = Self;
    fn mul(self, ratio: Ratio) -> Self {
        let exact = u128::from(self.0) * u128::from(ratio.0.max(0).unsigned_abs()) / 10_000;
        Self(exact.try_into().unwrap_or(u64::MAX))
    }
}

/// `value × factor / divisor`, rounded down and saturating, for a positive divisor.
#[inline]
pub(crate) fn mul_div(value: i64, factor: i64, divisor: i64) -> i64 {
    match value.checked_mul(factor) {
        Some(product) if product >= 0 => (product as u64 / divisor as u64) as i64,
        _ => seldom(move || {
            let exact = (i128::from(value) * i128::from(factor)).div_euclid(divisor.into());
            exact.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        }),
    }
}

/// Keeps the rare case out of the way, which leaves the usual one a third of the instructions.
#[cold]
#[inline(never)]
fn seldom<T>(value: impl FnOnce() -> T) -> T {
    value()
}

impl Threat {
    /// The most that an entry holds: 10^15.
    pub const MAX: Self = Self(1_000_000_000_000_000);
}

impl Points {
    /// From whole points.
    pub const fn whole(points: i32) -> Self {
        Self(points as i64 * 1000)
    }
}

impl Distance {
    /// From whole blocks.
    pub const fn blocks(blocks: i32) -> Self {
        Self(blocks as i64 * 1000)
    }

    /// The distance whose square, in thousandths, is `square`, rounded down; 0 for a negative one.
    #[inline]
    #[expect(
        clippy::float_arithmetic,
        clippy::disallowed_types,
        reason = "the float is only a guess, and integers make it exact"
    )]
    #[doc(hidden)]
    pub fn root_of(square: i64) -> Self {
        // Adding 2^52 leaves the nearest whole number in the low bits, which is quicker than a cast.
        let guess = ((square.max(0) as f64).sqrt() + (1_u64 << 52) as f64).to_bits() as u32;
        Self((u64::from(guess) - u64::from(u64::from(guess).pow(2) > square as u64)) as i64)
    }
}

impl Ratio {
    /// The multiplier that changes nothing.
    pub const ONE: Self = Self(10_000);

    /// From a whole percentage.
    pub const fn percent(percent: i32) -> Self {
        Self(percent as i64 * 100)
    }
}

impl Intensity {
    /// The most that a participant has.
    pub const MAX: Self = Self(10_000);
}

impl Ticks {
    /// One tick.
    pub const ONE: Self = Self(1);
    /// Later than anything.
    pub const NEVER: Self = Self(u64::MAX);
}

/// The only results in the simulation that floats decide. `libm` gives the same bits on every platform.
#[expect(clippy::float_arithmetic, clippy::disallowed_types)]
impl Angle {
    /// From whole degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self(degrees as i64 * 1000)
    }

    /// A vector 10^8 long that points this way. It is exact at multiples of 45°.
    #[doc(hidden)]
    pub fn direction(self) -> (i64, i64) {
        Self::unit_vector(self.0.rem_euclid(360_000) as f64)
    }

    /// The [`direction`](Self::direction) of half this angle: the edge of an arc this wide about +x.
    #[doc(hidden)]
    pub fn half_direction(self) -> (i64, i64) {
        Self::unit_vector(self.0 as f64 / 2.0)
    }

    /// The [`direction`](Self::direction) of `part` out of `whole` parts of a circle, which is not rounded to an angle.
    #[doc(hidden)]
    pub fn direction_of_part(part: u32, whole: u32) -> (i64, i64) {
        Self::unit_vector(360_000.0 * f64::from(part) / f64::from(whole.max(1)))
    }

    /// The way that a vector points, from 0 up to but not including 360°.
    #[doc(hidden)]
    pub fn of_vector(x: i64, y: i64) -> Self {
        let milli = libm::round(libm::atan2(y as f64, x as f64) * (180_000.0 / std::f64::consts::PI));
        Self((milli as i64).rem_euclid(360_000))
    }

    fn unit_vector(milli: f64) -> (i64, i64) {
        let (sin, cos) = libm::sincos(milli * (std::f64::consts::PI / 180_000.0));
        (libm::round(cos * 1e8) as i64, libm::round(sin * 1e8) as i64)
    }
}

/// How many ticks make a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickRate(NonZeroU16);

impl TickRate {
    /// `None` for 0.
    pub const fn new(ticks_per_second: u16) -> Option<Self> {
        match NonZeroU16::new(ticks_per_second) {
            Some(rate) => Some(Self(rate)),
            None => None,
        }
    }

    /// Ticks a second.
    pub const fn get(self) -> u16 {
        self.0.get()
    }

    /// The duration of whole seconds.
    pub const fn seconds(self, seconds: u32) -> Ticks {
        Ticks(self.get() as u64 * seconds as u64)
    }
}

impl Default for TickRate {
    /// Twenty ticks a second.
    fn default() -> Self {
        Self(const { NonZeroU16::new(20).unwrap() })
    }
}

/// The remainder of a per-second rate (N4), which makes its total independent of the tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Carry(i64);

impl Carry {
    /// What `per_second` pays over `ticks`, in the rate's own unit.
    #[inline]
    pub fn pay(&mut self, per_second: i64, ticks: Ticks, rate: TickRate) -> i64 {
        let ticks = i64::try_from(ticks.0).unwrap_or(i64::MAX);
        let owed = per_second.checked_mul(ticks).and_then(|earned| earned.checked_add(self.0));
        let owed = owed.unwrap_or(if per_second < 0 { i64::MIN } else { i64::MAX });
        self.0 = owed % i64::from(rate.get());
        owed / i64::from(rate.get())
    }

    /// As [`Self::pay`] for one tick, in fewer instructions. It must never have paid a negative rate.
    #[inline]
    #[doc(hidden)]
    pub fn pay_one_tick(&mut self, per_second: u16, rate: TickRate) -> i64 {
        let (owed, rate) = (self.0 as u32 + u32::from(per_second), u32::from(rate.get()));
        self.0 = (owed % rate).into();
        (owed / rate).into()
    }

    /// How long `per_second` takes to pay a positive `amount`.
    #[inline]
    pub fn time_to_pay(self, amount: i64, per_second: i64, rate: TickRate) -> Ticks {
        if per_second <= 0 {
            return Ticks::NEVER;
        }
        let owed = amount.saturating_mul(rate.get().into()).saturating_sub(self.0).max(1);
        Ticks(owed.unsigned_abs().div_ceil(per_second.unsigned_abs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_down_and_saturate() {
        assert_eq!(Threat(3) * Ratio::percent(50), Threat(1));
        assert_eq!(Threat::MAX * Ratio::percent(130), Threat(1_300_000_000_000_000));
        assert_eq!(Threat(i64::MAX) * Ratio::percent(200), Threat(i64::MAX));
    }

    #[test]
    fn a_root_is_exact_on_both_sides_of_a_square() {
        for root in (0..32).flat_map(|bit| [1 << bit, (1 << bit) + 1]).chain([282_842_712, 3_037_000_499_i64]) {
            assert_eq!([-1, 0, 1].map(|off| Distance::root_of(root * root + off).0), [root - 1, root, root]);
        }
        assert_eq!([i64::MIN, i64::MAX].map(Distance::root_of), [Distance(0), Distance(3_037_000_499)]);
    }

    #[test]
    fn a_rate_carries_its_remainder_toward_zero() {
        for sign in [1, -1] {
            let mut carry = Carry::default();
            let paid = [(); 4].map(|()| carry.pay(sign * 250, Ticks::ONE, TickRate::default()));
            assert_eq!(paid, [12, 13, 12, 13].map(|amount| sign * amount));
        }
    }

    #[test]
    fn directions_are_exact_at_multiples_of_45_degrees() {
        for eighth in 0..8 {
            let angle = Angle::degrees(45 * eighth);
            let (x, y) = angle.direction();
            assert!(if eighth % 2 == 0 { x * y == 0 } else { x.abs() == y.abs() }, "{angle:?}");
            assert_eq!(Angle::of_vector(x, y), angle);
        }
    }
}
