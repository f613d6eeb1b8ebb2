//! Points and arcs, in integers (N2, A1).

use std::cmp::Ordering;
use std::ops::{Add, Neg, Sub};

use aggro_rules::units::{Angle, Distance};

use super::Shortfall;

/// A position or a vector, in thousandths of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };
    /// The largest coordinate. It keeps every square of a distance within 64 bits.
    pub const EDGE: i64 = 100_000_000;

    /// The vector that points along `angle`.
    pub fn along(angle: Angle) -> Self {
        let (x, y) = angle.direction();
        Self { x, y }
    }

    #[inline]
    pub fn length_squared(self) -> i64 {
        self.x * self.x + self.y * self.y
    }

    /// Rounded down.
    #[inline]
    pub fn length(self) -> Distance {
        Distance::root_of(self.length_squared())
    }

    /// How the distance to `other` compares with `distance`, exactly.
    #[inline]
    pub fn compare_distance(self, other: Self, distance: Distance) -> Ordering {
        let square = (other - self).length_squared();
        distance.milli().checked_mul(distance.milli()).map_or(Ordering::Less, |other| square.cmp(&other))
    }

    #[inline]
    pub fn is_within(self, other: Self, distance: Distance) -> bool {
        distance.milli().checked_mul(distance.milli()).is_none_or(|square| (other - self).length_squared() <= square)
    }

    /// This vector at another length, with each component rounded toward zero. The zero vector stays.
    #[inline]
    pub fn resized(self, length: Distance) -> Self {
        let (wanted, present) = (length.milli().min(4 * Self::EDGE), self.length().milli().max(1));
        if wanted <= present {
            return self.scaled(wanted, present);
        }
        // A short vector's length has a large relative rounding error, so it is scaled up before it is measured.
        let scale = (Self::EDGE / present).max(1);
        let long = Self { x: self.x * scale, y: self.y * scale };
        long.scaled(wanted, long.length().milli().max(1))
    }

    #[inline(always)]
    fn scaled(self, times: i64, over: i64) -> Self {
        Self { x: self.x * times / over, y: self.y * times / over }
    }

    /// This vector's length, and the part of it that one `step` covers.
    #[inline(always)]
    pub(crate) fn stride(self, step: Distance) -> (Distance, Self) {
        let (Self { x, y }, step_milli) = (self, step.milli());
        // Half the legs of a path run along a row or a column, and need no root.
        if y == 0 {
            return (Distance::from_milli(x.abs()), Self { x: x.min(step_milli).max(-step_milli), y });
        } else if x == 0 {
            return (Distance::from_milli(y.abs()), Self { x, y: y.min(step_milli).max(-step_milli) });
        }
        let length = self.length();
        if length <= step {
            return (length, self);
        }
        match self.scaled(step_milli, length.milli()) {
            // A step of one unit on a slant would round to nothing, and the walker would never arrive.
            Self::ZERO if x.abs() >= y.abs() => (length, Self { x: x.signum(), y: 0 }),
            Self::ZERO => (length, Self { x: 0, y: y.signum() }),
            covered => (length, covered),
        }
    }

    /// The part that [`Self::stride`] gives, for the usual step: one that is neither tiny nor huge, and that ends short
    /// of a point some hundred blocks away at most. That takes half the instructions, since all fits in 32 bits.
    #[inline(always)]
    pub(crate) fn plain_stride(self, step: Distance) -> Option<Self> {
        let (step, square) = (step.milli(), self.length_squared());
        if !(Shortfall::SAFE_STEP.milli()..1 << 12).contains(&step) || square as u64 >= 1 << 38 {
            return None;
        }
        let (step, length) = (step as i32, Distance::root_of(square).milli() as i32);
        if length <= step {
            return None;
        }
        Some(Self { x: (self.x as i32 * step / length).into(), y: (self.y as i32 * step / length).into() })
    }

    /// The nearest point that lies in the world.
    pub fn confined(self) -> Self {
        Self { x: self.x.clamp(-Self::EDGE, Self::EDGE), y: self.y.clamp(-Self::EDGE, Self::EDGE) }
    }

    pub fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// This vector as seen by someone facing `facing`: x ahead, y to the side that angles run to. Both vectors must
    /// fit in the world.
    #[inline]
    fn relative_to(self, facing: Self) -> (i64, i64) {
        (facing.x * self.x + facing.y * self.y, facing.x * self.y - facing.y * self.x)
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// The axis-aligned bounding box of some points.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    least: Point,
    most: Point,
}

