//! Every record of some data folders, with its layers and defaults applied, in a form for other programs.

mod json;
mod ron;
mod table;

use std::path::PathBuf;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Loaded, Problems};
use crate::inheritance::resolve_like;
use crate::layers::Data;
use crate::registries::Registries;
use crate::schema::{Registry, Shape};
use crate::tree::{Field, Node, Value};

/// Writing one of these says more than leaving it to its default: a spawn with a `pos` no longer appears beside whoever
/// summons it, and an ability with `own_timer` may have no `takes`.
const NOT_WRITTEN_OUT: [&str; 2] = ["pos", "takes"];

/// The records of one registry, in the order of their keys and without those that are built in.
pub struct Export {
    pub registry: Registry,
    records: Vec<Exported>,
}

struct Exported {
    key: String,
    /// With every default.
    full: Node,
    /// The same, as a file must have it to load as this record again.
    loadable: Node,
}

impl Data {
    /// One for each registry, even if it has no records.
    pub fn export(self) -> Loaded<Vec<Export>> {
        let Loaded { value, mut diagnostics } = self.clone().with_catalog(None, |_, _, _| Some(()));
        for (registry, patch) in self.written.iter() {
            if let Some(key) = patch.get("id").and_then(Node::text)
                && self.registries.get(*registry, key).is_some_and(|record| record.span.is_built_in())
            {
                let message = format!("this patch is not exported, because `{key}` is built in");
                let warning = Diagnostic::warning(Code::NotExported, self.sources.locate(patch.span), message);
                diagnostics.push(warning.help("define a record of your own with these values, and use that"));
            }
        }
        let export = |registry| {
            let own = self.registries.iter(registry).filter(|(_, record)| !record.span.is_built_in());
            Export {
                registry,
                records: own.map(|(key, it)| Exported::of(key, it, registry, &self.registries)).collect(),
            }
        };
        Loaded { value: value.map(|()| Registry::ALL.map(export).into()), diagnostics }
    }

    /// The files that were read.
    pub fn files(&self) -> &[PathBuf] {
        &self.sources.asked_for
    }
}

impl Export {
    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// An object by key.
    pub fn json(&self) -> String {
        let records = self.records.iter().map(|record| (record.key.clone(), json::of(&record.full)));
        format!("{:#}\n", serde_json::Value::Object(records.collect()))
    }

    /// A list, with a line for each field.
    pub fn ron(&self) -> String {
        let lines = self.records.iter().flat_map(|record| ron::lines_of(&record.loadable, self.registry));
        format!("[\n{}]\n", lines.map(|line| format!("    {line}\n")).collect::<String>())
    }

    /// The cells of a sheet, starting with the header.
    pub fn table(&self) -> Vec<Vec<String>> {
        table::of(self.records.iter().map(|record| &record.loadable), self.registry.info())
    }
}

impl Exported {
    fn of(key: &str, record: &Node, registry: Registry, registries: &Registries) -> Self {
        let resolved = |record| resolve_like(registries, record, &mut Problems::default());
        let parent =
            record.get("like").and_then(Node::text).and_then(|key| registries.get(registry, key)).map(resolved);
        let (record, shape) = (resolved(record), Shape::Record(registry.info()));
        let loadable = filled(&record, parent.as_ref(), shape, &NOT_WRITTEN_OUT);
        Self { key: key.to_owned(), full: filled(&record, None, shape, &[]), loadable }
    }
}

/// `node` with its defaults, but for those `left_out`, and with its fields in the order of the schema. A map's entry
/// that has been removed stays as `None` only if `like` would otherwise bring it back from `inherited`.
fn filled(node: &Node, inherited: Option<&Node>, shape: Shape, left_out: &[&str]) -> Node {
    let field = |name: &str, value: &Node, shape| Field {
        name: name.to_owned(),
        span: value.span,
        node: filled(value, inherited.and_then(|inherited| inherited.get(name)), shape, left_out),
    };
    let form = shape.forms().find(|form| matches!(form, Shape::Record(_)) == node.is_record()).unwrap_or(shape);
    let value = match (&node.value, form) {
        (Value::Record(..), Shape::Record(record)) => {
            let kept = record
                .values_in(node)
                .filter(|(it, value)| !(value.span.is_built_in() && left_out.contains(&it.name())));
            Value::Record(None, Arc::new(kept.map(|(it, value)| field(it.name(), value, (it.shape)())).collect()))
        }
        (Value::Map(entries), Shape::Map(item)) => {
            let kept = entries
                .iter()
                .filter(|it| !it.node.is_none() || inherited.is_some_and(|map| map.get(&it.name).is_some()));
            Value::Map(Arc::new(kept.map(|entry| field(&entry.name, &entry.node, item())).collect()))
        }
        (Value::List(items), Shape::List(item)) => {
            Value::List(Arc::new(items.iter().map(|node| filled(node, None, item(), left_out)).collect()))
        }
        (other, _) => other.clone(),
    };
    Node { span: node.span, value }
}
