//! Tiled's JSON files: `.tmj` maps, `.tsj` tilesets and `.tj` templates. They are read into the elements that their XML
//! forms have, so nothing else needs to know the difference.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::outline::{Attributes, Outline, damaged};
use crate::location::Span;
use crate::maps::editor::{MapResult, json_error_at};
use crate::order::Gather;

/// Groups of layers within each other, which no real map comes near.
const DEEPEST: usize = 64;
/// The fields that hold one element or a list of them, with the elements' tag.
const CHILDREN: [(&str, &str); 7] = [
    ("tilesets", "tileset"),
    ("tileset", "tileset"),
    ("tileoffset", "tileoffset"),
    ("tiles", "tile"),
    ("layers", "layer"),
    ("objects", "object"),
    ("object", "object"),
];

/// Values stay text until they are needed: the cells of a large map would take many times the room as JSON values.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Deserialize)]
struct Corner {
    x: f64,
    y: f64,
}

/// `root` is the tag that the file's one outer element is expected to have.
pub(super) fn read(text: &str, whole: Span, root: &str) -> MapResult<Outline> {
    let value = serde_json::from_str(text).or_else(|error| damaged(json_error_at(text, whole, &error), error))?;
    let mut reader = Reader { text, whole, outline: Outline::default() };
    reader.add(root, value, None, 0)?;
    Ok(reader.outline)
}

struct Reader<'a> {
    text: &'a str,
    whole: Span,
    outline: Outline,
}

impl<'a> Reader<'a> {
    fn add(&mut self, tag: &str, value: &'a RawValue, parent: Option<usize>, depth: usize) -> MapResult<()> {
        let span = self.start_of(value);
        if depth > DEEPEST {
            return damaged(span, "its groups are nested too deeply");
        }
        let fields: Fields = self.parse(value)?;
        let attributes: Attributes =
            fields.iter().filter_map(|(name, value)| Some((name.clone(), plain(value)?))).gather();
        let tag = match (tag, attributes.get("type").map(String::as_str)) {
            ("layer", Some("tilelayer")) => "layer",
            ("layer", Some(kind)) => kind,
            _ => tag,
        };
        let index = self.outline.add(tag, attributes.clone(), parent, span)?;
        self.add_parts(index, &fields, &attributes, span)?;
        for (field, tag) in CHILDREN {
            let Some(&value) = fields.get(field) else { continue };
            let children = if value.get().starts_with('[') { self.parse(value)? } else { vec![value] };
            children.into_iter().try_for_each(|child| self.add(tag, child, Some(index), depth + 1))?;
        }
        Ok(())
    }

    /// Adds what is an element of its own in XML, but only a field here.
    fn add_parts(&mut self, index: usize, fields: &Fields<'a>, attributes: &Attributes, span: Span) -> MapResult<()> {
        let renamed = |names: [(&str, &str); 2]| -> Attributes {
            names.iter().filter_map(|&(here, in_xml)| Some((in_xml.to_owned(), attributes.get(here)?.clone()))).gather()
        };
        for (name, &value) in fields {
            let (mut text, mut part) = (None, Attributes::new());
            match name.as_str() {
                "point" | "ellipse" | "capsule" if value.get() == "true" => {}
                "text" => {}
                "image" => part = renamed([("imagewidth", "width"), ("imageheight", "height")]),
                "polygon" | "polyline" => {
                    let corners = self.parse::<Vec<Corner>>(value)?.into_iter();
                    part.insert("points".to_owned(), corners.map(|Corner { x, y }| format!("{x},{y} ")).collect());
                }
                "data" if value.get().starts_with('[') => {
                    part.insert("encoding".to_owned(), "csv".to_owned());
                    text = Some(value.get().trim_matches(['[', ']']));
                }
                "data" => {
                    part = renamed([("encoding", "encoding"), ("compression", "compression")]);
                    text = attributes.get("data").map(String::as_str);
                }
                _ => continue,
            }
            let part = self.outline.add(name, part, Some(index), span)?;
            self.outline.add_text(part, text.unwrap_or_default());
        }
        Ok(())
    }

    fn parse<T: Deserialize<'a>>(&self, value: &'a RawValue) -> MapResult<T> {
        serde_json::from_str(value.get()).or_else(|_| damaged(self.start_of(value), "this value is of the wrong kind"))
    }

    fn start_of(&self, value: &RawValue) -> Span {
        // Raw values borrow from the file's text.
        let start = (value.get().as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        Span { start, end: start + 1, ..self.whole }
    }
}

/// A text, a number or a truth as XML writes it; `None` for anything else.
fn plain(value: &RawValue) -> Option<String> {
    match value.get() {
        "true" => Some("1".to_owned()),
        "false" => Some("0".to_owned()),
        text if text.starts_with('"') => serde_json::from_str(text).ok(),
        text => text.starts_with(|c: char| c == '-' || c.is_ascii_digit()).then(|| text.to_owned()),
    }
}
