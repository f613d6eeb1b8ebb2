//! Named streams of chance (N5).
//!
//! Each source of chance has a stream of its own, so that adding one leaves the others alone. A stream is a
//! `Pcg64Mcg`, and its state is a hash of the seed, the run's number and stable names:
//!
//! - a [`Label`] is 64-bit FNV-1a over each name's UTF-8 bytes followed by `0xFF`;
//! - `join(a, b)` is SplitMix64's output function applied to `(a ^ b) + 0x9E3779B97F4A7C15`;
//! - `high = join(join(join(join(0, seed), run), label), purpose)`, with the purposes numbered from 0 as listed in
//!   [`Purpose`], and the state is `high × 2^64 + join(high, 0)`.
//!
//! Ranges use Lemire's multiply-and-reject method on 64-bit outputs. Stored snapshots depend on all of this.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::units::{Points, Ratio, Threat, Ticks};

/// One stream of chance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg64Mcg);

impl Dice {
    /// The stream that `label` uses for `purpose` in the run that `seed` stands for.
    pub fn new(seed: Seed, label: Label, purpose: Purpose) -> Self {
        let high = join(join(seed.0, label.0), purpose as u64);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(join(high, 0))))
    }

    /// A number from 0 up to but not including `bound`. A bound of 0 or 1 gives 0 without drawing.
    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        if bound <= 1 {
            return 0;
        }
        let product = self.times(bound);
        if product as u64 >= bound { (product >> 64) as u64 } else { self.draw_fairly(product, bound) }
    }

    #[inline(always)]
    fn times(&mut self, bound: u64) -> u128 {
        u128::from(self.0.next_u64()) * u128::from(bound)
    }

    /// Draws again for as long as the `product` is one of the few that would favour some numbers.
    #[cold]
    #[inline(never)]
    fn draw_fairly(&mut self, mut product: u128, bound: u64) -> u64 {
        while (product as u64) < bound.wrapping_neg() % bound {
            product = self.times(bound);
        }
        (product >> 64) as u64
    }

    /// True with this chance. A chance of 0 draws nothing.
    #[inline(always)]
    pub fn chance(&mut self, chance: Ratio) -> bool {
        chance > Ratio::ZERO && (self.below(10_000) as i64) < chance.ten_thousandths()
    }

    /// A duration, in whole ticks.
    #[inline(always)]
    pub fn ticks(&mut self, range: Between<Ticks>) -> Ticks {
        if range.min == range.max {
            return range.min;
        }
        range.min + Ticks::new(self.below((range.max - range.min).get().saturating_add(1)))
    }

    /// An amount: whole if both ends are whole, otherwise in thousandths.
    #[inline(always)]
    pub fn points(&mut self, range: Between<Points>) -> Points {
        self.roll(Die::of(range))
    }

    /// As [`Self::points`], for a range that is rolled again and again.
    #[inline(always)]
    #[doc(hidden)]
    pub fn roll(&mut self, die: Die) -> Points {
        Points::from_milli(die.least.wrapping_add_unsigned(self.below(die.faces) * die.step))
    }

    /// An amount of milli-threat.
    #[inline]
    pub fn threat(&mut self, range: Between<Threat>) -> Threat {
        let (min, max) = (range.min.milli(), range.max.milli());
        Threat::from_milli(min.saturating_add_unsigned(self.below(max.abs_diff(min).saturating_add(1))))
    }
}

/// The amounts that a range of points can give, in thousandths.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Die {
    least: i64,
    step: u64,
    faces: u64,
}

impl Die {
    /// Its amounts are whole if both ends are.
    #[inline(always)]
    pub fn of(range: Between<Points>) -> Self {
        let (least, width) = (range.min.milli(), range.max.milli().abs_diff(range.min.milli()));
        if least % 1000 == 0 && width.is_multiple_of(1000) {
            Self { least, step: 1000, faces: width / 1000 + 1 }
        } else {
            Self { least, step: 1, faces: width.saturating_add(1) }
        }
    }
}

/// A range with both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Between<T> {
    min: T,
    max: T,
}

impl<T: Copy + Ord> Between<T> {
    /// The range between two ends, given in either order.
    pub fn new(one: T, other: T) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    /// The lower end.
    pub fn min(self) -> T {
        self.min
    }

    /// The upper end.
    pub fn max(self) -> T {
        self.max
    }
}

/// What all the streams of one run have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    /// The seed of run number `run`.
    pub fn new(seed: u64, run: u64) -> Self {
        Self(join(join(0, seed), run))
    }
}

/// The hash of the names of a source of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(u64);

impl Label {
    /// The label of a list of names, such as `["ability", "mage", "bolt"]`.
    pub fn of(names: &[&str]) -> Self {
        let bytes = names.iter().flat_map(|name| name.bytes().chain([0xFF]));
        Self(bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)))
    }

    /// The label of one of several that share a name: `join(label, number)`.
    pub fn numbered(self, number: u32) -> Self {
        Self(join(self.0, number.into()))
    }

    /// The label of a part of something, such as a reaction of one actor: `join(label, part)`.
    #[doc(hidden)]
    pub fn with_part(self, part: Self) -> Self {
        Self(join(self.0, part.0))
    }
}

/// What a stream decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Whether an ability misses.
    Miss,
    /// Whether a hit is parried.
    Parry,
    /// Whether a hit is blocked.
    Block,
    /// Whether a hit or a heal is critical.
    Critical,
    /// How much damage, healing or threat.
    Amount,
    /// How long something takes.
    Duration,
    /// Which of several.
    Pick,
    /// Whether something with a `chance` happens.
    Chance,
    /// Where someone is put.
    Spot,
}

fn join(a: u64, b: u64) -> u64 {
    let z = (a ^ b).wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn dice() -> Dice {
        Dice::new(Seed::new(1, 0), Label::of(&["ability", "mage", "bolt"]).numbered(2), Purpose::Amount)
    }

    /// The values were worked out apart from this code, from the module's description.
    #[test]
    fn the_raw_stream_never_changes() {
        let mut dice = dice();
        assert_eq!(
            [(); 3].map(|()| dice.0.next_u64()),
            [5037266203385350978, 5289850119272726261, 15835501161470543041]
        );
    }

    #[test]
    fn a_range_includes_both_ends_and_is_whole_only_between_whole_ends() {
        let mut dice = dice();
        let mut drawn = |min, max| -> BTreeSet<i64> {
            let range = Between::new(Points::from_milli(min), Points::from_milli(max));
            (0..100).map(|_| dice.points(range).milli()).collect()
        };
        assert_eq!(drawn(1000, 3000), [1000, 2000, 3000].into());
        assert_eq!(drawn(1000, 1002), [1000, 1001, 1002].into());
    }
}
