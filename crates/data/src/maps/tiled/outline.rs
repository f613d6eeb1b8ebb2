//! One of Tiled's files as elements, named as in its XML form.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::diagnostic::Code;
use crate::location::Span;
use crate::maps::editor::{MapResult, refuse};

pub(super) const SAVE_AGAIN: &str = "open the map in Tiled and save it again";

pub(super) type Attributes = BTreeMap<String, String>;

pub(super) struct Element {
    pub(super) tag: String,
    attributes: Attributes,
    /// Its position in the outline, and that of its parent.
    pub(super) index: usize,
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

    pub(super) fn numbers(&self, [first, second]: [&str; 2]) -> MapResult<[f64; 2]> {
        Ok([self.number(first)?, self.number(second)?])
    }

    pub(super) fn faulty<T>(&self, name: &str) -> MapResult<T> {
        refuse(Code::BadValue, self.span, format!("this `{}` has no usable `{name}`", self.tag), SAVE_AGAIN)
    }
}

/// The elements of a file, in its order. A flat list, so that deep nesting cannot overflow the stack.
#[derive(Default)]
pub(super) struct Outline(Vec<Element>);

impl Outline {
    /// Gives the new element's index. Its parent must be the latest element, or one of those around it.
    pub(super) fn add(
        &mut self,
        tag: &str,
        attributes: Attributes,
        parent: Option<usize>,
        span: Span,
    ) -> MapResult<usize> {
        let [x, y] = parent.map_or([0.0; 2], |parent| self.0[parent].offset);
        let index = self.0.len();
        let mut element =
            Element { tag: tag.to_owned(), attributes, index, parent, offset: [x, y], text: String::new(), span };
        element.offset = [x + element.number("offsetx")?, y + element.number("offsety")?];
        self.0.push(element);
        Ok(index)
    }

    pub(super) fn add_text(&mut self, index: usize, text: &str) {
        self.0[index].text += text;
    }

    pub(super) fn get(&self, index: usize) -> Option<&Element> {
        self.0.get(index)
    }

    pub(super) fn all(&self, tag: &str) -> impl Iterator<Item = &Element> {
        self.0.iter().filter(move |element| element.tag == tag)
    }

    pub(super) fn parent(&self, element: &Element) -> Option<&Element> {
        element.parent.map(|index| &self.0[index])
    }

    pub(super) fn children(&self, element: &Element) -> impl Iterator<Item = &Element> {
        let parent = Some(element.index);
        let inside = self.0[element.index + 1..].iter().take_while(move |other| other.parent >= parent);
        inside.filter(move |other| other.parent == parent)
    }

    pub(super) fn child(&self, element: &Element, tag: &str) -> Option<&Element> {
        self.children(element).find(|child| child.tag == tag)
    }
}

pub(super) fn damaged<T>(at: Span, reason: impl std::fmt::Display) -> MapResult<T> {
    refuse(Code::Syntax, at, format!("this is not what Tiled saves: {reason}"), SAVE_AGAIN)
}
