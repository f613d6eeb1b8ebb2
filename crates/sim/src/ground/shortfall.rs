//! The speed that walking loses to rounding. Positions are whole thousandths of a block, and both parts of a slanting
//! step are rounded toward zero (G3). That is a large share of a very short step.

use aggro_rules::units::{Carry, Distance, Ratio, TickRate, Ticks};

use super::Point;

/// Losses are counted in this many parts of a thousandth of a block.
const PARTS: i64 = 64;

/// The short steps of some walking, and how much of their length was lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortfall {
    meant: i64,
    covered: i64,
}

impl Shortfall {
    /// A larger share of speed lost is worth a warning.
    const TOLERATED: Ratio = Ratio::percent(2);
    /// A step loses less than 1.42 thousandths, so one of this length or more never loses more than is tolerated.
    pub(crate) const SAFE_STEP: Distance = Distance::from_milli(71);
    /// A loss of less than this in all changes no fight.
    const NOTICEABLE: Distance = Distance::from_milli(50);

    /// What a minute of walking at `speed` along `direction` loses.
    pub fn of_walking(speed: Distance, rate: TickRate, direction: Point) -> Self {
        let (far, mut carry, mut second) =
            (direction.resized(Distance::blocks(100)), Carry::default(), Self::default());
        for _ in 0..rate.get() {
            let step = Distance::from_milli(carry.pay(speed.milli(), Ticks::ONE, rate));
            if step < Self::SAFE_STEP && far != Point::ZERO {
                let (length, covered) = far.stride(step);
                second.add(step, far, length, covered);
            }
        }
        Self { meant: second.meant * 60, covered: second.covered * 60 }
    }

    /// Adds a `step` that was taken along `direction`, a vector of that `length`, and that moved by `covered`.
    #[inline]
    pub(crate) fn add(&mut self, step: Distance, direction: Point, length: Distance, covered: Point) {
        self.meant += step.milli() * PARTS;
        self.covered += (covered.x * direction.x + covered.y * direction.y) * PARTS / length.milli().max(1);
    }

    /// The share of speed that was lost, if that is worth a warning.
    pub fn excessive_loss(self) -> Option<Ratio> {
        let lost = self.meant - self.covered;
        if lost < Self::NOTICEABLE.milli() * PARTS {
            return None;
        }
        let share = Ratio::from_ten_thousandths((i128::from(lost) * 10_000 / i128::from(self.meant)) as i64);
        (share > Self::TOLERATED).then_some(share)
    }
}
