//! From a tree to records, through ordinary `serde` derives.
//!
//! `serde` stops at its first error. So each faulty value is reported and left out, and the decoding is tried again.

mod deserializer;
mod fault;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use crate::diagnostic::Problems;
use crate::records::Raw;
use crate::registry::Registries;
use crate::source::Span;
use crate::tree::{self, Node};

/// The names under which the types of `records` ask the deserializer for more than plain `serde` gives.
pub(crate) mod token {
    /// The index of the value's tree, which is kept for later.
    pub(crate) const RAW: &str = "$raw";
    /// A field that is read from the same record as its neighbours.
    pub(crate) const FLATTENED: &str = "$flattened";
    /// A number, followed by the name of its grain.
    pub(crate) const NUMBER: &str = "$number ";
}

/// The defaults of every record by its name, and the built-in records under `define`.
pub(crate) static BUILT_IN: LazyLock<Node> = LazyLock::new(|| {
    let text = include_str!("../records/defaults.ron");
    tree::parse(text, Span::default(), &mut Problems::default()).expect("defaults.ron is valid")
});

/// A decimal that was read, for the lint about rounding.
#[derive(Clone)]
pub(crate) struct Decimal {
    pub(crate) span: Span,
    pub(crate) value: f64,
    pub(crate) grain: &'static str,
    pub(crate) field: String,
    /// The name of the record that the field is in.
    pub(crate) record: &'static str,
}

/// A record's name in `defaults.ron`, and its fields.
pub(crate) type Shape = (&'static str, &'static [&'static str]);

/// What is learnt on the side while decoding.
#[derive(Default)]
pub(crate) struct Notes {
    raws: Vec<Node>,
    pub(crate) decimals: BTreeMap<Span, Decimal>,
    /// The default of each field that a patch wrote, by the place of the field's name.
    pub(crate) patched_defaults: BTreeMap<Span, &'static Node>,
    /// What each record was read as, by its [`address`]; only kept when it is `Some` to begin with.
    pub(crate) shapes: Option<BTreeMap<usize, Vec<Shape>>>,
}

pub(crate) struct Decoder<'a> {
    /// `None` for one layer on its own, which need not be complete and whose keys are not looked up.
    registries: Option<&'a Registries>,
    pub(crate) notes: RefCell<Notes>,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(registries: &'a Registries) -> Self {
        Self { registries: Some(registries), notes: RefCell::default() }
    }

    /// For checking the types and ranges of a layer that is about to be patched, as the patch could hide a fault.
    pub(crate) fn for_layer() -> Self {
        Self { registries: None, notes: RefCell::default() }
    }

    /// Gives what is sound of `node`, which messages call `name`.
    pub(crate) fn decode<T: DeserializeOwned>(&self, node: &Node, name: &str, problems: &mut Problems) -> Option<T> {
        let mut left_out = BTreeSet::new();
        loop {
            let fault = match T::deserialize(deserializer::Deserializer::new(self, &left_out, node, name)) {
                Ok(value) => return Some(value),
                Err(fault) => fault,
            };
            let culprit = fault.report(self.registries.is_some(), problems);
            if culprit == address(node) || !left_out.insert(culprit) || problems.is_full() {
                return None;
            }
        }
    }

    pub(crate) fn tree(&self, raw: Raw) -> Node {
        self.notes.borrow().raws[raw.0].clone()
    }
}

/// The names of the fields that a record may have.
pub(crate) fn fields_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let empty = Node { span: Span::default(), value: tree::Value::Record(None, Default::default()) };
    let decoder = Decoder::for_layer();
    decoder.notes.borrow_mut().shapes = Some(BTreeMap::new());
    decoder.decode::<T>(&empty, "", &mut Problems::default());
    let shapes = decoder.notes.take().shapes.unwrap_or_default();
    shapes.get(&address(&empty)).and_then(|shapes| shapes.first()).map_or(&[], |(_, fields)| fields)
}

/// What tells one node of a tree from the others.
pub(crate) fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}
