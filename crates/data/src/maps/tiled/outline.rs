//! The elements of one of Tiled's XML files, with the positions that the `tiled` crate does not keep.

use std::collections::BTreeMap;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};

use crate::diagnostic::Code;
use crate::location::Span;
use crate::maps::editor::{MapResult, refuse};

pub(super) const SAVE_AGAIN: &str = "open the map in Tiled and save it again";

pub(super) struct Element {
    pub(super) tag: String,
    pub(super) attributes: BTreeMap<String, String>,
    /// An index into the outline.
    pub(super) parent: Option<usize>,
    /// In pixels, with the offsets of the groups and the layer around it.
    pub(super) offset: [f64; 2],
    pub(super) text: String,
    /// Of the opening tag.
    pub(super) span: Span,
}

impl Element {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub(super) fn required<T: FromStr>(&self, name: &str) -> MapResult<T> {
        self.get(name).and_then(|value| value.trim().parse().ok()).map_or_else(|| self.faulty(name), Ok)
    }

    /// Zero when it is left out.
    pub(super) fn number(&self, name: &str) -> MapResult<f64> {
        let value: f64 = if self.get(name).is_some() { self.required(name)? } else { 0.0 };
        if value.abs() < 1e12 { Ok(value) } else { self.faulty(name) }
    }

    pub(super) fn faulty<T>(&self, name: &str) -> MapResult<T> {
        refuse(Code::BadValue, self.span, format!("this `{}` has no usable `{name}`", self.tag), SAVE_AGAIN)
    }
}

/// In the file's order. A flat list, so that deep nesting cannot overflow the stack.
pub(super) fn read(text: &str, whole: Span) -> MapResult<Vec<Element>> {
    let span_of = |start: usize, end: usize| {
        let [start, end] = [start, end].map(|offset| text.floor_char_boundary(offset) as u32);
        Span { start, end, ..whole }
    };
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut elements, mut open) = (Vec::<Element>::new(), Vec::<usize>::new());
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        let span = span_of(start, reader.buffer_position().max(start));
        let parent = open.last().copied();
        match (event.or_else(|error| damaged(span, error))?, parent) {
            (Event::Start(tag), _) => {
                let attributes = attributes_of(&tag).or_else(|error| damaged(span, error))?;
                let tag = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
                let [x, y] = parent.map_or([0.0; 2], |parent| elements[parent].offset);
                let mut element = Element { tag, attributes, parent, offset: [x, y], text: String::new(), span };
                element.offset = [x + element.number("offsetx")?, y + element.number("offsety")?];
                open.push(elements.len());
                elements.push(element);
            }
            (Event::End(_), _) => drop(open.pop()),
            (Event::Text(part), Some(parent)) => {
                elements[parent].text += &part.unescape().or_else(|error| damaged(span, error))?;
            }
            (Event::CData(part), Some(parent)) => elements[parent].text += &String::from_utf8_lossy(&part),
            (Event::Eof, Some(parent)) => return damaged(elements[parent].span, "the file ends inside this element"),
            (Event::Eof, None) => return Ok(elements),
            _ => {}
        }
    }
}

fn attributes_of(tag: &BytesStart) -> quick_xml::Result<BTreeMap<String, String>> {
    let mut attributes = BTreeMap::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let name = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
        attributes.insert(name, attribute.unescape_value()?.into_owned());
    }
    Ok(attributes)
}

pub(super) fn damaged<T>(at: Span, reason: impl std::fmt::Display) -> MapResult<T> {
    refuse(Code::Syntax, at, format!("this is not what Tiled saves: {reason}"), SAVE_AGAIN)
}
