//! Intervals, means and percentiles, in memory that does not grow with the number of runs.

use std::collections::BTreeMap;

use aggro_sim::expr::Number;
use aggro_sim::judge::Bounds;

/// 95 % of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;
/// With more different values than this, percentiles keep four significant digits.
const MAX_EXACT_VALUES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub(crate) fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// Whether this interval of a rate holds an end of `band`. No rate can lie beyond 0 or 1, so those do not count.
    pub(crate) fn straddles(self, band: Self) -> bool {
        [band.low, band.high].into_iter().any(|end| 0.0 < end && end < 1.0 && self.contains(end))
    }
}

/// Wilson's score interval for a rate. `widening` multiplies the z-score, so 1 gives the 95 % interval.
pub fn wilson(held: u64, runs: u64, widening: f64) -> Interval {
    let (z, count, rate) = (Z * widening, runs as f64, held as f64 / runs as f64);
    let centre = rate + z * z / (2.0 * count);
    let spread = z * (rate * (1.0 - rate) / count + z * z / (4.0 * count * count)).sqrt();
    let end = |end: f64| end / (1.0 + z * z / count);
    Interval {
        low: if held == 0 { 0.0 } else { end(centre - spread) },
        high: if held == runs { 1.0 } else { end(centre + spread) },
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    pub count: u64,
    /// The sum of the values in ten-thousandths. It is an integer so that the mean is exact.
    sum: i128,
    /// Welford's running mean and sum of squared deviations.
    running: f64,
    squares: f64,
    /// What any value must lie within, and so the true mean too.
    pub(super) bounds: Bounds,
}

impl Mean {
    pub(super) fn within(bounds: Bounds) -> Self {
        Self { bounds, ..Self::default() }
    }

    pub(crate) fn add(&mut self, number: Number) {
        self.count += 1;
        self.sum = self.sum.saturating_add(number.ten_thousandths());
        let (value, before) = (as_float(number), self.running);
        self.running += (value - before) / self.count as f64;
        self.squares += (value - before) * (value - self.running);
    }

    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / (self.count as f64 * 10_000.0))
    }

    /// Student's 95 % interval for the mean, cut off at the bounds, or `None` with fewer than two values.
    pub fn interval(&self) -> Option<Interval> {
        if self.count < 2 {
            return None;
        }
        let (mean, freedom) = (self.value()?, self.count - 1);
        let spread = student(freedom) * (self.squares / freedom as f64 / self.count as f64).sqrt();
        let [least, most] = [self.bounds.low, self.bounds.high].map(|bound| bound.map(as_float));
        let (low, high) = (mean - spread, mean + spread);
        Some(Interval {
            low: least.map_or(low, |least| low.max(least)),
            high: most.map_or(high, |most| high.min(most)),
        })
    }

    /// Whether this mean of paired differences is significant, which is when its interval excludes 0. A single value
    /// has no interval, so it counts whenever it is not 0.
    pub fn is_beyond_noise(&self) -> bool {
        self.sum != 0 && self.interval().is_none_or(|interval| !interval.contains(0.0))
    }
}

/// The 97.5th percentile of Student's t for `freedom` degrees of freedom. Beyond the table it uses a series in 1 /
/// `freedom`, which is good to three decimals.
fn student(freedom: u64) -> f64 {
    const TABLE: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let inverse = 1.0 / freedom as f64;
    TABLE
        .get(freedom as usize - 1)
        .copied()
        .unwrap_or(Z + inverse * (2.372_27 + inverse * (2.822_50 + inverse * 2.555_85)))
}

pub fn as_float(number: Number) -> f64 {
    number.ten_thousandths() as f64 / 10_000.0
}

/// One measure over many runs.
#[derive(Clone, Debug, Default)]
pub struct Values {
    pub mean: Mean,
    counts: BTreeMap<Number, u64>,
    is_coarse: bool,
}

impl Values {
    pub(super) fn within(bounds: Bounds) -> Self {
        Self { mean: Mean::within(bounds), ..Self::default() }
    }

    /// If several runs all gave the same value: the largest share of runs that could still give another, at 95 %.
    pub fn unseen_share(&self) -> Option<f64> {
        (self.mean.count > 1 && self.counts.len() == 1).then(|| wilson(0, self.mean.count, 1.0).high)
    }

    pub(crate) fn add(&mut self, number: Number) {
        self.mean.add(number);
        *self.counts.entry(if self.is_coarse { coarse(number) } else { number }).or_default() += 1;
        if !self.is_coarse && self.counts.len() > MAX_EXACT_VALUES {
            self.is_coarse = true;
            for (number, count) in std::mem::take(&mut self.counts) {
                *self.counts.entry(coarse(number)).or_default() += count;
            }
        }
    }

    /// The nearest-rank percentile: the least value that at least `percent` % of the values do not exceed.
    pub fn percentile(&self, percent: u64) -> Option<f64> {
        let (rank, mut passed) = ((self.mean.count * percent).div_ceil(100), 0);
        self.counts().find_map(|(value, count)| {
            passed += count;
            (passed >= rank).then_some(value)
        })
    }

    /// Each value, from the lowest, and how often it came.
    pub fn counts(&self) -> impl Iterator<Item = (f64, u64)> {
        self.counts.iter().map(|(&number, &count)| (as_float(number), count))
    }
}

/// Rounds to four significant digits, which bounds the size of the histogram.
fn coarse(number: Number) -> Number {
    let units = number.ten_thousandths();
    let step = 10_i128.pow(units.unsigned_abs().checked_ilog10().unwrap_or(0).saturating_sub(3));
    Number::from_ten_thousandths(units.saturating_add(units.signum() * step / 2) / step * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(numbers: impl Iterator<Item = i64>) -> Values {
        let mut values = Values::default();
        numbers.for_each(|number| values.add(Number::whole(number)));
        values
    }

    #[test]
    fn intervals_match_worked_values() {
        let near = |interval: Interval, low: f64, high: f64| {
            (interval.low - low).abs() < 5e-4 && (interval.high - high).abs() < 5e-4
        };
        assert!(near(wilson(10, 100, 1.0), 0.0552, 0.1744) && near(wilson(0, 20, 1.0), 0.0, 0.1611));
        // 1 to 11 have a standard error of exactly 1, and t is 2.228 at ten degrees of freedom.
        assert!(near(values(1..=11).mean.interval().unwrap(), 6.0 - 2.228, 6.0 + 2.228));
    }

    #[test]
    fn percentiles_are_exact_for_few_values_and_keep_four_digits_for_many() {
        assert_eq!(
            [0, 5, 50, 95, 100].map(|percent| values(1..=200).percentile(percent).unwrap()),
            [1.0, 10.0, 100.0, 190.0, 200.0]
        );
        let many = values(1..=246_913);
        assert_eq!((many.percentile(50), many.mean.value()), (Some(123_500.0), Some(123_457.0)));
        assert!(many.counts.len() < MAX_EXACT_VALUES + 2000);
    }
}
