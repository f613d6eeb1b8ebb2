//! From a tree to records, through ordinary `serde` derives.
//!
//! `serde` stops at its first error. So each faulty value is reported and left out, and the decoding is tried again.

mod deserializer;
mod fault;
mod formulas;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;

use self::formulas::Formulas;
pub(crate) use self::formulas::NO_COPY;
use crate::diagnostic::{Problem, Problems};
use crate::location::Span;
use crate::params::Params;
use crate::registries::Registries;
use crate::schema::{self, Raw, Registry};
use crate::tree::Node;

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

/// What is learnt on the side while decoding.
#[derive(Default)]
pub(crate) struct Notes {
    raws: Vec<Node>,
    pub(crate) decimals: BTreeMap<Span, Decimal>,
    /// The default of each field that a patch wrote, by the place of the field's name.
    pub(crate) patched_defaults: BTreeMap<Span, &'static Node>,
}

pub(crate) struct Decoder<'a> {
    /// `None` for one layer on its own, which need not be complete and whose keys are not looked up.
    registries: Option<&'a Registries>,
    formulas: Formulas<'a>,
    pub(crate) notes: RefCell<Notes>,
}

impl<'a> Decoder<'a> {
    /// Without `params`, formulas are checked but not worked out, and stand for some number in range.
    pub(crate) fn new(registries: &'a Registries, params: Option<&'a Params>) -> Self {
        Self {
            registries: Some(registries),
            formulas: params.map(Formulas::new).unwrap_or_default(),
            notes: RefCell::default(),
        }
    }

    /// For checking the types and ranges of a layer that is about to be patched, as the patch could hide a fault.
    pub(crate) fn for_layer() -> Self {
        Self { registries: None, formulas: Formulas::default(), notes: RefCell::default() }
    }

    /// Gives what is sound of `node`, which messages call `name`.
    pub(crate) fn decode<T: DeserializeOwned>(&self, node: &Node, name: &str, problems: &mut Problems) -> Option<T> {
        let value = self.decode_sound_parts(node, name, problems);
        problems.absorb(self.formulas.warnings.take());
        value
    }

    /// As [`Self::decode`], for the record of one copy of an actor. Also returns whether any formula read `copy`.
    pub(crate) fn decode_copy<T: DeserializeOwned>(
        &self,
        node: &Node,
        name: &str,
        copy: u32,
        problems: &mut Problems,
    ) -> (Option<T>, bool) {
        self.formulas.copy.set(Some(copy));
        self.formulas.has_read_copy.set(false);
        let value = self.decode(node, name, problems);
        self.formulas.copy.set(None);
        (value, self.formulas.has_read_copy.get())
    }

    /// Runs `decode` on a record whose params need exist only if it is used. Also returns an error for each that does
    /// not. The formulas that read one stand for some number in range.
    pub(crate) fn leniently<T>(&self, decode: impl FnOnce() -> T) -> (T, Vec<Problem>) {
        self.formulas.lacking.replace(Some(Vec::new()));
        (decode(), self.formulas.lacking.take().unwrap_or_default())
    }

    fn decode_sound_parts<T: DeserializeOwned>(&self, node: &Node, name: &str, problems: &mut Problems) -> Option<T> {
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

    /// Decodes a record of a registry only to find its errors.
    pub(crate) fn check(&self, registry: Registry, node: &Node, problems: &mut Problems) {
        match registry {
            Registry::Profiles => drop(self.decode::<schema::ThreatProfile>(node, "", problems)),
            Registry::Directors => drop(self.decode::<schema::Director>(node, "", problems)),
            Registry::WaveTables => drop(self.decode::<schema::WaveTable>(node, "", problems)),
            Registry::TokenPools => drop(self.decode::<schema::TokenPool>(node, "", problems)),
            Registry::Tags => drop(self.decode::<schema::Tag>(node, "", problems)),
            Registry::Archetypes => drop(self.decode::<schema::Archetype>(node, "", problems)),
        }
    }

    pub(crate) fn tree(&self, raw: Raw) -> Node {
        self.notes.borrow().raws[raw.0].clone()
    }
}

/// What tells one node of a tree from the others.
fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}
