//! One number against another, over many runs.
//!
//! How wide the steps along `x` must be is known only once all runs are in. So a curve keeps a *level* for each width
//! that could still do, and drops a level when that has too many steps.

use std::collections::BTreeMap;

use aggro_data::order::Order;
use aggro_sim::expr::Number;

use super::quantiles::Quantiles;

pub(super) const MOST_POINTS: usize = 200;

#[derive(Clone)]
pub struct Curve {
    /// The narrowest first. The last is so wide that it is never dropped.
    levels: Vec<Level>,
}

#[derive(Clone)]
struct Level {
    /// In ten-thousandths.
    width: i128,
    steps: BTreeMap<i128, Step>,
}

/// What the runs read while their `x` was within one step. Each run counts once, with its means there.
#[derive(Clone, Default)]
struct Step {
    sum_of_x: i128,
    y: Quantiles,
}

#[derive(Clone, Copy)]
pub struct CurvePoint {
    pub x: Number,
    /// How many runs had a value there.
    pub runs: u64,
    /// The 10th percentile, the median and the 90th.
    pub y: [Number; 3],
}

/// Some readings of one run, added up. All are in ten-thousandths.
#[derive(Clone, Copy)]
pub(super) struct Readings {
    /// The `x` of any one of them, by which they are sorted into steps.
    place: i128,
    count: i128,
    sums: [i128; 2],
}

impl Readings {
    pub(super) fn one(x: Number, y: Number) -> Self {
        Self { place: x.ten_thousandths(), count: 1, sums: [x, y].map(Number::ten_thousandths) }
    }

    /// Puts them in order, and joins those in the same step.
    pub(super) fn join(all: &mut Vec<Self>, width: i128) {
        all.order_by_key(|readings| readings.place);
        all.dedup_by(|later, kept| {
            let is_same_step = later.place.div_euclid(width) == kept.place.div_euclid(width);
            if is_same_step {
                kept.count += later.count;
                kept.sums = [0, 1].map(|axis| kept.sums[axis].saturating_add(later.sums[axis]));
            }
            is_same_step
        });
    }
}

impl Curve {
    /// For readings that are known to have at most [`MOST_POINTS`] different `x`.
    pub(super) fn of_few_places() -> Self {
        Self { levels: vec![Level { width: 1, steps: BTreeMap::new() }] }
    }

    /// Each width divides the next, so that a run's readings can be joined further from one level to the next.
    pub(super) fn of_any_places() -> Self {
        let widths = (0..38).map(|power| 10_i128.pow(power)).flat_map(|tens| [tens, 5 * tens]);
        Self { levels: widths.map(|width| Level { width, steps: BTreeMap::new() }).collect() }
    }

    pub(super) fn add_run(&mut self, mut readings: Vec<Readings>) {
        self.levels.retain_mut(|Level { width, steps }| {
            Readings::join(&mut readings, *width);
            for &Readings { place, count, sums: [x, y] } in readings.iter().take(MOST_POINTS + 1) {
                let step = steps.entry(place.div_euclid(*width)).or_default();
                step.sum_of_x = step.sum_of_x.saturating_add(x / count);
                step.y.add(Number::from_ten_thousandths(y / count));
            }
            steps.len() <= MOST_POINTS
        });
    }

    /// In order of `x`.
    pub fn points(&self) -> Vec<CurvePoint> {
        let point = |Step { sum_of_x, y }: &Step| CurvePoint {
            x: Number::from_ten_thousandths(sum_of_x / i128::from(y.count())),
            runs: y.count(),
            y: [10, 50, 90].map(|percent| y.percentile(percent)),
        };
        self.levels.iter().take(1).flat_map(|level| level.steps.values()).map(point).collect()
    }
}
