//! Patching one tree with another. Records and maps merge by name, and everything else is replaced.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::copies::{SIDES, split_copy};
use super::{Field, Node, Value};
use crate::location::Span;
use crate::order::{Gather, Order};

impl Node {
    pub(crate) fn merge(&mut self, patch: &Node) {
        self.merge_as("", patch);
    }

    /// `name` is that of the field which holds this value. It decides where a map's new entries go.
    pub(crate) fn merge_as(&mut self, name: &str, patch: &Node) {
        match (&mut self.value, &patch.value) {
            (Value::Record(kind, fields), Value::Record(new_kind, new)) => {
                *kind = new_kind.clone().or(kind.take());
                merge_fields(Arc::make_mut(fields), new, Within::Record);
            }
            (Value::Map(entries), Value::Map(new)) => {
                let within = match name {
                    "does" => Within::Priorities,
                    "set" => Within::Paths,
                    "variants" => Within::Variants,
                    _ => Within::Map,
                };
                if SIDES.contains(&name) {
                    prepare_copies(Arc::make_mut(entries), new);
                }
                merge_fields(Arc::make_mut(entries), new, within);
            }
            _ => *self = patch.clone(),
        }
    }

    /// This tree, marked as set by a later layer.
    pub(crate) fn in_layer(&self, layer: u32) -> Node {
        self.with_spans(&|span| Span { layer, ..span })
    }

    pub(crate) fn with_spans(&self, change: &impl Fn(Span) -> Span) -> Node {
        let mut node = Node { span: change(self.span), ..self.clone() };
        match &mut node.value {
            Value::Tuple(_, items) | Value::List(items) => {
                Arc::make_mut(items).iter_mut().for_each(|item| *item = item.with_spans(change))
            }
            Value::Record(_, fields) | Value::Map(fields) => {
                for field in Arc::make_mut(fields) {
                    (field.span, field.node) = (change(field.span), field.node.with_spans(change));
                }
            }
            _ => {}
        }
        node
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Record,
    Map,
    /// A map whose new names go first.
    Priorities,
    /// A map that is applied in order, so that a later layer's entries must come last.
    Paths,
    /// A map of such maps.
    Variants,
}

/// A copy that has been changed by itself, such as `mage#2`, has an entry with a whole record of its own. That starts
/// as the record of `mage`, and gets each later patch for `mage` too.
fn prepare_copies(actors: &mut Vec<Field>, patch: &[Field]) {
    for (copy, (family, _)) in patch.iter().filter_map(|entry| Some((entry, split_copy(&entry.name)?))) {
        let record_of = |name: &str| actors.iter().find(|actor| actor.name == name).map(|actor| actor.node.clone());
        if let (None, Some(node)) = (record_of(&copy.name), record_of(family)) {
            actors.push(Field { node, ..copy.clone() });
        }
    }
    for copy in actors.iter_mut().filter(|actor| !actor.node.is_none()) {
        let Some((family, _)) = split_copy(&copy.name) else { continue };
        match patch.iter().find(|entry| entry.name == family) {
            Some(entry) if entry.node.is_none() => copy.node.value = Value::Removed,
            Some(entry) => copy.node.merge(&entry.node),
            None => {}
        }
    }
}

fn merge_fields(fields: &mut Vec<Field>, patch: &[Field], within: Within) {
    let mut unmatched: BTreeMap<_, _> = patch.iter().map(|new| (new.name.as_str(), new)).gather();
    for field in fields.iter_mut() {
        let Some(new) = unmatched.remove(field.name.as_str()) else { continue };
        let removes = within != Within::Record && new.node.is_none() && field.node.value != Value::None;
        let name = match within {
            Within::Record => &new.name,
            Within::Variants => "set",
            _ => "",
        };
        field.node.merge_as(name, &new.node);
        if removes {
            // The mark stays, so that it also removes what `like` brings in later.
            field.node.value = Value::Removed;
        }
    }
    let added = patch.iter().filter(|new| unmatched.contains_key(new.name.as_str())).cloned();
    let at = if within == Within::Priorities { 0 } else { fields.len() };
    fields.splice(at..at, added);
    if within == Within::Paths {
        let places: BTreeMap<_, _> = patch.iter().enumerate().map(|(place, new)| (&new.name, place)).gather();
        fields.order_by_key(|field| places.get(&field.name).copied());
    }
}
