//! Tiled's `.tmx` maps.

mod cells;
mod objects;
mod outline;

use std::num::{NonZeroU32, NonZeroUsize};

use self::outline::{Element, damaged};
use super::editor::{Choice, MapResult, refuse};
use super::{Drawing, size_problem};
use crate::diagnostic::Code;
use crate::location::Span;
use crate::sources::Sources;

pub(super) fn read(file: Span, walls: &Choice, sources: &mut Sources) -> MapResult<Drawing> {
    let elements = outline::read(sources.text(file), file)?;
    let Some(map) = elements.first().filter(|root| root.tag == "map") else {
        return damaged(Span { end: file.start, ..file }, "it does not start with `<map>`");
    };
    check_grid(map)?;
    size_of(map)?;
    let cell_width = f64::from(map.required::<NonZeroU32>("tilewidth")?.get());
    let cell_height = f64::from(map.required::<NonZeroU32>("tileheight")?.get());

    let layers: Vec<_> = elements.iter().enumerate().filter(|(_, element)| element.tag == "layer").collect();
    let names: Vec<_> = layers.iter().map(|(_, layer)| layer.get("name").unwrap_or("")).collect();
    let (index, layer) = layers[walls.among("tile layer", &names)?];
    let (width, height) = size_of(layer)?;
    let Some(data) = elements.iter().find(|element| element.parent == Some(index) && element.tag == "data") else {
        return layer.faulty("data");
    };

    let mut drawing = Drawing { rows: cells::read(data, width, height)?, ..Drawing::default() };
    for (name, [x, y]) in objects::named(&elements, sources)? {
        drawing.add_place(&name, [(x - layer.offset[0]) / cell_width, (y - layer.offset[1]) / cell_height]);
    }
    Ok(drawing)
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
