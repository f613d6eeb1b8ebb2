//! *Knobs*: the numbers that a fight reads, each with the path that changes it.

use std::collections::{BTreeMap, BTreeSet};

use aggro_rules::units::TickRate;
use rust_decimal::Decimal;

use crate::diagnostic::Problems;
use crate::document::{Document, tick_rate_of};
use crate::inheritance::resolve_like;
use crate::layers::{Data, Override};
use crate::location::{Location, Span};
use crate::order::Gather;
use crate::schema::{Actor, Least, NumberInfo, RecordInfo, Registry, Scenario, Shape};
use crate::tree::copies::split_copy;
use crate::tree::{Node, Value};

/// The fields of a scenario that hold knobs. The others say how it is played, or ask questions of it.
const SOURCES: [&str; 7] = ["params", "vars", "party", "creatures", "directors", "script", "also"];
/// A position is no knob. `like` has been merged in, and the other two name a tag without using it.
const PASSED_OVER: [&str; 4] = ["pos", "like", "untag", "immune_to"];

#[derive(Clone)]
pub struct Knob {
    pub path: String,
    pub value: Decimal,
    pub unit: &'static str,
    /// The smallest step that the fight can tell, and the ends of the field's range.
    pub grain: Decimal,
    pub least: Decimal,
    pub most: Decimal,
    pub meaning: &'static str,
    /// `None` for a default.
    pub set_at: Option<Location>,
    /// The registry of the record that it is in; `None` if its path starts at the scenario.
    pub registry: Option<Registry>,
    /// The start of its path that names that record; empty if its path starts at the scenario.
    pub record: String,
    /// Whether its path sets several numbers at once, as `party.dps.start` may.
    pub is_shared: bool,
    span: Span,
}

impl Document {
    /// The scenario's own come first, and then those of the records that it uses. A number that is a formula is left
    /// out, since its params are the knobs.
    pub fn knobs(&self, variant: &str, overrides: &[Override]) -> Vec<Knob> {
        let (data, Some(scenario)) = self.layered(variant, overrides) else { return Vec::new() };
        let rate = tick_rate_of(&scenario);
        let mut finder = Finder {
            data: &data,
            rate,
            registry: None,
            record: String::new(),
            knobs: Vec::new(),
            used: Vec::new(),
            seen: BTreeSet::new(),
        };
        for name in SOURCES {
            if let Some((node, field)) = scenario.get(name).zip(Scenario::<Actor>::INFO.field(name)) {
                finder.value(node, (field.shape)(), name, field.meaning());
            }
        }
        let mut next = 0;
        while let Some((registry, key)) = finder.used.get(next).cloned() {
            finder.record(registry, &key);
            next += 1;
        }
        let own = without_unchanged_copies(finder.knobs);
        [shared_knobs(&data, &own), own].concat()
    }
}

/// Of a copy such as `party.mage#2`, only the numbers that it does not share with `party.mage` are knobs.
fn without_unchanged_copies(mut knobs: Vec<Knob>) -> Vec<Knob> {
    let spans: BTreeMap<_, _> = knobs.iter().map(|knob| (knob.path.clone(), knob.span)).gather();
    knobs.retain(|knob| {
        let [side, name, rest] = knob.path.splitn(3, '.').collect::<Vec<_>>()[..] else { return true };
        let shared = split_copy(name).and_then(|(family, _)| spans.get(&format!("{side}.{family}.{rest}")));
        !shared.is_some_and(|shared| shared.is_same_text(knob.span))
    });
    knobs
}

/// A path such as `party.dps.start` sets several numbers, and whoever wrote it thinks of those as one.
fn shared_knobs(data: &Data, knobs: &[Knob]) -> Vec<Knob> {
    let mut paths = BTreeSet::new();
    let shared = data.shared_paths.iter().rev().filter(|path| paths.insert(&path.name)).filter_map(|path| {
        let mut reached = knobs.iter().filter(|knob| knob.span.is_same_text(path.node.span));
        Some(Knob { path: path.name.clone(), is_shared: true, ..reached.next()?.clone() })
            .filter(|_| reached.next().is_some())
    });
    shared.collect()
}

struct Finder<'a> {
    data: &'a Data,
    rate: TickRate,
    /// Those of the record that is being gone through.
    registry: Option<Registry>,
    record: String,
    knobs: Vec<Knob>,
    /// The records that have been named so far, in that order and as a set.
    used: Vec<(Registry, String)>,
    seen: BTreeSet<(usize, String)>,
}

