//! Opening a Tiled map, and the templates and tilesets that it names.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::outline::{Element, Outline, damaged};
use super::{json, xml};
use crate::diagnostic::Problems;
use crate::location::Span;
use crate::maps::editor::MapResult;
use crate::sources::Sources;

/// The first element of the outline has the tag `root`. As in Tiled, either form may have any ending.
pub(super) fn outline(sources: &Sources, file: Span, root: &str) -> MapResult<Outline> {
    let text = sources.text(file);
    let outline =
        if text.trim_start().starts_with('{') { json::read(text, file, root)? } else { xml::read(text, file)? };
    if outline.get(0).is_none_or(|first| first.tag != root) {
        return damaged(Span { end: file.start, ..file }, format!("it does not start with `<{root}>`"));
    }
    Ok(outline)
}

/// Templates and tilesets, each read once.
pub(super) struct Companions<'a> {
    sources: &'a mut Sources,
    known: BTreeMap<(PathBuf, &'static str), Option<Rc<Outline>>>,
}

impl<'a> Companions<'a> {
    pub(super) fn new(sources: &'a mut Sources) -> Self {
        Self { sources, known: BTreeMap::new() }
    }

    /// The file that `element` names with `path`. `None` if it is missing, or is not a `root`.
    pub(super) fn open(&mut self, element: &Element, path: &str, root: &'static str) -> Option<Rc<Outline>> {
        let path = self.sources.path_from(element.span, path);
        let read = |(path, _): &(PathBuf, _)| {
            let file = self.sources.read(path, None, &mut Problems::default())?;
            outline(self.sources, file, root).ok().map(Rc::new)
        };
        self.known.entry((path, root)).or_insert_with_key(read).clone()
    }
}
