//! The ground on which tactics are laid out.

use std::collections::BTreeSet;

use aggro_sim::ground::{Ground, Point, Walker};

/// A block, in the thousandths in which points are counted.
pub(super) const BLOCK: i64 = 1000;
/// The four neighbours of a cell, and all eight in order round it.
pub(super) const SIDES: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub(super) const AROUND: [(i64, i64); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// On open ground, members stay within this distance of where things happen.
const ROAMING: i64 = 40 * BLOCK;
/// The area reaches so many steps from where things happen, which is past the default leash and `active_radius`.
const MOST_STEPS: usize = 70;
const MOST_CELLS: usize = 60_000;

/// A rectangle that members may not leave.
#[derive(Clone, Copy)]
pub(super) struct Fence {
    low: Point,
    high: Point,
}

impl Fence {
    pub(super) fn round(points: &[Point]) -> Self {
        let (low, high) = bounds(points.iter().copied());
        Self { low, high }
    }

    /// The distance is to the nearest point of the rectangle, so the corners are round.
    pub(super) fn contains(self, point: Point) -> bool {
        let nearest = Point { x: point.x.clamp(self.low.x, self.high.x), y: point.y.clamp(self.low.y, self.high.y) };
        (point - nearest).length_squared() <= ROAMING * ROAMING
    }
}

/// The corners of the smallest rectangle that holds these points.
pub fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let widen = |(low, high): (Point, Point), (it, _): (Point, Point)| {
        (Point { x: low.x.min(it.x), y: low.y.min(it.y) }, Point { x: high.x.max(it.x), y: high.y.max(it.y) })
    };
    points.map(|point| (point, point)).reduce(widen).unwrap_or_default()
}

pub(super) fn centre_of(point: Point) -> Point {
    let middle = |along: i64| along.div_euclid(BLOCK) * BLOCK + BLOCK / 2;
    Point { x: middle(point.x), y: middle(point.y) }
}

/// The point that lies `distance` along each axis of `direction`.
pub(super) fn shifted(point: Point, (across, down): (i64, i64), distance: i64) -> Point {
    point + Point { x: across * distance, y: down * distance }
}

pub(super) fn distance(one: Point, other: Point) -> i64 {
    (other - one).length().milli()
}

/// The cells that members can walk to, near to where things happen.
pub(super) struct Area {
    pub(super) ground: Ground,
    /// Their centres, the nearest to where things happen first.
    pub(super) cells: Vec<Point>,
    known: BTreeSet<(i64, i64)>,
}

impl Area {
    /// `origins` are where the members start, and `landmarks` where else things happen.
    pub(super) fn of(ground: &Ground, fence: Option<Fence>, origins: &[Point], landmarks: &[Point]) -> Self {
        let mut area = Self { ground: ground.clone(), cells: Vec::new(), known: BTreeSet::new() };
        let is_connected =
            |&&point: &&Point| origins.iter().any(|&origin| ground.connects(Walker::Member, origin, point));
        let mut frontier: Vec<_> =
            origins.iter().chain(landmarks).filter(is_connected).map(|&it| centre_of(it)).collect();
        for _ in 0..=MOST_STEPS {
            let ring = area.cells.len();
            for cell in frontier {
                let may_stand =
                    ground.can_stand(Walker::Member, cell) && fence.is_none_or(|fence| fence.contains(cell));
                if may_stand && area.cells.len() < MOST_CELLS && area.known.insert((cell.x, cell.y)) {
                    area.cells.push(cell);
                }
            }
            frontier =
                area.cells[ring..].iter().flat_map(|&cell| SIDES.map(|side| shifted(cell, side, BLOCK))).collect();
        }
        area
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        let Point { x, y } = centre_of(point);
        self.known.contains(&(x, y))
    }

    /// The centre of the nearest of its cells, if one is within a few blocks.
    pub(super) fn snap(&self, point: Point) -> Option<Point> {
        let offsets = (-3..=3).flat_map(|down| (-3..=3).map(move |across| (across, down)));
        let near = offsets.map(|offset| shifted(centre_of(point), offset, BLOCK)).filter(|&cell| self.contains(cell));
        near.min_by_key(|&cell| (cell - point).length_squared())
    }

    /// Whether creatures can stand there too.
    pub(super) fn is_floor(&self, point: Point) -> bool {
        self.ground.can_stand(Walker::Creature, point)
    }
}
