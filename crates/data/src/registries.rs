//! The registries: records by key, as trees that later layers patch.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Problem};
use crate::location::Span;
use crate::schema::Registry;
use crate::tree::Node;

#[derive(Clone, Default)]
pub(crate) struct Registries {
    records: [BTreeMap<String, Node>; 6],
    /// Where a file could not be read, a key that seems unknown may well be in it.
    incomplete: [bool; 6],
    patches: u32,
}

impl Registries {
    pub(crate) fn get(&self, registry: Registry, key: &str) -> Option<&Node> {
        self.records[registry as usize].get(key)
    }

    /// In key order.
    pub(crate) fn iter(&self, registry: Registry) -> impl Iterator<Item = (&str, &Node)> {
        self.records[registry as usize].iter().map(|(key, node)| (key.as_str(), node))
    }

    pub(crate) fn all_keys(&self) -> impl Iterator<Item = (Registry, &str)> {
        Registry::ALL.into_iter().flat_map(|registry| self.iter(registry).map(move |(key, _)| (registry, key)))
    }

    pub(crate) fn mark_incomplete(&mut self, registry: Registry) {
        self.incomplete[registry as usize] = true;
    }

    /// The error for a key that is not there; `None` if an earlier error may be the cause.
    pub(crate) fn unknown(&self, registry: Registry, key: &str, span: Span) -> Option<Problem> {
        let problem = Problem::error(Code::UnknownKey, span, format!("no {} has the key `{key}`", registry.noun()));
        let problem =
            problem.help(format!("define it in a `{}` folder that `data` leads to, or in `define`", registry.folder()));
        (!self.incomplete[registry as usize]).then(|| problem.suggest(key, self.iter(registry).map(|(key, _)| key)))
    }

    pub(crate) fn insert(&mut self, registry: Registry, key: &str, record: Node) {
        self.records[registry as usize].insert(key.to_owned(), record);
    }

    pub(crate) fn get_mut(&mut self, registry: Registry, key: &str) -> Option<&mut Node> {
        self.records[registry as usize].get_mut(key)
    }

    /// The number for the next patch. Of two values that do not go together, the one with the higher layer is blamed.
    pub(crate) fn next_layer(&mut self) -> u32 {
        self.patches += 1;
        self.patches
    }
}
