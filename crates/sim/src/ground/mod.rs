//! The ground that actors stand on: sight, walkable lines and paths (G1, G2).

mod cell_info;
mod clearings;
mod field;
mod geometry;
mod map;
mod routes;
mod shortfall;
mod spread;

use aggro_rules::units::Distance;

pub(crate) use cell_info::CellInfo;
pub(crate) use field::Bookmark;
pub use field::{DistanceFields, FieldCache, Goals};
pub(crate) use geometry::Bounds;
pub use geometry::{Arc, Cone, Point, Sector};
pub use map::{Cell, Map, Tile, Walker};
pub(crate) use routes::Progress;
pub use routes::Routes;
pub use shortfall::Shortfall;
pub use spread::{Nth, Spread};

#[derive(Clone, Debug, Default)]
pub enum Ground {
    /// Flat and endless: everything is in sight and in reach.
    #[default]
    Open,
    Map(std::sync::Arc<Map>),
}

impl Ground {
    #[inline]
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Open => None,
            Self::Map(map) => Some(map),
        }
    }

    #[inline]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        self.map().is_none_or(|map| map.sees(from, to))
    }

    #[inline]
    pub fn can_walk_straight(&self, walker: Walker, from: Point, to: Point) -> bool {
        self.map().is_none_or(|map| map.can_walk_straight(walker, from, to))
    }

    pub fn can_stand(&self, walker: Walker, point: Point) -> bool {
        point == point.confined() && self.map().is_none_or(|map| walker.stands_on(map.tile(point)))
    }

    /// The point `distance` along `direction`, or else the farthest on the way to which `walker` can walk straight.
    pub(crate) fn farthest_along(&self, walker: Walker, from: Point, direction: Point, distance: Distance) -> Point {
        let point = |milli| (from + direction.resized(Distance::from_milli(milli))).confined();
        if self.can_walk_straight(walker, from, point(distance.milli())) {
            return point(distance.milli());
        }
        let (mut clear, mut blocked) = (0, distance.milli());
        while blocked - clear > 1 {
            let middle = clear.midpoint(blocked);
            if self.can_walk_straight(walker, from, point(middle)) { clear = middle } else { blocked = middle }
        }
        point(clear)
    }

    /// Whether `walker` can stand at both points and walk from the one to the other.
    #[inline(never)]
    pub fn connects(&self, walker: Walker, from: Point, to: Point) -> bool {
        self.map().is_none_or(|map| map.connects(walker, map.cell(from), map.cell(to)))
    }

    /// The cost of the cheapest path from cell to cell, at [`DistanceFields::STRAIGHT`] a block.
    pub fn path_cost(&self, walker: Walker, from: Point, to: Point, fields: &DistanceFields) -> Option<u32> {
        let Some(map) = self.map() else {
            let cells = |one: i64, other: i64| one.div_euclid(1000).abs_diff(other.div_euclid(1000)) as u32;
            let (across, down) = (cells(from.x, to.x), cells(from.y, to.y));
            return Some(
                across.min(down) * DistanceFields::DIAGONAL + across.abs_diff(down) * DistanceFields::STRAIGHT,
            );
        };
        let (from, to) = (map.cell(from), map.cell(to));
        map.connects(walker, from, to)
            .then(|| fields.lead(map, walker, &Goals::from_slice(&[to]), from))?
            .map(|lead| lead.cost)
    }
}
