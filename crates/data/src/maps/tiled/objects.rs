//! Where the named objects of a Tiled map are.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::outline::{self, Element};
use crate::diagnostic::{Code, Problems};
use crate::maps::editor::{MapResult, refuse};
use crate::sources::Sources;

/// The bits of a `gid` that do not say how the tile is flipped.
const TILE_NUMBER: u32 = 0x0fff_ffff;

/// Templates and tilesets, each read once.
struct Companions<'a> {
    sources: &'a mut Sources,
    known: BTreeMap<PathBuf, Option<Rc<[Element]>>>,
}

impl Companions<'_> {
    fn named_by(&mut self, element: &Element, attribute: &str) -> Option<Rc<[Element]>> {
        let path = self.sources.path_from(element.span, element.get(attribute)?);
        let read = |path: &PathBuf| {
            let file = self.sources.read(path, None, &mut Problems::default())?;
            outline::read(self.sources.text(file), file).ok().map(Rc::from)
        };
        self.known.entry(path).or_insert_with_key(read).clone()
    }

    /// The way from a tile object's position to its centre, as a share of its size.
    fn tile_centre(&mut self, file: &[Element], gid: u32) -> [f64; 2] {
        let holds_tile = |set: &&Element| set.required("firstgid").is_ok_and(|first: u32| first <= gid & TILE_NUMBER);
        let tileset = file.iter().filter(|element| element.tag == "tileset").rfind(holds_tile);
        let external = tileset.and_then(|tileset| self.named_by(tileset, "source"));
        let tileset = external.as_deref().and_then(<[_]>::first).or(tileset);
        let alignment = tileset.and_then(|tileset| tileset.get("objectalignment"));
        let alignment = alignment.filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let half_if = |side| if alignment.contains(side) { 0.5 } else { 0.0 };
        [half_if("left") - half_if("right"), half_if("top") - half_if("bottom")]
    }
}

/// Each name, with its object's centre in pixels.
pub(super) fn named(map: &[Element], sources: &mut Sources) -> MapResult<Vec<(String, [f64; 2])>> {
    let mut companions = Companions { sources, known: BTreeMap::new() };
    let mut found = Vec::new();
    let parent_of = |element: &Element| element.parent.map(|index| &map[index]);
    for (index, object) in map.iter().enumerate().filter(|(_, element)| element.tag == "object") {
        // The collision shapes of a tile are objects too.
        if parent_of(object).and_then(parent_of).is_some_and(|owner| owner.tag == "tile") {
            continue;
        }
        let template = companions.named_by(object, "template");
        if let (None, Some(path)) = (&template, object.get("template")) {
            let help = "put it back, or use Detach on the object in Tiled";
            return refuse(Code::Unreadable, object.span, format!("cannot read the template {path}"), help);
        }
        let template = template.as_deref().unwrap_or_default();
        let model = template.iter().find(|element| element.tag == "object");
        let holder = |attribute| model.filter(|_| object.get(attribute).is_none()).unwrap_or(object);
        let Some(name) = holder("name").get("name").filter(|name| !name.trim().is_empty()) else { continue };
        let number = |attribute| holder(attribute).number(attribute);

        let inside = map[index + 1..].iter().take_while(|element| element.parent >= Some(index));
        let [x, y] = match inside.chain(template).find(|part| ["point", "polygon", "polyline"].contains(&&*part.tag)) {
            Some(shape) if shape.tag == "point" => [0.0; 2],
            Some(shape) => middle_of_corners(shape)?,
            None => {
                let file = if object.get("gid").is_some() { map } else { template };
                let [x, y] = match holder("gid").get("gid") {
                    Some(_) => companions.tile_centre(file, holder("gid").required("gid")?),
                    None => [0.5; 2],
                };
                [x * number("width")?, y * number("height")?]
            }
        };
        let (sin, cos) = libm::sincos(number("rotation")?.to_radians());
        let [left, top] = [object.number("x")? + object.offset[0], object.number("y")? + object.offset[1]];
        found.push((name.to_owned(), [left + x * cos - y * sin, top + x * sin + y * cos]));
    }
    Ok(found)
}

/// The centre of the box around them.
fn middle_of_corners(shape: &Element) -> MapResult<[f64; 2]> {
    let number = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
    let corner = |text: &str| text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let corners: Option<Vec<_>> = shape.get("points").unwrap_or("").split_whitespace().map(corner).collect();
    let Some(corners) = corners.filter(|corners| !corners.is_empty()) else { return shape.faulty("points") };
    Ok([0, 1].map(|axis| {
        let values = corners.iter().map(|corner| corner[axis]);
        values.clone().fold(f64::MAX, f64::min).midpoint(values.fold(f64::MIN, f64::max))
    }))
}
