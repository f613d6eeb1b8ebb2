//! Tiled's maps, as XML or as JSON.
//!
//! The `tiled` crate is not used. It reads no JSON, needs every tileset, keeps no positions for messages, and trusts
//! the sizes that a file claims.

mod cells;
mod files;
mod json;
mod object_walls;
mod objects;
mod outline;
mod shapes;
mod tilesets;
mod xml;

use std::num::{NonZeroU32, NonZeroUsize};
use std::rc::Rc;

use self::outline::{Element, Outline};
use super::editor::{Choice, MapResult, refuse};
use super::{Drawing, size_problem};
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::sources::Sources;

pub(super) fn read(file: Span, walls: &Choice, sources: &mut Sources, problems: &mut Problems) -> MapResult<Drawing> {
    let outline = Rc::new(files::outline(sources, file, "map")?);
    let map = outline.get(0).expect("an outline has its root");
    check_grid(map)?;
    let map_size = size_of(map)?;
    let side = |name| map.required(name).map(|pixels: NonZeroU32| f64::from(pixels.get()));
    let cell = [side("tilewidth")?, side("tileheight")?];

    let layer = wall_layer(&outline, walls, problems)?;
    let objects = objects::read(&outline, layer, cell, sources, problems)?;
    let (rows, origin) = if layer.tag == "layer" {
        let (width, height) = size_of(layer)?;
        let Some(data) = outline.child(layer, "data") else { return layer.faulty("data") };
        (cells::read(data, width, height)?, layer.offset)
    } else {
        (object_walls::draw(&objects, map_size.into(), cell, problems)?, [0.0; 2])
    };
    let mut drawing = Drawing { rows, ..Drawing::default() };
    drawing.check_for_floor(name_of(layer), layer.span, problems);
    for object in &objects {
        let (Some(name), centre) = (&object.name, object.shape.centre()) else { continue };
        drawing.add_place(name, [0, 1].map(|axis| (centre[axis] - origin[axis]) / cell[axis]));
    }
    Ok(drawing)
}

/// An object layer is taken only if `walls` names it and no tile layer, or if the map has no tile layer.
fn wall_layer<'a>(outline: &'a Outline, walls: &Choice, problems: &mut Problems) -> MapResult<&'a Element> {
    let of_tiles: Vec<_> = outline.all("layer").collect();
    let of_objects: Vec<_> =
        outline.all("objectgroup").filter(|layer| !objects::belongs_to_a_tile(outline, layer)).collect();
    let names = |layers: &[&'a Element]| layers.iter().copied().map(name_of).collect::<Vec<_>>();
    let layer = match walls.among("tile layer", &names(&of_tiles)) {
        Ok(index) => of_tiles[index],
        Err(_) if of_tiles.is_empty() || walls.is_written() => {
            let all = [&of_tiles[..], &of_objects].concat();
            all[walls.among("layer", &names(&all))?]
        }
        Err(_) => return Err(walls.needed("layer", &names(&[of_tiles, of_objects].concat()))),
    };
    let is_by_default = !walls.is_written() && !walls.is_usual(name_of(layer));
    if let Some(other) = of_objects.iter().find(|other| is_by_default && walls.is_usual(name_of(other))) {
        let [taken, passed] = [layer, other].map(name_of);
        let message = format!("the walls are read from the tile layer `{taken}`, and not from `{passed}`");
        let help = format!("say which you mean, with `walls: \"{passed}\"` or `walls: \"{taken}\"`");
        problems.add(Problem::warning(Code::DoubtfulMap, other.span, message).help(help));
    }
    Ok(layer)
}

fn name_of(layer: &Element) -> &str {
    layer.get("name").unwrap_or("")
}

fn check_grid(map: &Element) -> MapResult<()> {
    if let Some(orientation) = map.get("orientation").filter(|&name| name != "orthogonal") {
        let help = "in Tiled's Map Properties, set Orientation to Orthogonal";
        return refuse(Code::BadValue, map.span, format!("this map is {orientation}, but blocks are square"), help);
    }
    if map.get("infinite") == Some("1") {
        let help = "in Tiled's Map Properties, untick Infinite";
        return refuse(Code::BadValue, map.span, "this map is infinite, but aggro needs its edges", help);
    }
    Ok(())
}

fn size_of(element: &Element) -> MapResult<(usize, usize)> {
    let side = |name| element.required(name).map(NonZeroUsize::get);
    let (width, height) = (side("width")?, side("height")?);
    size_problem(width, height, element.span).map_or(Ok((width, height)), |problem| Err(problem.into()))
}
