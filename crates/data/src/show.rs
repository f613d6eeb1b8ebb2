//! A record with every layer and default applied, and the place that set each field.

use crate::diagnostic::Problems;
use crate::inheritance::resolve_like;
use crate::location::Location;
use crate::registries::Registries;
use crate::schema::{FieldInfo, RecordInfo, Registry, Shape};
use crate::sources::Sources;
use crate::tree::{self, Node, Value};

pub struct Shown {
    pub registry: Registry,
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

/// The records that one build was made from.
#[derive(Clone)]
pub struct Records {
    pub(crate) registries: Registries,
    pub(crate) sources: Sources,
}

impl Records {
    pub fn shown(&self, wanted: impl Fn(Registry, &str) -> bool) -> Vec<Shown> {
        records(&self.registries, &self.sources, wanted)
    }
}

/// The records whose registry and key are `wanted`.
pub(crate) fn records(
    registries: &Registries,
    sources: &Sources,
    wanted: impl Fn(Registry, &str) -> bool,
) -> Vec<Shown> {
    let mut shown = Vec::new();
    for registry in Registry::ALL {
        for (key, record) in registries.iter(registry).filter(|&(key, _)| wanted(registry, key)) {
            let mut printer = Printer { sources, lines: Vec::new() };
            let record = resolve_like(registries, record, &mut Problems::default());
            printer.value(&record, Shape::Record(registry.info()), registry.record(), "", 0);
            shown.push(Shown { registry, key: key.to_owned(), lines: printer.lines });
        }
    }
    shown
}

struct Printer<'a> {
    sources: &'a Sources,
    lines: Vec<ShownLine>,
}

/// A field of a record, or an entry of a map.
struct Part<'a> {
    name: &'a str,
    /// What stands before the value on its line.
    lead: String,
    node: &'a Node,
    shape: Shape,
}

impl Printer<'_> {
    /// A record or a map gets a line for each of its parts, and any other value one line.
    fn value(&mut self, node: &Node, shape: Shape, lead: &str, path: &str, depth: usize) {
        let (indent, comma) = ("    ".repeat(depth), if depth == 0 { "" } else { "," });
        let (brackets, parts) = match (&node.value, shape) {
            (Value::Record(..), Shape::Record(record)) => ("()", fields(node, record)),
            (Value::Map(_), Shape::Map(item)) => ("{}", entries(node, item())),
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
        for Part { name, lead, node, shape } in parts {
            let path = if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
            self.value(node, shape, &lead, &path, depth + 1);
        }
        self.lines.push(bracket(format!("{indent}{}{comma}", &brackets[1..])));
    }
}

/// In the order of the schema, less the fields that are neither set nor have a default.
fn fields<'a>(node: &'a Node, record: &'static RecordInfo) -> Vec<Part<'a>> {
    let part = |(field, node): (&FieldInfo, _)| Part {
        name: field.name(),
        lead: format!("{}: ", field.name()),
        node,
        shape: (field.shape)(),
    };
    record.values_in(node).map(part).collect()
}

fn entries(map: &Node, shape: Shape) -> Vec<Part<'_>> {
    let kept = map.fields().iter().filter(|entry| !entry.node.is_none());
    kept.map(|entry| Part {
        name: &entry.name,
        lead: format!("{}: ", tree::quoted(&entry.name)),
        node: &entry.node,
        shape,
    })
    .collect()
}
