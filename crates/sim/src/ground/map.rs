//! A grid of cells, one block each. Reachability is its connected regions, which are found once, at load.

use super::{Point, clearings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Floor,
    /// Sight passes, and nobody walks.
    Pit,
    /// Only the party walks.
    Ledge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Walker {
    Member,
    Creature,
}

impl Walker {
    #[inline]
    pub fn stands_on(self, tile: Tile) -> bool {
        tile == Tile::Floor || (tile == Tile::Ledge && self == Self::Member)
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
    tiles: Vec<Tile>,
    /// What to add to a cell's index to get its neighbour in each of [`DIRECTIONS`].
    offsets: [i32; 8],
    /// For each walker and cell, a bit for each direction that it may leave in.
    exits: [Vec<u8>; 2],
    /// For each walker and cell, the number of its region; 0 where it cannot stand.
    regions: [Vec<u32>; 2],
    /// For each cell of floor, how many cells a rectangle of floor around it reaches west, north, east and south.
    clearings: Vec<[u8; 4]>,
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

    #[inline]
    fn inside(&self, Point { x, y }: Point) -> Option<[u32; 2]> {
        let fits = |milli: i64, cells: u32| (milli as u64) < u64::from(cells * 1000);
        (fits(x, self.width) && fits(y, self.height)).then_some([x as u32, y as u32])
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

    /// `None` unless the cell is floor.
    #[inline]
    pub(super) fn clearing(&self, Cell(cell): Cell) -> Option<[u8; 4]> {
        (self.tiles[cell as usize] == Tile::Floor).then(|| self.clearings[cell as usize])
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

    /// Only walls block sight. A line exactly through a corner is blocked only if both cells beside it are wall (G1).
    #[inline(never)]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        // Most blocked lines have a wall at their midpoint, so that is tested first. A midpoint on a vertical grid line
        // may only touch the wall's corner, so in that case the whole line is traced.
        let halfway = Point { x: (from.x + to.x) >> 1, y: (from.y + to.y) >> 1 };
        (self.tile(halfway) != Tile::Wall || halfway.x % 1000 == 0) && self.sees_all_along(from, to)
    }

    #[inline(never)]
    fn sees_all_along(&self, from: Point, to: Point) -> bool {
        self.is_clear(from, to, |tile| tile != Tile::Wall, |one, other| one || other)
    }

    #[inline(never)]
    pub fn can_walk_straight(&self, walker: Walker, from: Point, to: Point) -> bool {
        self.is_clear(from, to, |tile| walker.stands_on(tile), |one, other| one && other)
    }

    /// Follows a line from cell to cell. The moments at which it crosses their edges are compared exactly, so both
    /// directions meet the same cells. At an exact corner, `squeezes` is told whether the two cells beside it are open.
    #[inline(always)]
    fn is_clear(
        &self,
        from: Point,
        to: Point,
        is_open: impl Fn(Tile) -> bool,
        squeezes: impl Fn(bool, bool) -> bool,
    ) -> bool {
        // All that lies outside the map is wall.
        let (Some([from_x, from_y]), Some([to_x, to_y])) = (self.inside(from), self.inside(to)) else { return false };
        let open = |cell: u32| is_open(self.tiles[cell as usize]);
        let (Cell(mut cell), Cell(last)) = (self.cell_inside([from_x, from_y]), self.cell_inside([to_x, to_y]));
        if !open(cell) {
            return false;
        }
        let (mut columns, mut rows) = ((to_x / 1000).abs_diff(from_x / 1000), (to_y / 1000).abs_diff(from_y / 1000));
        // For one axis: the change of index per cell, the line's extent, and the distance to the first grid line.
        let step = |start: u32, end: u32, stride: u32| match end > start {
            true => (stride, i64::from(end - start), i64::from(1000 - start % 1000)),
            false => (stride.wrapping_neg(), i64::from(start - end), i64::from(start % 1000)),
        };
        let (across, width, to_upright) = step(from_x, to_x, 1);
        let (down, height, to_level) = step(from_y, to_y, self.width + 2);
        // `lead` is negative if the line crosses a vertical grid line next, positive if a horizontal one, 0 if both.
        let mut lead = to_upright * height - to_level * width;
        while columns > 0 && rows > 0 {
            if lead < 0 {
                (cell, columns, lead) = (cell.wrapping_add(across), columns - 1, lead + 1000 * height);
            } else if lead > 0 {
                (cell, rows, lead) = (cell.wrapping_add(down), rows - 1, lead - 1000 * width);
            } else if squeezes(open(cell.wrapping_add(across)), open(cell.wrapping_add(down))) {
                cell = cell.wrapping_add(across).wrapping_add(down);
                (columns, rows, lead) = (columns - 1, rows - 1, 1000 * (height - width));
            } else {
                return false;
            }
            if !open(cell) {
                return false;
            }
        }
        let onward = if columns > 0 { across } else { down };
        while cell != last {
            cell = cell.wrapping_add(onward);
            if !open(cell) {
                return false;
            }
        }
        true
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