impl Finder<'_> {
    fn note_use(&mut self, registry: Registry, key: &str) {
        if self.seen.insert((registry as usize, key.to_owned())) {
            self.used.push((registry, key.to_owned()));
        }
    }

    fn record(&mut self, registry: Registry, key: &str) {
        let registries = &self.data.registries;
        let Some(node) = registries.get(registry, key) else { return };
        let is_in_several = Registry::ALL.iter().filter(|&&it| registries.get(it, key).is_some()).count() > 1;
        let path = if is_in_several { format!("{}/{key}", registry.folder()) } else { key.to_owned() };
        (self.registry, self.record) = (Some(registry), path.clone());
        self.fields(node, registry.info(), &path);
        if registry == Registry::WaveTables {
            let entries = node.get("entries").map_or(&[][..], Node::fields).iter().filter(|it| !it.node.is_none());
            entries.for_each(|entry| self.note_use(Registry::Archetypes, &entry.name));
        }
    }

    fn fields(&mut self, node: &Node, record: &'static RecordInfo, path: &str) {
        if node.get("enabled").is_some_and(|enabled| enabled.value == Value::Bool(false)) {
            return;
        }
        let node = resolve_like(&self.data.registries, node, &mut Problems::default());
        for (field, value) in record.values_in(&node).filter(|(field, _)| !PASSED_OVER.contains(&field.name())) {
            self.value(value, (field.shape)(), &format!("{path}.{}", field.name()), field.meaning());
        }
    }

    fn value(&mut self, node: &Node, shape: Shape, path: &str, meaning: &'static str) {
        let mut part = |name: &str, node, shape| self.value(node, shape, &format!("{path}.{name}"), meaning);
        match (&node.value, shape.opened()) {
            (Value::Map(entries), Shape::Map(item)) => entries.iter().for_each(|it| part(&it.name, &it.node, item())),
            (Value::List(items), Shape::List(item)) => {
                for (index, node) in items.iter().enumerate() {
                    part(&node.get("name").and_then(Node::text).map_or(index.to_string(), str::to_owned), node, item());
                }
            }
            (Value::Tuple(None, ends), Shape::Range(number) | Shape::Number(number)) => {
                ends.iter().zip(["0", "1"]).for_each(|(end, index)| part(index, end, Shape::Number(number)));
                if let (Shape::Range(_), [.., low, high]) = (shape, &mut self.knobs[..])
                    && ends.iter().all(|end| end.number().is_some())
                {
                    (low.most, high.least) = (high.value, low.value);
                }
            }
            (Value::Tuple(Some(name), parts), Shape::Choice(choice)) => {
                // A name that is no variant is the wrapper `NumberProvider`.
                let shapes = choice.variants.iter().find(|variant| variant.name == name).map(|variant| variant.parts);
                for (index, node) in parts.iter().enumerate() {
                    part(
                        &index.to_string(),
                        node,
                        shapes.and_then(|shapes| shapes.get(index)).map_or(shape, |it| it()),
                    );
                }
            }
            (Value::Record(..), Shape::Record(record)) => self.fields(node, record, path),
            (Value::Text(_), Shape::Record(record)) => {
                record.field("key").into_iter().for_each(|key| self.value(node, (key.shape)(), path, meaning));
            }
            (Value::Text(key), Shape::Key(registry)) => self.note_use(registry, key),
            (_, Shape::OneOf(_)) => shape.forms().for_each(|form| self.value(node, form, path, meaning)),
            (_, Shape::Range(number) | Shape::Number(number)) => self.number(node, number, path, meaning),
            _ => {}
        }
    }

    fn number(&mut self, node: &Node, number: NumberInfo, path: &str, meaning: &'static str) {
        let Some(value) = node.number() else { return };
        let grain = Decimal::ONE / number.grain.per_one(self.rate);
        self.knobs.push(Knob {
            path: path.to_owned(),
            value: value.normalize(),
            unit: number.unit,
            grain,
            least: if let Least::From(least) = number.least { least.into() } else { grain.round_dp(6) },
            most: number.most.into(),
            meaning,
            set_at: (!node.span.is_built_in()).then(|| self.data.sources.locate(node.span)),
            registry: self.registry,
            record: self.record.clone(),
            is_shared: false,
            span: node.span,
        });
    }
}
