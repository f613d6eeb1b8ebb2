//! A rectangle of floor around each cell, within which every line is clear.

use super::Tile;

/// Few ranges are longer, and each cell more slows the loading of a large map.
const FURTHEST: u8 = 8;

/// For each cell, how far its rectangle reaches west, north, east and south. The map must have a rim of wall.
pub(super) fn find(tiles: &[Tile], width: usize) -> Vec<[u8; 4]> {
    let [eastward, southward] = [1, width].map(|stride| {
        let mut floor_ahead = vec![0_u8; tiles.len()];
        for index in (0..tiles.len()).rev().filter(|&index| tiles[index] == Tile::Floor) {
            floor_ahead[index] = floor_ahead[index + stride].saturating_add(1);
        }
        floor_ahead
    });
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
