//! What holds where no file says anything: each field's default, and the records that are built in.

use std::fmt::Write;
use std::sync::LazyLock;

use super::actor::{Actor, Archetype};
use super::describe::{FieldInfo, RecordInfo, Shape};
use super::director::{Director, TokenPool, WaveTable};
use super::numbers::Unit;
use super::numbers::unit::Coordinate;
use super::profile::{Tag, ThreatProfile};
use super::registry::Registry;
use super::scenario::Scenario;
use crate::diagnostic::Problems;
use crate::location::Span;
use crate::tree::{self, Field, Node};

const BUILT_IN_RECORDS: &str = r#"[
    ThreatProfile(id: "aggro:threat/standard"),
    Tag(id: "manifold:state.invulnerable", damage_taken: 0),
    Tag(id: "aggro:stunned", speed: 0, acts: false),
    Tag(id: "aggro:unreachable", reachable: false),
]"#;

/// A map from each record's name to its defaults, and from `define` to the built-in records. It is parsed as one text,
/// so that each value has a span of its own.
static BUILT_IN: LazyLock<Node> = LazyLock::new(|| {
    let mut text = format!("{{\"define\": {BUILT_IN_RECORDS},");
    for record in all_records() {
        let defaults = record.fields.iter().filter_map(|field| Some(format!("{}: {},", field.name(), field.default?)));
        let defaults: String = defaults.collect();
        if !defaults.is_empty() {
            write!(text, "\"{}\": ({defaults}),", record.name).expect("writing to a string does not fail");
        }
    }
    tree::parse(&(text + "}"), Span::default(), &mut Problems::default()).expect("every default is valid RON")
});

/// The fields of the record of this name that have a default, each with it.
pub(crate) fn defaults_of(record: &str) -> &'static [Field] {
    BUILT_IN.get(record).map_or(&[], Node::fields)
}

pub(crate) fn built_in_records() -> &'static [Node] {
    BUILT_IN.get("define").map_or(&[], Node::items)
}

/// Every record of the format, once.
pub fn all_records() -> Vec<&'static RecordInfo> {
    let mut found = Vec::new();
    for root in [Scenario::<Actor>::INFO].into_iter().chain(Registry::ALL.map(Registry::info)) {
        collect_records(Shape::Record(root), &mut found);
    }
    found
}

fn collect_records(shape: Shape, found: &mut Vec<&'static RecordInfo>) {
    match shape {
        Shape::Record(record) if found.iter().all(|known| known.name != record.name) => {
            found.push(record);
            record.fields.iter().for_each(|field| collect_records((field.shape)(), found));
        }
        Shape::List(item) | Shape::Map(item) => collect_records(item(), found),
        Shape::OneOf(shapes) => shapes.iter().for_each(|shape| collect_records(shape(), found)),
        Shape::Choice(choice) => {
            choice.variants.iter().flat_map(|variant| variant.parts).for_each(|part| collect_records(part(), found))
        }
        _ => {}
    }
}

impl RecordInfo {
    /// The fields of this record that `node` sets or that have a default, in the order of the schema.
    pub(crate) fn values_in<'a>(&'static self, node: &'a Node) -> impl Iterator<Item = (&'static FieldInfo, &'a Node)> {
        self.all_fields().into_iter().filter_map(|(owner, field)| {
            let found = node.fields().iter().chain(defaults_of(owner.name)).find(|found| found.name == field.name())?;
            Some((field, &found.node))
        })
    }
}

impl Shape {
    /// An actor as the record that it is. Any other shape stays as it is.
    pub(crate) fn opened(self) -> Self {
        if matches!(self, Self::Actor) { Self::Record(Actor::INFO) } else { self }
    }

    /// One of the two numbers of a [`Shape::Point`].
    pub(crate) fn coordinate() -> Self {
        Self::Number(Coordinate::INFO)
    }
}

impl Registry {
    pub fn info(self) -> &'static RecordInfo {
        match self {
            Self::Profiles => ThreatProfile::INFO,
            Self::Directors => Director::INFO,
            Self::WaveTables => WaveTable::INFO,
            Self::TokenPools => TokenPool::INFO,
            Self::Tags => Tag::INFO,
            Self::Archetypes => Archetype::INFO,
        }
    }
}
