//! What is known of the ground under an actor, so that most questions of sight and reach need no look at the map.

use super::clearings::Clearing;
use super::{Cell, Ground, Point, Walker};

#[derive(Clone, Copy)]
pub(crate) struct CellInfo {
    pub(crate) cell: Cell,
    /// The number of the connected area of floor that the cell is in; 0 where a creature cannot stand.
    region: u32,
    /// The cell's own square.
    of_cell: Rectangle,
    /// A rectangle around the cell that is all floor.
    clearing: Rectangle,
}

/// A rectangle, in thousandths of a block. Its far edges are not part of it.
#[derive(Clone, Copy)]
struct Rectangle {
    corner: [i32; 2],
    size: [u32; 2],
}

impl Rectangle {
    const EVERYWHERE: Self = Self { corner: [-Point::EDGE as i32; 2], size: [u32::MAX; 2] };

    #[inline]
    fn holds(&self, point: Point) -> bool {
        // A point before the corner wraps to a huge offset, so one comparison checks both ends.
        ((point.x as i32 - self.corner[0]) as u32) < self.size[0]
            && ((point.y as i32 - self.corner[1]) as u32) < self.size[1]
    }
}

impl CellInfo {
    const OF_OPEN_GROUND: Self =
        Self { cell: Cell(0), region: 1, of_cell: Rectangle::EVERYWHERE, clearing: Rectangle::EVERYWHERE };

    pub(crate) fn at(ground: &Ground, point: Point) -> Self {
        let mut info = Self::OF_OPEN_GROUND;
        info.look_up(ground, point);
        info
    }

    /// Call it when the actor has moved to a `point` that is not [in its cell](Self::is_in_cell).
    #[inline(never)]
    pub(crate) fn look_up(&mut self, ground: &Ground, point: Point) {
        let Some(map) = ground.map() else { return };
        let (cell, [x, y]) = (map.cell(point), [point.x, point.y].map(|milli| (milli as u32 / 1000 * 1000) as i32));
        let Clearing { before: [west, north], size: [width, height] } = map.clearing(cell);
        (self.cell, self.region) = (cell, map.region(Walker::Creature, cell));
        self.of_cell = Rectangle { corner: [x, y], size: [1000; 2] };
        self.clearing = Rectangle {
            corner: [x - i32::from(west) * 1000, y - i32::from(north) * 1000],
            size: [u32::from(width) * 1000, u32::from(height) * 1000],
        };
    }

    #[inline(always)]
    pub(crate) fn is_in_cell(&self, point: Point) -> bool {
        self.of_cell.holds(point)
    }

    pub(crate) fn region(&self) -> u32 {
        self.region
    }

    /// Whether a creature can walk from here to there.
    #[inline]
    pub(crate) fn connects_creatures(&self, other: &Self) -> bool {
        self.region == other.region && self.region != 0
    }

    /// True if an actor here can certainly see `point` and walk straight to it. False means only that the map must be
    /// asked.
    #[inline]
    pub(crate) fn is_clear_to(&self, point: Point) -> bool {
        self.clearing.holds(point)
    }
}
