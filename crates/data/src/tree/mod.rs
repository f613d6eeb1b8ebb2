//! RON as a tree whose values know where they were written. Unlike `ron::Value` it keeps the names of enum values.

mod brackets;
pub(crate) mod copies;
pub(crate) mod hints;
mod lexing;
mod merge;
mod parse;
mod print;

use std::sync::Arc;

pub(crate) use lexing::{after_space, is_blank};
pub use parse::advice;
pub(crate) use parse::{first_record_name, parse, read_number};
pub use print::quoted;

use crate::location::Span;

/// Cloning is cheap: the children are shared until they are changed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub(crate) span: Span,
    pub(crate) value: Value,
}

/// `Some(x)` is just `x`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    None,
    /// A map's entry that a `None` has removed.
    Removed,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(String),
    /// A bare name, such as `Chase`.
    Word(String),
    Tuple(Option<String>, Arc<Vec<Node>>),
    List(Arc<Vec<Node>>),
    Record(Option<String>, Arc<Vec<Field>>),
    Map(Arc<Vec<Field>>),
}

/// A record's field or a map's entry.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) node: Node,
}

impl Node {
    /// Empty unless it is a record or a map.
    pub(crate) fn fields(&self) -> &[Field] {
        match &self.value {
            Value::Record(_, fields) | Value::Map(fields) => fields,
            _ => &[],
        }
    }

    /// Empty unless it is a list or a tuple.
    pub(crate) fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) | Value::Tuple(_, items) => items,
            _ => &[],
        }
    }

    /// A field or entry, unless it is absent or `None`.
    pub(crate) fn get(&self, name: &str) -> Option<&Node> {
        self.fields().iter().find(|field| field.name == name).map(|field| &field.node).filter(|node| !node.is_none())
    }

    pub(crate) fn is_none(&self) -> bool {
        matches!(self.value, Value::None | Value::Removed)
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// This record less one field.
    pub(crate) fn without(&self, name: &str) -> Node {
        let mut node = self.clone();
        if let Value::Record(_, fields) = &mut node.value {
            Arc::make_mut(fields).retain(|field| field.name != name);
        }
        node
    }

    /// This record less the name before its brackets.
    pub(crate) fn unnamed(mut self) -> Node {
        if let Value::Record(name, _) = &mut self.value {
            *name = None;
        }
        self
    }

    pub(crate) fn is_record(&self) -> bool {
        matches!(self.value, Value::Record(..))
    }
}
