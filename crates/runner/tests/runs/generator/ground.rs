//! Maps, and points that can be stood on with or without one.

use proptest::collection::vec;
use proptest::prelude::*;

use super::Ron;

pub type Rows = Vec<Vec<char>>;

/// No point is further from the origin, which a map has at its centre.
const REACH: i32 = 20;

pub fn rows(side: usize) -> impl Strategy<Value = Rows> {
    let tile = |floors: usize, draw: u8| *['#', '#', '~', '^'].get(usize::from(draw) % (floors + 4)).unwrap_or(&'.');
    // Shrinking cell by cell would take minutes.
    (6..30usize, vec(vec(any::<u8>(), side), side).no_shrink()).prop_map(move |(floors, draws)| {
        draws.iter().map(|row| row.iter().map(|&draw| tile(floors, draw)).collect()).collect()
    })
}

pub fn arena() -> impl Strategy<Value = Rows> {
    rows(2 * REACH as usize + 1)
}

/// Whole blocks, so that actors often stand exactly on an edge. [`lay_out`] turns the mark into RON.
pub(super) fn point(reach: i32) -> Ron {
    assert!(reach <= REACH);
    ron!("@{x} {y}@", x in -reach..=reach, y in -reach..=reach)
}

/// Writes out the points of a scenario's fields, and adds the map with floor under each.
pub(super) fn lay_out(fields: &str, map: Option<&Rows>) -> String {
    let (mut map, mut text) = (map.cloned(), String::new());
    for (index, piece) in fields.split('@').enumerate() {
        if index % 2 == 0 {
            text += piece;
            continue;
        }
        let (x, y) = piece.split_once(' ').unwrap();
        let [x, y] = [x, y].map(|number| number.parse::<i32>().unwrap() + if map.is_some() { REACH } else { 0 });
        if let Some(rows) = &mut map {
            rows[y as usize][x as usize] = '.';
        }
        text += &format!("({x}, {y})");
    }
    text + &map.as_ref().map(map_field).unwrap_or_default()
}

pub fn map_field(rows: &Rows) -> String {
    let lines: String = rows.iter().map(|row| format!("        \"{}\",\n", String::from_iter(row))).collect();
    format!("    map: (rows: [\n{lines}    ]),\n")
}
