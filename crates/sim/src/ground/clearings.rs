//! A rectangle of floor around each cell, within which every line is clear.

use super::Tile;

/// The most cells that a rectangle reaches to each side. Few actors have a longer `range`, and a larger limit would
/// slow the loading of a large map.
const FURTHEST: u8 = 8;

/// A cell's rectangle, in cells. It is empty unless the cell is floor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clearing {
    /// How far it reaches west and north of the cell.
    pub(super) before: [u8; 2],
    pub(super) size: [u8; 2],
}

/// The rectangle of each cell. The map must have a rim of wall.
pub(super) fn find(tiles: &[Tile], width: usize) -> Vec<Clearing> {
    // For each cell, how many cells of floor run east from it without a break, and how many south, itself included.
    let [eastward, southward] = [1, width].map(|stride| {
        let mut floor_ahead = vec![0_u8; tiles.len()];
        for index in (0..tiles.len()).rev().filter(|&index| tiles[index] == Tile::Floor) {
            floor_ahead[index] = floor_ahead[index + stride].saturating_add(1);
        }
        floor_ahead
    });
    // Each round pushes every side out by one cell, if the column or row that it would add is all floor. `corner` is
    // the index of the rectangle's north-west cell.
    let grow = |index: usize| {
        if tiles[index] != Tile::Floor {
            return Clearing::default();
        }
        let (mut corner, [mut west, mut north, mut east, mut south]) = (index, [0; 4]);
        for _ in 0..FURTHEST {
            if southward[corner - 1] > north + south {
                (corner, west) = (corner - 1, west + 1);
            }
            east += u8::from(southward[corner + usize::from(west + east) + 1] > north + south);
            if eastward[corner - width] > west + east {
                (corner, north) = (corner - width, north + 1);
            }
            south += u8::from(eastward[corner + usize::from(north + south + 1) * width] > west + east);
        }
        Clearing { before: [west, north], size: [west + east + 1, north + south + 1] }
    };
    (0..tiles.len()).map(grow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_is_all_floor_and_stops_only_at_something_else_or_at_the_furthest() {
        let (width, furthest) = (30, usize::from(FURTHEST));
        let is_floor =
            |x: usize, y: usize| (1..29).contains(&x) && (1..29).contains(&y) && !(x * 7 + y * y).is_multiple_of(61);
        let tile = |index| if is_floor(index % width, index / width) { Tile::Floor } else { Tile::Pit };
        let is_clear =
            |[west, north, east, south]: [usize; 4]| (west..=east).all(|x| (north..=south).all(|y| is_floor(x, y)));
        for (index, Clearing { before, size }) in
            find(&Vec::from_iter((0..900).map(tile)), width).into_iter().enumerate()
        {
            let (x, y) = (index % width, index / width);
            assert_eq!(size != [0; 2], is_floor(x, y), "at {x} {y}");
            if !is_floor(x, y) {
                continue;
            }
            let reach = [before[0], before[1], size[0] - before[0] - 1, size[1] - before[1] - 1].map(usize::from);
            let sides = |[west, north, east, south]: [usize; 4]| [x - west, y - north, x + east, y + south];
            assert!(is_clear(sides(reach)), "at {x} {y}");
            for side in (0..4).filter(|&side| reach[side] < furthest) {
                let mut further = reach;
                further[side] += 1;
                assert!(!is_clear(sides(further)), "at {x} {y}, side {side}");
            }
        }
    }
}
