//! Percentiles in little memory, for the many points of a curve.

use aggro_sim::expr::Number;

/// Percentiles are exact for up to this many different values. Beyond that, values that lie close together are pooled.
const MOST_POOLS: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Quantiles {
    /// In order of their keys.
    pools: Vec<Pool>,
    /// A value's key is the value without this many of its last bits.
    shift: u32,
    count: u64,
}

#[derive(Clone, Copy)]
struct Pool {
    key: i128,
    count: u64,
    /// The first value that fell into it, which stands for them all.
    value: Number,
}

impl Quantiles {
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn add(&mut self, value: Number) {
        self.count += 1;
        let key = value.ten_thousandths() >> self.shift;
        match self.pools.binary_search_by_key(&key, |pool| pool.key) {
            Ok(place) => self.pools[place].count += 1,
            Err(place) => self.pools.insert(place, Pool { key, count: 1, value }),
        }
        while self.pools.len() > MOST_POOLS {
            self.widen_pools();
        }
    }

    /// Of two pools that become one, the fuller gives the value. So a value that many runs share, such as 0, stays exact.
    fn widen_pools(&mut self) {
        self.shift += 1;
        self.pools.iter_mut().for_each(|pool| pool.key >>= 1);
        self.pools.dedup_by(|later, kept| {
            if later.key == kept.key {
                let value = if later.count > kept.count { later.value } else { kept.value };
                *kept = Pool { key: kept.key, count: kept.count + later.count, value };
            }
            later.key == kept.key
        });
    }

    /// The least value that at least `percent` % of the values do not exceed, as for a measure.
    pub(super) fn percentile(&self, percent: u64) -> Number {
        let (rank, mut passed) = ((self.count * percent).div_ceil(100), 0);
        let reaches_rank = |pool: &&Pool| {
            passed += pool.count;
            passed >= rank
        };
        self.pools.iter().find(reaches_rank).map_or(Number::ZERO, |pool| pool.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl Iterator<Item = i64>) -> Quantiles {
        let mut quantiles = Quantiles::default();
        values.for_each(|value| quantiles.add(Number::whole(value)));
        quantiles
    }

    #[test]
    fn few_values_are_exact_and_many_are_within_a_part_in_250_of_their_range() {
        assert_eq!([10, 50, 90].map(|percent| of(1..=500).percentile(percent)), [50, 250, 450].map(Number::whole));
        let many = of((0..100_000).map(|index| index * 7919 % 100_000));
        assert!(many.pools.len() <= MOST_POOLS);
        for percent in [10, 50, 90] {
            let error = many.percentile(percent).ten_thousandths() / 10_000 - i128::from(percent) * 1000;
            assert!(error.abs() < 400, "the {percent}th percentile is off by {error}");
        }
    }
}
