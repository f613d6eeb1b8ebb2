//! A rectangle of floor around each cell, within which every line is clear.

use super::Tile;

/// The most cells that a rectangle reaches to each side. Few actors have a longer `range`, and a larger limit would
/// slow the loading of a large map.
const FURTHEST: u8 = 8;

/// For each cell, how far its rectangle reaches west, north, east and south. The map must have a rim of wall.
pub(super) fn find(tiles: &[Tile], width: usize) -> Vec<[u8; 4]> {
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
        let (mut corner, [mut west, mut north, mut east, mut south]) = (index, [0; 4]);
        for _ in 0..if tiles[index] == Tile::Floor { FURTHEST } else { 0 } {
            if southward[corner - 1] > north + south {
                (corner, west) = (corner - 1, west + 1);
            }
            east += u8::from(southward[corner + usize::from(west + east) + 1] > north + south);
            if eastward[corner - width] > west + east {
                (corner, north) = (corner - width, north + 1);
            }
            south += u8::from(eastward[corner + usize::from(north + south + 1) * width] > west + east);
        }
        [west, north, east, south]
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
        for (index, reach) in find(&Vec::from_iter((0..900).map(tile)), width).into_iter().enumerate() {
            let (x, y, reach) = (index % width, index / width, reach.map(usize::from));
            let sides = |[west, north, east, south]: [usize; 4]| [x - west, y - north, x + east, y + south];
            assert_eq!(is_clear(sides(reach)), is_floor(x, y), "at {x} {y}");
            for side in (0..4).filter(|&side| is_floor(x, y) && reach[side] < furthest) {
                let mut further = reach;
                further[side] += 1;
                assert!(!is_clear(sides(further)), "at {x} {y}, side {side}");
            }
        }
    }
}
