//! Tiled's XML files: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use quick_xml::events::{BytesStart, Event};

use super::outline::{Attributes, Outline, damaged};
use crate::location::Span;
use crate::maps::editor::MapResult;

pub(super) fn read(text: &str, whole: Span) -> MapResult<Outline> {
    let span_of = |start: usize, end: usize| {
        let [start, end] = [start, end].map(|offset| text.floor_char_boundary(offset) as u32);
        Span { start, end, ..whole }
    };
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut outline, mut open) = (Outline::default(), Vec::<(usize, Span)>::new());
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        let span = span_of(start, reader.buffer_position().max(start));
        match (event.or_else(|error| damaged(span, error))?, open.last().copied()) {
            (Event::Start(tag), parent) => {
                let attributes = attributes_of(&tag).or_else(|error| damaged(span, error))?;
                let name = String::from_utf8_lossy(tag.name().into_inner());
                open.push((outline.add(&name, attributes, parent.map(|(index, _)| index), span)?, span));
            }
            (Event::End(_), _) => drop(open.pop()),
            (Event::Text(part), Some((parent, _))) => {
                outline.add_text(parent, &part.unescape().or_else(|error| damaged(span, error))?);
            }
            (Event::CData(part), Some((parent, _))) => outline.add_text(parent, &String::from_utf8_lossy(&part)),
            (Event::Eof, Some((_, opening))) => return damaged(opening, "the file ends inside this element"),
            (Event::Eof, None) => return Ok(outline),
            _ => {}
        }
    }
}

fn attributes_of(tag: &BytesStart) -> quick_xml::Result<Attributes> {
    let mut attributes = Attributes::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let name = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
        attributes.insert(name, attribute.unescape_value()?.into_owned());
    }
    Ok(attributes)
}
