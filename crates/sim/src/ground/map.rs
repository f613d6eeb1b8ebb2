//! A grid of cells, one block each. Reachability is its connected regions, which are found once, at load.

use super::Point;
use super::clearings::{self, Clearing};

/// Each stops all that the one before it does, and more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tile {
    Floor,
    /// Only the party walks.
    Ledge,
    /// Sight passes, and nobody walks.
    Pit,
    Wall,
}

impl Tile {
    /// The roughest that sight passes. No walker passes it, so a line with this limit is a line of sight.
    const SEEN_ACROSS: Self = Self::Pit;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Walker {
    Member,
    Creature,
}

impl Walker {
    #[inline]
    pub fn stands_on(self, tile: Tile) -> bool {
        tile <= self.roughest_tile()
    }

    #[inline]
    fn roughest_tile(self) -> Tile {
        if self == Self::Member { Tile::Ledge } else { Tile::Floor }
    }
}

/// An index into a map, which has a rim of wall so that every cell that can be stood on has eight neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub(super) u32);

/// E, SE, S, SW, W, NW, N, NE: the order in which equally cheap neighbours are tried (G3).
const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Debug)]
pub struct Map {
    width: u32,
    height: u32,
    /// The width and the height in thousandths of a block.
    extent: [u64; 2],
    tiles: Vec<Tile>,
    /// What to add to a cell's index to get its neighbour in each of [`DIRECTIONS`].
    offsets: [i32; 8],
    /// For each walker and cell, a bit for each direction that it may leave in.
    exits: [Vec<u8>; 2],
    /// For each walker and cell, the number of its region; 0 where it cannot stand.
    regions: [Vec<u32>; 2],
    clearings: Vec<Clearing>,
}

/// All else that a map holds is worked out from its tiles.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.tiles == other.tiles
    }
}

impl Map {
    /// The most cells on a side.
    pub const LARGEST: usize = 2048;

    /// Builds a map. A short row is padded with wall, and everything outside the rows is wall too.
    pub fn new(rows: &[Vec<Tile>]) -> Self {
        let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        let mut tiles = vec![Tile::Wall; (width + 2) * (height + 2)];
        for (row, padded) in rows.iter().zip(tiles.chunks_mut(width + 2).skip(1)) {
            padded[1..=row.len()].copy_from_slice(row);
        }
        let mut map = Self {
            width: width as u32,
            height: height as u32,
            extent: [width, height].map(|cells| cells as u64 * 1000),
            tiles,
            offsets: [0; 8],
            exits: Default::default(),
            regions: Default::default(),
            clearings: Vec::new(),
        };
        map.offsets = DIRECTIONS.map(|(x, y)| map.offset(x, y));
        map.clearings = clearings::find(&map.tiles, width + 2);
        for walker in [Walker::Member, Walker::Creature] {
            map.exits[walker as usize] = (0..map.cell_count()).map(|index| map.find_exits(walker, index)).collect();
            map.regions[walker as usize] = map.find_regions(walker);
        }
        map
    }

