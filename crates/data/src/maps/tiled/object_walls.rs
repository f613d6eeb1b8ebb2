//! Walls from an object layer: a cell is a wall if its centre is inside a shape.

use std::ops::Range;

use aggro_sim::ground::Tile;

use super::objects::Object;
use super::shapes::{Form, bounds};
use crate::diagnostic::{Code, Problem, Problems};
use crate::maps::editor::{MapResult, refuse};

/// Each corner of a shape is looked at for each row of cells that the shape spans. This is about a second's work.
const MOST_CORNER_ROWS: usize = 50_000_000;

/// `size` is that of the map in cells, and `cell` that of a cell in pixels.
pub(super) fn draw(
    objects: &[Object],
    size: [usize; 2],
    cell: [f64; 2],
    problems: &mut Problems,
) -> MapResult<Vec<Vec<Tile>>> {
    // A centre that is right on a left or a top edge is inside, so shapes that touch leave no gap.
    let cells_within = |axis: usize, pixels: &Range<f64>| {
        let first_from = |pixel: f64| ((pixel / cell[axis] - 0.5).ceil() as usize).min(size[axis]);
        first_from(pixels.start)..first_from(pixels.end).max(first_from(pixels.start))
    };
    let mut rows = vec![vec![Tile::Floor; size[0]]; size[1]];
    let (mut work, mut lost) = (0, Vec::new());
    for Object { shape, span, .. } in objects.iter().filter(|object| object.is_wall) {
        let corners = shape.corners();
        let extent = bounds(&corners);
        work += corners.len() * (cells_within(1, &extent[1]).len() + 1);
        if work > MOST_CORNER_ROWS {
            let help = "use fewer or simpler shapes, or paint the walls on a tile layer";
            return refuse(Code::Limit, *span, "the walls have too many corners to be drawn", help);
        }
        let mut has_made_a_wall = false;
        for y in cells_within(1, &extent[1]) {
            for stretch in shape.stretches_at((y as f64 + 0.5) * cell[1], &corners) {
                let cells = &mut rows[y][cells_within(0, &stretch)];
                cells.fill(Tile::Wall);
                has_made_a_wall |= !cells.is_empty();
            }
        }
        let is_on_map =
            (0..2).all(|axis| extent[axis].end > 0.0 && extent[axis].start < size[axis] as f64 * cell[axis]);
        let is_a_point = matches!(shape.form, Form::Mark(_)) || extent.iter().all(Range::is_empty);
        lost.extend((is_on_map && !is_a_point && !has_made_a_wall).then_some(*span));
    }
    if let [first, others @ ..] = &lost[..] {
        let more = if others.is_empty() { String::new() } else { format!(", and neither do {} more", others.len()) };
        let problem = Problem::warning(Code::DoubtfulMap, *first, format!("this shape makes no wall{more}"));
        problems.add(
            problem.help(
                "a wall is a cell whose centre is inside a shape, so a line or a thin shape makes none: widen it",
            ),
        );
    }
    Ok(rows)
}
