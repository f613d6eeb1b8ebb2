//! What is known of the ground under an actor, so that most questions of sight and reach need no look at the map.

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
    const NOWHERE: Self = Self { corner: [0; 2], size: [0; 2] };
    const EVERYWHERE: Self = Self { corner: [-Point::EDGE as i32; 2], size: [u32::MAX; 2] };

    #[inline]
    fn holds(&self, point: Point) -> bool {
        // A point before the corner wraps to a huge offset, so one comparison checks both ends.
        ((point.x as i32 - self.corner[0]) as u32) < self.size[0]
            && ((point.y as i32 - self.corner[1]) as u32) < self.size[1]
    }
}

impl CellInfo {
    #[inline(never)]
    pub(crate) fn at(ground: &Ground, point: Point) -> Self {
        let Some(map) = ground.map() else {
            return Self { cell: Cell(0), region: 1, of_cell: Rectangle::EVERYWHERE, clearing: Rectangle::EVERYWHERE };
        };
        let (cell, [x, y]) = (map.cell(point), [point.x, point.y].map(|milli| (milli as u32 / 1000 * 1000) as i32));
        let around = |cells: [u8; 4]| {
            let [west, north, east, south] = cells.map(|cells| u32::from(cells) * 1000);
            Rectangle { corner: [x - west as i32, y - north as i32], size: [west + east + 1000, north + south + 1000] }
        };
        let clearing = map.clearing(cell).map_or(Rectangle::NOWHERE, around);
        Self { cell, region: map.region(Walker::Creature, cell), of_cell: around([0; 4]), clearing }
    }

    #[inline(always)]
    pub(crate) fn move_to(&mut self, ground: &Ground, point: Point) {
        if !self.of_cell.holds(point) {
            *self = Self::at(ground, point);
        }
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
