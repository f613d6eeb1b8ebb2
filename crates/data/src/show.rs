//! A record with every layer and default applied, and the place that set each field.

use crate::decode::{BUILT_IN, Decoder, Shape, address};
use crate::diagnostic::{Problem, Problems};
use crate::document::Loaded;
use crate::layers::Data;
use crate::paths;
use crate::registry::Registry;
use crate::source::{Location, Sources};
use crate::tree::{Field, Node, Value};

pub struct Shown {
    /// The name of the registry's folder.
    pub registry: &'static str,
    pub key: String,
    /// Together they are the record in RON.
    pub lines: Vec<ShownLine>,
}

pub struct ShownLine {
    pub text: String,
    /// The path and the RON value of the field on this line; `None` for a line that only opens or closes brackets.
    pub field: Option<(String, String)>,
    /// `None` for a default.
    pub set_at: Option<Location>,
}

impl Data {
    pub(crate) fn show_all(&self) -> Vec<Shown> {
        self.show_where(|_, _| true)
    }

    fn show_where(&self, wanted: impl Fn(Registry, &str) -> bool) -> Vec<Shown> {
        let registries = &self.registries;
        let shown =
            registries.all_keys().filter(|&(registry, key)| wanted(registry, key)).filter_map(|(registry, key)| {
                let node = registries.resolve_like(registries.get(registry, key)?, &mut Problems::default());
                let lines = print(registry, &node, &Decoder::new(registries), &self.sources);
                Some(Shown { registry: registry.folder(), key: key.to_owned(), lines })
            });
        shown.collect()
    }

    /// The record of that key in each registry that has it.
    pub fn show(self, key: &str) -> Loaded<Vec<Shown>> {
        let (only, key) = paths::split_registry(key);
        let shown = self.show_where(|registry, known| known == key && only.is_none_or(|only| only == registry));
        self.with_catalog(|catalog, _, problems| {
            let registries = catalog.registries;
            Some(shown).filter(|shown| !shown.is_empty()).or_else(|| {
                let problem = Problem::error("DATA010", None, format!("no record has the key `{key}`"));
                let problem = problem.suggest(key, registries.all_keys().map(|(_, key)| key));
                let help =
                    "name the folders to look in with --data; `show` reads no scenario, so it cannot see a `define`";
                // A list of the choices would otherwise be lost to this help.
                problems.fail(Problem { label: problem.label.or(problem.help), help: Some(help.to_owned()), ..problem })
            })
        })
    }
}

fn print(registry: Registry, node: &Node, decoder: &Decoder, sources: &Sources) -> Vec<ShownLine> {
    decoder.notes.borrow_mut().shapes = Some(Default::default());
    registry.decode(decoder, node, &mut Problems::default());
    let shapes = decoder.notes.take().shapes.unwrap_or_default();
    let mut printer =
        Printer { shape_of: &|node| shapes.get(&address(node)).map(Vec::as_slice), sources, lines: Vec::new() };
    printer.value(node, registry.record(), "", 0);
    printer.lines
}

struct Printer<'a> {
    shape_of: &'a dyn Fn(&Node) -> Option<&'a [Shape]>,
    sources: &'a Sources,
    lines: Vec<ShownLine>,
}

impl Printer<'_> {
    /// `lead` is what stands before the value on its line.
    fn value(&mut self, node: &Node, lead: &str, path: &str, depth: usize) {
        let (indent, comma) = ("    ".repeat(depth), if depth == 0 { "" } else { "," });
        let named = |field: &'_ Field, lead| (lead, field.name.clone());
        let (brackets, parts): (_, Vec<_>) = match (&node.value, (self.shape_of)(node)) {
            (Value::Record(..), Some(shapes)) => (
                "()",
                with_defaults(node, shapes)
                    .map(|field| (named(field, format!("{}: ", field.name)), &field.node))
                    .collect(),
            ),
            (Value::Map(entries), _) => {
                let kept = entries.iter().filter(|entry| !entry.node.is_none());
                ("{}", kept.map(|entry| (named(entry, format!("{:?}: ", entry.name)), &entry.node)).collect())
            }
            _ => ("", Vec::new()),
        };
        if parts.is_empty() {
            let value = if brackets.is_empty() { node.to_string() } else { brackets.to_owned() };
            let set_at = (!node.span.is_built_in()).then(|| self.sources.locate(node.span));
            let text = format!("{indent}{lead}{value}{comma}");
            return self.lines.push(ShownLine { text, field: Some((path.to_owned(), value)), set_at });
        }
        let bracket = |text| ShownLine { text, field: None, set_at: None };
        self.lines.push(bracket(format!("{indent}{lead}{}", &brackets[..1])));
        for ((lead, name), part) in parts {
            self.value(part, &lead, &if path.is_empty() { name } else { format!("{path}.{name}") }, depth + 1);
        }
        self.lines.push(bracket(format!("{indent}{}{comma}", &brackets[1..])));
    }
}

/// The fields of a record in their usual order, less those that are neither set nor have a default.
fn with_defaults<'a>(record: &'a Node, shapes: &'a [Shape]) -> impl Iterator<Item = &'a Field> {
    shapes.iter().flat_map(move |(name, fields)| {
        let defaults = BUILT_IN.get(name).map_or(&[][..], Node::fields);
        fields.iter().filter_map(move |name| record.fields().iter().chain(defaults).find(|field| field.name == *name))
    })
}