impl Default for Bounds {
    /// The box of no points, which is near nothing.
    fn default() -> Self {
        let far = Point { x: i64::MAX / 2, y: i64::MAX / 2 };
        Self { least: far, most: -far }
    }
}

impl Bounds {
    #[inline]
    pub(crate) fn include(&mut self, point: Point) {
        self.least = Point { x: self.least.x.min(point.x), y: self.least.y.min(point.y) };
        self.most = Point { x: self.most.x.max(point.x), y: self.most.y.max(point.y) };
    }

    /// False only if none of the points is within `distance` of `point`.
    #[inline]
    pub(crate) fn is_near(&self, point: Point, distance: Distance) -> bool {
        let (before, beyond) = (self.least - point, point - self.most);
        let gaps = [before.x, beyond.x, before.y, beyond.y];
        gaps.into_iter().all(|gap| gap <= distance.milli()) && {
            let gap = Point { x: before.x.max(beyond.x).max(0), y: before.y.max(beyond.y).max(0) };
            Point::ZERO.is_within(gap, distance)
        }
    }
}

/// An arc centred on an actor's facing.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub width: Angle,
    /// The cosine and the sine of half the width, scaled to integers.
    edge: (i64, i64),
}

impl Arc {
    pub fn new(width: Angle) -> Self {
        Self { width, edge: width.half_direction() }
    }

    #[inline]
    pub fn is_full(self) -> bool {
        self.width >= Angle::degrees(360)
    }

    #[inline]
    pub(crate) fn is_right_angle(self) -> bool {
        self.width == Angle::degrees(90)
    }

    /// Whether `offset` lies in the arc of someone facing `facing`. The edges and the actor's own spot do.
    #[inline]
    pub fn contains(self, facing: Point, offset: Point) -> bool {
        // A right angle is the usual front, and needs no wide product: its edges are the facing turned by 45°.
        if self.is_right_angle() {
            let (sum, difference) = (facing.x + facing.y, facing.x - facing.y);
            return offset.x * sum >= offset.y * difference && offset.x * difference + offset.y * sum >= 0;
        }
        let (ahead, aside) = offset.relative_to(facing);
        if aside == 0 {
            return ahead >= 0 || self.is_full();
        }
        // The sign of a cross product says whether the offset, mirrored to the side of `edge`, lies within that edge.
        i128::from(aside.abs()) * i128::from(self.edge.0) <= i128::from(ahead) * i128::from(self.edge.1)
    }
}

/// The directions that an ability covers.
#[derive(Clone, Copy, Debug)]
pub enum Cone {
    Everywhere,
    Ahead(Arc),
    Between(Sector),
}

impl Cone {
    pub fn ahead(width: Angle) -> Self {
        Some(Arc::new(width)).filter(|arc| !arc.is_full()).map_or(Self::Everywhere, Self::Ahead)
    }

    /// Whether `offset` lies in the cone of someone facing `facing`. The edges and the actor's own spot do.
    pub fn contains(&self, facing: Point, offset: Point) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Ahead(arc) => arc.contains(facing, offset),
            Self::Between(sector) => sector.has_on_edge(facing, offset) || sector.hides(facing, offset),
        }
    }

    /// True only if this cone is sure to contain all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Everywhere, _) => true,
            (Self::Ahead(own), Self::Ahead(other)) => own.width >= other.width,
            _ => false,
        }
    }
}

