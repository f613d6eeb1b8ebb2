//! What is known of the ground under an actor, so that most questions of sight and reach need no look at the map.

use super::{Cell, Ground, Map, Point, Walker};

#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub(crate) cell: Cell,
    /// Among the cells that creatures walk on; 0 where they cannot stand.
    region: u32,
    /// The square of a distance within which all is floor.
    open_squared: i64,
}

impl Footing {
    fn on(map: &Map, cell: Cell) -> Self {
        let open = map.open_within(cell);
        Self { cell, region: map.region(Walker::Creature, cell), open_squared: open * open.abs() }
    }

    /// Whether a creature can walk from here to there.
    #[inline]
    pub(crate) fn connects_creatures(self, other: Self) -> bool {
        self.region == other.region && self.region != 0
    }

    /// True only if anyone here can see and walk this far. If false, the map must be asked.
    #[inline]
    pub(crate) fn is_open_for(self, way: Point) -> bool {
        way.length_squared() <= self.open_squared
    }
}

impl Ground {
    #[inline]
    pub(crate) fn footing(&self, point: Point) -> Footing {
        let endless = Footing { cell: Cell(0), region: 1, open_squared: i64::MAX };
        self.map().map_or(endless, |map| Footing::on(map, map.cell(point)))
    }

    /// Moves a footing to `point`, and gives whether that is in another region.
    #[inline]
    pub(crate) fn update_footing(&self, footing: &mut Footing, point: Point) -> bool {
        let Some(map) = self.map() else { return false };
        let cell = map.cell(point);
        cell != footing.cell && std::mem::replace(footing, Footing::on(map, cell)).region != footing.region
    }
}
