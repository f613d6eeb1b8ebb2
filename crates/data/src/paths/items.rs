//! Finds the one actor, line or expectation that a path leads into, without going through the others. A `set` with a
//! path for each of them then takes time in step with their number, and not with its square.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::tree::{Node, Value};

/// For each of a scenario's maps and lists that has been asked about, the place of each name in it.
#[derive(Default)]
pub(crate) struct ItemIndex(BTreeMap<String, Option<BTreeMap<String, usize>>>);

impl ItemIndex {
    /// Call it after any change that may have added, removed or renamed an item.
    pub(super) fn forget(&mut self) {
        self.0.clear();
    }

    /// The item of the scenario's field `collection` that `name` stands for; `None` if it takes a closer look to tell.
    pub(super) fn find<'n>(&mut self, scenario: &'n mut Node, collection: &str, name: &str) -> Option<&'n mut Node> {
        let Value::Record(_, fields) = &mut scenario.value else { return None };
        let node = &mut Arc::make_mut(fields).iter_mut().find(|field| field.name == collection)?.node;
        let places = self.0.entry(collection.to_owned()).or_insert_with(|| places_in(node)).as_ref()?;
        match &mut node.value {
            Value::Map(entries) => Some(&mut Arc::make_mut(entries)[*places.get(name)?].node),
            Value::List(items) => {
                let by_index = name.parse().ok().filter(|&index: &usize| index < items.len());
                Some(&mut Arc::make_mut(items)[by_index.or_else(|| places.get(name).copied())?])
            }
            _ => None,
        }
    }
}

/// `None` if a name has a dot in it, since a path's steps then do not tell where that name ends.
fn places_in(collection: &Node) -> Option<BTreeMap<String, usize>> {
    let of_entries = collection.fields().iter().map(|entry| Some(entry.name.as_str()));
    let of_items = collection.items().iter().map(|item| item.get("name").and_then(Node::text));
    let mut places = BTreeMap::new();
    for (place, name) in of_entries.chain(of_items).enumerate() {
        match name {
            Some(name) if name.contains('.') => return None,
            Some(name) => _ = places.entry(name.to_owned()).or_insert(place),
            None => {}
        }
    }
    Some(places)
}
