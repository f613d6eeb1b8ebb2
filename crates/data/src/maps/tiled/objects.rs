//! The objects of a Tiled map, each completed from its template and its tileset.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::files::Companions;
use super::outline::{Element, Outline};
use super::shapes::{Form, Shape};
use super::tilesets::Tilesets;
use crate::diagnostic::{Code, Problems};
use crate::location::Span;
use crate::maps::editor::{MapResult, refuse};
use crate::sources::Sources;

const FORMS: [&str; 6] = ["point", "polygon", "polyline", "ellipse", "capsule", "text"];

pub(super) struct Object {
    pub(super) name: Option<String>,
    pub(super) shape: Shape,
    pub(super) is_wall: bool,
    pub(super) span: Span,
}

/// The objects that have a name, and all those of the layer `walls`. `cell` is the size of a cell, in pixels.
pub(super) fn read(
    map: &Rc<Outline>,
    walls: &Element,
    cell: [f64; 2],
    sources: &mut Sources,
    problems: &mut Problems,
) -> MapResult<Vec<Object>> {
    let mut companions = Companions::new(sources);
    // By the path of the template that lists them. The map's own have none.
    let mut tilesets = BTreeMap::new();
    let mut found = Vec::new();
    for object in map.all("object").filter(|object| !belongs_to_a_tile(map, object)) {
        let template = template_of(object, &mut companions)?;
        let written = Written {
            own: (map, object),
            model: template.as_ref().and_then(|file| Some((file, file.all("object").next()?))),
        };
        let name = written.holder("name").1.get("name").filter(|name| !name.trim().is_empty());
        let is_wall = object.parent == Some(walls.index);
        if name.is_none() && !is_wall {
            continue;
        }
        let mut frame = [[0.0; 2], [written.number("width")?, written.number("height")?]];
        let (file, holder) = written.holder("gid");
        if holder.get("gid").is_some() {
            let owner = object.get("template").filter(|_| object.get("gid").is_none());
            let tilesets = tilesets.entry(owner).or_insert_with(|| Tilesets::of(Rc::clone(file), cell));
            frame = tilesets.frame(holder.required("gid")?, frame[1], &mut companions, problems)?;
        }
        let position = [object.number("x")? + object.offset[0], object.number("y")? + object.offset[1]];
        let shape = Shape::new(written.form(frame)?, position, written.number("rotation")?);
        found.push(Object { name: name.map(str::to_owned), shape, is_wall, span: object.span });
    }
    Ok(found)
}

/// The collision shapes of a tile are objects too.
pub(super) fn belongs_to_a_tile(map: &Outline, element: &Element) -> bool {
    std::iter::successors(map.parent(element), |around| map.parent(around)).take(2).any(|around| around.tag == "tile")
}

fn template_of(object: &Element, companions: &mut Companions) -> MapResult<Option<Rc<Outline>>> {
    let Some(path) = object.get("template") else { return Ok(None) };
    let help = "put it back or save it again, or use Detach on the object in Tiled";
    match companions.open(object, path, "template") {
        None => refuse(Code::Unreadable, object.span, format!("cannot read the template {path}"), help),
        template => Ok(template),
    }
}

/// An object and that of its template, each with its file.
struct Written<'a> {
    own: (&'a Rc<Outline>, &'a Element),
    model: Option<(&'a Rc<Outline>, &'a Element)>,
}

impl<'a> Written<'a> {
    /// The one of the two whose `attribute` counts.
    fn holder(&self, attribute: &str) -> (&'a Rc<Outline>, &'a Element) {
        self.model.filter(|_| self.own.1.get(attribute).is_none()).unwrap_or(self.own)
    }

    fn number(&self, attribute: &str) -> MapResult<f64> {
        self.holder(attribute).1.number(attribute)
    }

    fn form(&self, [corner, size]: [[f64; 2]; 2]) -> MapResult<Form> {
        let mut parts = [self.own].into_iter().chain(self.model).flat_map(|(file, object)| file.children(object));
        let Some(part) = parts.find(|part| FORMS.contains(&&*part.tag)) else {
            return Ok(Form::Rectangle { corner, size });
        };
        Ok(match &*part.tag {
            "polygon" => Form::Polygon(corners(part)?),
            "polyline" => Form::Line(corners(part)?),
            "ellipse" => Form::Ellipse { size },
            "capsule" => Form::Capsule { size },
            "text" => Form::Mark(size.map(|side| side / 2.0)),
            _ => Form::Mark([0.0; 2]),
        })
    }
}

fn corners(part: &Element) -> MapResult<Vec<[f64; 2]>> {
    let number = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
    let corner = |text: &str| text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let corners: Option<Vec<_>> = part.get("points").unwrap_or("").split_whitespace().map(corner).collect();
    corners.filter(|corners| !corners.is_empty()).map_or_else(|| part.faulty("points"), Ok)
}
