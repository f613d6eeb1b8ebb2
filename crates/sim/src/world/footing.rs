//! What is known of the ground under an actor, so that most questions of sight and reach need no look at the map.

use super::{Cell, Ground, Point, Walker};

#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub(crate) cell: Cell,
    /// Among the cells that creatures walk on; 0 where they cannot stand.
    region: u32,
    of_cell: Patch,
    /// All floor.
    clearing: Patch,
}

/// An upright rectangle, without its far edges.
#[derive(Clone, Copy)]
struct Patch {
    corner: [i32; 2],
    size: [u32; 2],
}

impl Patch {
    const NOWHERE: Self = Self { corner: [0; 2], size: [0; 2] };
    const EVERYWHERE: Self = Self { corner: [-Point::EDGE as i32; 2], size: [u32::MAX; 2] };

    #[inline]
    fn holds(&self, point: Point) -> bool {
        ((point.x as i32 - self.corner[0]) as u32) < self.size[0]
            && ((point.y as i32 - self.corner[1]) as u32) < self.size[1]
    }
}

impl Footing {
    #[inline(never)]
    pub(crate) fn at(ground: &Ground, point: Point) -> Self {
        let Some(map) = ground.map() else {
            return Self { cell: Cell(0), region: 1, of_cell: Patch::EVERYWHERE, clearing: Patch::EVERYWHERE };
        };
        let (cell, [x, y]) = (map.cell(point), [point.x, point.y].map(|milli| (milli as u32 / 1000 * 1000) as i32));
        let around = |cells: [u8; 4]| {
            let [west, north, east, south] = cells.map(|cells| u32::from(cells) * 1000);
            Patch { corner: [x - west as i32, y - north as i32], size: [west + east + 1000, north + south + 1000] }
        };
        let clearing = map.clearing(cell).map_or(Patch::NOWHERE, around);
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

    /// True only if anyone here can see `point` and walk straight to it. If false, the map must be asked.
    #[inline]
    pub(crate) fn is_clear_to(&self, point: Point) -> bool {
        self.clearing.holds(point)
    }
}