    /// Across and down, in cells.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    /// The cell that holds `point`. Any point outside the map gives cell 0, which is a wall of the rim.
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        self.inside(point).map_or(Cell(0), |inside| self.cell_inside(inside))
    }

    /// `None` for a point outside the map, where all is wall.
    #[inline]
    fn inside(&self, Point { x, y }: Point) -> Option<[u32; 2]> {
        ((x as u64) < self.extent[0] && (y as u64) < self.extent[1]).then_some([x as u32, y as u32])
    }

    #[inline]
    fn cell_inside(&self, [x, y]: [u32; 2]) -> Cell {
        Cell((y / 1000 + 1) * (self.width + 2) + x / 1000 + 1)
    }

    #[inline]
    pub fn centre(&self, cell: Cell) -> Point {
        let (column, row) = (cell.0 % (self.width + 2), cell.0 / (self.width + 2));
        Point { x: i64::from(column) * 1000 - 500, y: i64::from(row) * 1000 - 500 }
    }

    #[inline]
    pub fn tile(&self, point: Point) -> Tile {
        self.tiles[self.cell(point).0 as usize]
    }

    #[inline]
    pub fn connects(&self, walker: Walker, from: Cell, to: Cell) -> bool {
        self.region(walker, from) != 0 && self.region(walker, from) == self.region(walker, to)
    }

    #[inline]
    pub(super) fn region(&self, walker: Walker, cell: Cell) -> u32 {
        self.regions[walker as usize][cell.0 as usize]
    }

    #[inline]
    pub(super) fn clearing(&self, Cell(cell): Cell) -> Clearing {
        self.clearings[cell as usize]
    }

    /// The cells that `walker` can step to, in the order of [`DIRECTIONS`], each with its index there.
    #[inline]
    pub(super) fn neighbours(&self, walker: Walker, cell: Cell) -> impl Iterator<Item = (Cell, usize)> {
        let exits = self.exits(walker, cell);
        (0..8).filter(move |way| exits >> way & 1 == 1).map(move |way| (self.neighbour(cell, way), way))
    }

    /// A bit for each of [`DIRECTIONS`] that `walker` may leave in.
    #[inline]
    pub(super) fn exits(&self, walker: Walker, cell: Cell) -> u8 {
        self.exits[walker as usize][cell.0 as usize]
    }

    #[inline]
    pub(super) fn neighbour(&self, cell: Cell, way: usize) -> Cell {
        Cell(cell.0.wrapping_add_signed(self.offsets[way]))
    }

    #[inline]
    fn offset(&self, x: i32, y: i32) -> i32 {
        y * (self.width as i32 + 2) + x
    }

    /// Only walls block sight.
    #[inline(never)]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        let (Some([x, y]), Some([to_x, to_y])) = (self.inside(from), self.inside(to)) else { return false };
        // Most blocked lines have a wall at their midpoint, so that is tested first. A midpoint on a vertical grid line
        // may only touch the wall's corner, so in that case the whole line is traced.
        let halfway = [(x + to_x) / 2, (y + to_y) / 2];
        (self.tiles[self.cell_inside(halfway).0 as usize] != Tile::Wall || halfway[0] % 1000 == 0)
            && self.trace(x, y, to_x, to_y, Tile::SEEN_ACROSS)
    }

    #[inline(never)]
    pub fn can_walk_straight(&self, walker: Walker, from: Point, to: Point) -> bool {
        let (Some([x, y]), Some([to_x, to_y])) = (self.inside(from), self.inside(to)) else { return false };
        self.trace(x, y, to_x, to_y, walker.roughest_tile())
    }

    /// Whether no tile on a line is beyond `roughest`. The moments at which the line crosses the cells' edges are
    /// compared exactly, so both directions meet the same cells.
    #[inline(never)]
    fn trace(&self, from_x: u32, from_y: u32, to_x: u32, to_y: u32, roughest: Tile) -> bool {
        let (mut cell, last) =
            (self.cell_inside([from_x, from_y]).0 as usize, self.cell_inside([to_x, to_y]).0 as usize);
        // For one axis: the change of index per cell, the line's extent, and the distance to the first grid line.
        let step = |start: u32, end: u32, stride: usize| match end > start {
            true => (stride, i64::from(end - start), i64::from(1000 - start % 1000)),
            false => (stride.wrapping_neg(), i64::from(start - end), i64::from(start % 1000)),
        };
        let (across, width, to_upright) = step(from_x, to_x, 1);
        let (down, height, to_level) = step(from_y, to_y, self.width as usize + 2);
        // `lead` is negative if the line crosses a vertical grid line next, positive if a horizontal one, 0 if both.
        let mut lead = to_upright * height - to_level * width;
        let (per_column, per_row) = (1000 * height, 1000 * width);
        while self.tiles.get(cell).is_some_and(|&tile| tile <= roughest) {
            if cell == last {
                return true;
            } else if lead < 0 {
                (cell, lead) = (cell.wrapping_add(across), lead + per_column);
            } else if lead > 0 {
                (cell, lead) = (cell.wrapping_add(down), lead - per_row);
            } else {
                let Some(next) = self.past_corner(cell, last, across, down, roughest) else { return false };
                (cell, lead) = (next, if per_column == 0 || per_row == 0 { 0 } else { per_column - per_row });
            }
        }
        false
    }

    /// The cell that a line enters at an exact corner; `None` if the two cells beside the corner block it. Sight is
    /// blocked only by both of them, and walking by either (G1).
    #[cold]
    #[inline(never)]
    fn past_corner(&self, cell: usize, last: usize, across: usize, down: usize, roughest: Tile) -> Option<usize> {
        let (beside, below) = (cell.wrapping_add(across), cell.wrapping_add(down));
        // A line that ends on the corner, or runs along a grid line, passes between no cells.
        let stride = self.width as usize + 2;
        if cell / stride == last / stride {
            return Some(beside);
        } else if cell % stride == last % stride {
            return Some(below);
        }
        let (one, other) = (self.tiles[beside], self.tiles[below]);
        let obstacle = if roughest == Tile::SEEN_ACROSS { one.min(other) } else { one.max(other) };
        (obstacle <= roughest).then(|| beside.wrapping_add(down))
    }

    /// No step cuts a corner (G2).
    fn find_exits(&self, walker: Walker, index: usize) -> u8 {
        let open = |x, y| walker.stands_on(self.tiles[index.wrapping_add_signed(self.offset(x, y) as isize)]);
        if !open(0, 0) {
            return 0;
        }
        DIRECTIONS
            .into_iter()
            .rev()
            .fold(0, |exits, (x, y)| exits << 1 | u8::from(open(x, y) && open(x, 0) && open(0, y)))
    }

    fn find_regions(&self, walker: Walker) -> Vec<u32> {
        let (mut regions, mut pending) = (vec![0; self.cell_count()], Vec::new());
        for first in 0..self.cell_count() {
            if regions[first] == 0 && walker.stands_on(self.tiles[first]) {
                regions[first] = first as u32;
                pending.push(Cell(first as u32));
            }
            while let Some(cell) = pending.pop() {
                for (next, _) in self.neighbours(walker, cell) {
                    if std::mem::replace(&mut regions[next.0 as usize], first as u32) == 0 {
                        pending.push(next);
                    }
                }
            }
        }
        regions
    }
}
