//! A map drawn in the scenario, a character to a cell.

use aggro_sim::ground::{Point, Tile};

use super::{Drawing, check_size};
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::{At, Text};

pub(super) fn read(rows: &At<Vec<Text>>, problems: &mut Problems) -> Option<Drawing> {
    check_size(rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len(), rows.span, problems)?;
    let (mut drawing, mut is_sound) = (Drawing::default(), true);
    for (row, y) in rows.iter().zip(0..) {
        let tiles = row.char_indices().zip(0..).map(|((offset, sign), x)| {
            let (code, message, help) = match sign {
                '#' => return Tile::Wall,
                '.' | ' ' => return Tile::Floor,
                '~' => return Tile::Pit,
                '^' => return Tile::Ledge,
                _ if !sign.is_alphabetic() => (
                    Code::BadValue,
                    format!("`{sign}` means nothing on a map"),
                    "draw with # wall, . floor, ~ pit, ^ ledge, or a letter for a place",
                ),
                _ => match drawing.places.insert(sign.to_string(), Point { x: x * 1000 + 500, y: y * 1000 + 500 }) {
                    None => return Tile::Floor,
                    Some(_) => {
                        (Code::Repeated, format!("the place `{sign}` is on the map twice"), "use each letter once")
                    }
                },
            };
            problems.add(
                Problem::error(code, row.span.inside_quotes(row, offset..offset + sign.len_utf8()), message).help(help),
            );
            is_sound = false;
            Tile::Floor
        });
        let tiles = tiles.collect();
        drawing.rows.push(tiles);
    }
    is_sound.then_some(drawing)
}
