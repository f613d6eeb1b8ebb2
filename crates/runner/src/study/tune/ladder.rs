//! The values to try for a knob that came with no range: ever further from its present value, and as round as can be.

use aggro_data::order::Order;
use aggro_data::{Decimal, Knob};

/// A value is multiplied or divided by these, in hundredths. There are more where each try costs only one run.
const NOISY_FACTORS: [i64; 8] = [115, 140, 200, 300, 600, 1500, 10_000, 100_000];
const QUIET_FACTORS: [i64; 17] =
    [105, 110, 120, 135, 150, 175, 200, 250, 300, 400, 600, 1000, 2000, 5000, 20_000, 100_000, 1_000_000];
/// A number of creatures grows at most this much, since a fight's cost grows with it.
const MOST_CROWDING: i64 = 8;

pub(super) struct Ladder {
    pub(super) knob: Knob,
    /// What counts as a large change of a knob that is 0 now.
    scale: Decimal,
    is_noisy: bool,
}

impl Ladder {
    /// `length` is that of the fight, in seconds.
    pub(super) fn new(mut knob: Knob, length: Decimal, is_noisy: bool) -> Self {
        let is_crowd =
            ["count", "target_alive", "input"].iter().any(|name| knob.path.split('.').any(|step| step == *name));
        let useful = match knob.unit {
            "seconds" => length + Decimal::ONE,
            _ if is_crowd => knob.value.max(Decimal::ONE) * Decimal::from(MOST_CROWDING),
            _ => knob.most,
        };
        knob.most = knob.most.min(useful).max(knob.value);
        let scale = if knob.unit == "seconds" { (length / Decimal::from(15)).max(Decimal::ONE) } else { Decimal::ONE };
        Self { knob, scale, is_noisy }
    }

    /// The size of a change to `value`, as a share of the present one.
    pub(super) fn change_to(&self, value: Decimal) -> Decimal {
        (value - self.knob.value).abs() / if self.knob.value.is_zero() { self.scale } else { self.knob.value.abs() }
    }

    /// The values above the present one and those below it, each with the nearest first.
    pub(super) fn rungs(&self) -> [Vec<Decimal>; 2] {
        let Knob { value, least, most, .. } = self.knob;
        let mut all: Vec<_> = if value.is_zero() {
            let growth = Decimal::from(if self.is_noisy { 3 } else { 2 });
            let sizes = std::iter::successors(Some(self.scale / Decimal::from(16)), |size| Some(size * growth));
            sizes.take_while(|&size| size < Decimal::from(10_000_000)).flat_map(|size| [size, -size]).collect()
        } else {
            let factors = if self.is_noisy { &NOISY_FACTORS[..] } else { &QUIET_FACTORS };
            let scaled =
                factors.iter().map(|&it| Decimal::new(it, 2)).flat_map(|factor| [value * factor, value / factor]);
            scaled.chain([Decimal::ZERO, -value, -value * Decimal::TEN]).collect()
        };
        all = all.into_iter().map(|rung| self.on_grain(rung.round_sf(2).unwrap_or(rung)).clamp(least, most)).collect();
        all.order();
        all.dedup();
        [
            all.iter().copied().filter(|&rung| rung > value).collect(),
            all.into_iter().rev().filter(|&rung| rung < value).collect(),
        ]
    }

    /// The roundest value near the middle of these two; `None` if the fight can tell none between them.
    pub(super) fn between(&self, one: Decimal, other: Decimal) -> Option<Decimal> {
        let (middle, quarter) = ((one + other) / Decimal::TWO, (one - other).abs() / Decimal::from(4));
        let tens = std::iter::successors(Some(Decimal::from(1_000_000_000_000_i64)), |step| Some(step / Decimal::TEN));
        let steps = tens.flat_map(|step| [step, step / Decimal::TWO]).take_while(|&step| step >= self.knob.grain);
        let rounded =
            steps.map(|step| (middle / step).round() * step).chain([middle]).map(|value| self.on_grain(value));
        rounded
            .filter(|&value| one.min(other) < value && value < one.max(other))
            .find(|value| (value - middle).abs() <= quarter)
    }

    /// Whether it is not worth telling `near` from `far`, given how far both are from the present value.
    pub(super) fn is_narrow(&self, near: Decimal, far: Decimal) -> bool {
        let parts = Decimal::from(if self.is_noisy { 12 } else { 500 });
        (far - near).abs() * parts <= (far - self.knob.value).abs()
    }

    /// Whether the values between these two are too few to look for a range that passes among them.
    pub(super) fn is_sliver(&self, near: Decimal, far: Decimal) -> bool {
        self.is_narrow(near, far) && (far - near).abs() * Decimal::ONE_HUNDRED <= (far - self.knob.value).abs()
    }

    fn on_grain(&self, value: Decimal) -> Decimal {
        ((value / self.knob.grain).round() * self.knob.grain).round_dp(6).normalize()
    }
}
