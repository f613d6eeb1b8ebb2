//! The text of a new scenario that `extends` one that is open.

use std::path::Path;
use std::sync::Arc;

use crate::amend::Amendment;
use crate::document::Document;
use crate::layers::{Data, Override};
use crate::location::Span;
use crate::names::BASE;
use crate::tree::{Field, Node, Value, quoted};

/// What a new scenario has of its own.
pub struct Heir<'a> {
    pub about: String,
    /// Fields that take the place of the parent's, such as `runs`. Their values are RON, as are those below.
    pub fields: Vec<(&'static str, String)>,
    pub amendment: &'a Amendment,
    /// Measures that join the parent's.
    pub measures: Vec<(String, String)>,
    /// Its only expectation.
    pub expectation: String,
}

impl Document {
    /// A scenario without variants, whose base is this variant with these overrides and then the heir's changes.
    /// `way_to` spells a path as the new file must write it.
    pub fn text_of_heir(
        &self,
        variant: &str,
        overrides: &[Override],
        heir: &Heir,
        way_to: &dyn Fn(&Path) -> String,
    ) -> String {
        let mut lines = vec![format!("about: {},", quoted(&heir.about))];
        lines.push(format!("extends: {},", quoted(&way_to(self.path()))));
        if !self.more_data().is_empty() {
            let folders = [self.data_folders(), self.more_data().to_vec()].concat();
            let folders: Vec<_> = folders.iter().map(|folder| quoted(&way_to(folder))).collect();
            lines.push(format!("data: [{}],", folders.join(", ")));
        }
        lines.extend(heir.fields.iter().map(|(name, value)| format!("{name}: {value},")));
        if self.variants().len() > 1 {
            lines.push("variants: None,".to_owned());
        }
        let (mut set, mut also) = (self.inherited_paths(variant, overrides, heir, way_to), heir.amendment.also.clone());
        // A path to the whole of `also` applies later than the field, and would take the heir's lines away.
        let (_, scenario) = self.layered(variant, overrides);
        let is_set_above = scenario.as_ref().and_then(|it| it.get("set")?.get("also")).is_some();
        if !also.is_empty() && (is_set_above || set.iter().any(|(path, _)| path == "also")) {
            let inherited = scenario.as_ref().and_then(|it| it.get("also")).map_or(&[][..], Node::items);
            let all: Vec<_> = inherited.iter().map(Node::to_string).chain(std::mem::take(&mut also)).collect();
            put_last(&mut set, "also", format!("[{}]", all.join(", ")));
        }
        heir.amendment.set.iter().for_each(|(path, value)| put_last(&mut set, path, value.clone()));
        let entries = |map: &[(String, String)]| -> Vec<_> {
            map.iter().map(|(name, value)| format!("{}: {value}", quoted(name))).collect()
        };
        lines.extend(block("set: {", entries(&set), "},"));
        lines.extend(block("also: [", also, "],"));
        lines.extend(block("measure: {", entries(&heir.measures), "},"));
        lines.extend(block("expect: [", vec![heir.expectation.clone()], "],"));
        format!("Scenario(\n{})\n", lines.iter().map(|line| format!("    {line}\n")).collect::<String>())
    }

    /// The paths of the variant and the overrides. Those that lead into a field which the heir replaces are left out,
    /// and if the parent's `set` has such paths, they are cancelled.
    fn inherited_paths(
        &self,
        variant: &str,
        overrides: &[Override],
        heir: &Heir,
        way_to: &dyn Fn(&Path) -> String,
    ) -> Vec<(String, String)> {
        let is_replaced = |path: &Field| {
            let first = path.name.split('.').next().unwrap_or_default();
            first == "expect" || heir.fields.iter().any(|&(name, _)| name == first)
        };
        let (mut data, scenario) = self.layered(BASE, &[]);
        let of_parent = scenario.as_ref().and_then(|scenario| scenario.get("set")).map_or(&[][..], Node::fields);
        let cancelled = of_parent.iter().filter(|path| is_replaced(path) && path.node.value != Value::Removed);
        let cancelled = cancelled.map(|path| (path.name.clone(), "None".to_owned()));

        let map_of = |paths| Node { span: Span::default(), value: Value::Map(Arc::new(paths)) };
        let of_flags: Vec<_> = overrides.iter().filter_map(|setting| data.read_override(setting)).collect();
        let mut merged = map_of(Vec::new());
        for mut path in self.paths_of_variant(variant).into_iter().chain(of_flags) {
            if !is_replaced(&path) && path.node.value != Value::Removed {
                respell_files(&path.name, &mut path.node, &data, way_to);
                merged.merge_as("set", &map_of(vec![path]));
            }
        }
        cancelled.chain(merged.fields().iter().map(|path| (path.name.clone(), path.node.to_string()))).collect()
    }
}

/// A file's name is read from the folder of the scenario that writes it.
fn respell_files(path: &str, node: &mut Node, data: &Data, way_to: &dyn Fn(&Path) -> String) {
    match (path, &mut node.value) {
        ("recording" | "map.file", Value::Text(file)) => *file = way_to(&data.sources.path_from(node.span, file)),
        ("map", Value::Record(_, fields)) => {
            for field in Arc::make_mut(fields) {
                respell_files(&format!("map.{}", field.name), &mut field.node, data, way_to);
            }
        }
        _ => {}
    }
}

fn put_last(set: &mut Vec<(String, String)>, path: &str, value: String) {
    set.retain(|(earlier, _)| earlier != path);
    set.push((path.to_owned(), value));
}

/// A field with a line for each item. Without items it is left out.
fn block(opening: &str, items: Vec<String>, closing: &str) -> Vec<String> {
    if items.is_empty() {
        return Vec::new();
    }
    let items = items.into_iter().map(|item| format!("    {item},"));
    [opening.to_owned()].into_iter().chain(items).chain([closing.to_owned()]).collect()
}