/// The arc that runs from one angle toward +y to another, both measured from an actor's facing.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    from: Point,
    to: Point,
    width: Angle,
}

impl Sector {
    /// Equal angles make an empty sector, and different ones that point the same way a whole circle.
    pub fn new(from: Angle, to: Angle) -> Self {
        let circle = Angle::degrees(360).milli();
        let width = if from == to { 0 } else { ((to - from).milli() - 1).rem_euclid(circle) + 1 };
        Self { from: Point::along(from), to: Point::along(to), width: Angle::from_milli(width) }
    }

    /// The actor's own spot lies on both edges.
    fn has_on_edge(self, facing: Point, offset: Point) -> bool {
        let (ahead, aside) = offset.relative_to(facing);
        let (ahead, aside) = (i128::from(ahead), i128::from(aside));
        [self.from, self.to].into_iter().any(|edge| {
            let (x, y) = (i128::from(edge.x), i128::from(edge.y));
            x * aside == y * ahead && x * ahead + y * aside >= 0
        })
    }

    /// Whether `offset` lies strictly inside. The edges and the actor's own spot do not.
    pub fn hides(self, facing: Point, offset: Point) -> bool {
        let (ahead, aside) = offset.relative_to(facing);
        let (ahead, aside) = (i128::from(ahead), i128::from(aside));
        let turn_from = |edge: Point| i128::from(edge.x) * aside - i128::from(edge.y) * ahead;
        let (is_past_start, is_before_end) = (turn_from(self.from) > 0, turn_from(self.to) < 0);
        match self.width {
            Angle::ZERO => false,
            width if width <= Angle::degrees(180) => is_past_start && is_before_end,
            _ => {
                let is_opposite_start =
                    turn_from(self.from) == 0 && i128::from(self.from.x) * ahead + i128::from(self.from.y) * aside < 0;
                is_past_start || is_before_end || is_opposite_start
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_stride_is_the_stride_of_every_step_that_it_takes() {
        let parts = [0, 1, 50, 70, 71, 72, 999, 1000, 4095, 4096, 370_727, 524_287, 524_288, Point::EDGE];
        let parts = || parts.into_iter().flat_map(|part| [part, -part]);
        let mut taken = 0;
        for (direction, step) in
            parts().flat_map(|x| parts().flat_map(move |y| parts().map(move |step| (Point { x, y }, step))))
        {
            let step = Distance::from_milli(step.abs());
            let (length, covered) = direction.stride(step);
            if let Some(plain) = direction.plain_stride(step) {
                assert!(plain == covered && length > step && step >= Shortfall::SAFE_STEP, "{direction:?} by {step:?}");
                taken += 1;
            }
        }
        assert!(taken > 3000, "only {taken}");
    }

    #[test]
    fn a_sector_excludes_its_edges_whichever_way_round_it_runs() {
        for (from, width) in (-2..8).flat_map(|from| (0..=8).map(move |width| (from, width))) {
            let sector = Sector::new(Angle::degrees(45 * from), Angle::degrees(45 * (from + width)));
            for off in 0..8 {
                let offset = Point::along(Angle::degrees(90 + 45 * (from + off)));
                assert_eq!(sector.hides(Point { x: 0, y: 7 }, offset), 0 < off && off < width, "{from} {width} {off}");
            }
            assert!(!sector.hides(Point { x: 0, y: 7 }, Point::ZERO));
        }
    }

    #[test]
    fn an_arc_includes_its_edges_at_every_multiple_of_45_degrees() {
        let facing = Point { x: 0, y: 7 };
        for half in 0..=4 {
            let arc = Arc::new(Angle::degrees(90 * half));
            for off in -4..=4_i32 {
                let offset = Point::along(Angle::degrees(90 + 45 * off));
                assert_eq!(arc.contains(facing, offset), off.abs() <= half, "half {half}, off {off}");
            }
            assert!(arc.contains(facing, Point::ZERO));
        }
    }
}
