//! The registries: records by key, as trees that later layers patch.

use std::collections::BTreeMap;

use crate::decode::{BUILT_IN, Decoder};
use crate::diagnostic::{Problem, Problems};
use crate::records;
use crate::source::{Sources, Span};
use crate::tree::{Node, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Registry {
    Profiles,
    Directors,
    WaveTables,
    TokenPools,
    Tags,
    Archetypes,
}

impl Registry {
    pub(crate) const ALL: [Self; 6] =
        [Self::Profiles, Self::Directors, Self::WaveTables, Self::TokenPools, Self::Tags, Self::Archetypes];

    pub(crate) fn folder(self) -> &'static str {
        ["threat_profiles", "directors", "wave_tables", "token_pools", "tags", "archetypes"][self as usize]
    }

    pub(crate) fn record(self) -> &'static str {
        ["ThreatProfile", "Director", "WaveTable", "TokenPool", "Tag", "Archetype"][self as usize]
    }

    fn noun(self) -> &'static str {
        ["threat profile", "director", "wave table", "token pool", "tag", "archetype"][self as usize]
    }

    pub(crate) fn of_folder(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|registry| registry.folder().eq_ignore_ascii_case(name))
    }

    pub(crate) fn canonical_record(written: &str) -> &str {
        if written == "DirectorDef" { "Director" } else { written }
    }

    /// Decodes a record of this registry for the sake of its errors and the decoder's notes.
    pub(crate) fn decode(self, decoder: &Decoder, node: &Node, problems: &mut Problems) {
        match self {
            Self::Profiles => drop(decoder.decode::<records::ThreatProfile>(node, "", problems)),
            Self::Directors => drop(decoder.decode::<records::Director>(node, "", problems)),
            Self::WaveTables => drop(decoder.decode::<records::WaveTable>(node, "", problems)),
            Self::TokenPools => drop(decoder.decode::<records::TokenPool>(node, "", problems)),
            Self::Tags => drop(decoder.decode::<records::Tag>(node, "", problems)),
            Self::Archetypes => drop(decoder.decode::<records::Archetype>(node, "", problems)),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Registries {
    records: [BTreeMap<String, Node>; 6],
    /// Where a file could not be read, a key that seems unknown may well be in it.
    incomplete: [bool; 6],
    patches: u32,
}

impl Registries {
    pub(crate) fn built_in() -> Self {
        let mut registries = Self::default();
        for node in BUILT_IN.get("define").map_or(&[][..], Node::items) {
            registries.define_named(node, &Sources::default(), &mut Problems::default());
        }
        registries
    }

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
        let problem = Problem::error("DATA010", span, format!("no {} has the key `{key}`", registry.noun()));
        let problem =
            problem.help(format!("define it in a `{}` folder that `data` leads to, or in `define`", registry.folder()));
        (!self.incomplete[registry as usize]).then(|| problem.suggest(key, self.iter(registry).map(|(key, _)| key)))
    }

    /// An item of `define`, whose record name says which registry it is for.
    pub(crate) fn define_named(&mut self, node: &Node, sources: &Sources, problems: &mut Problems) {
        let written =
            if let Value::Record(Some(name), _) = &node.value { Registry::canonical_record(name) } else { "" };
        match Registry::ALL.into_iter().find(|registry| registry.record() == written) {
            Some(registry) => self.define(registry, node, sources, problems),
            None => {
                let problem = Problem::error("wrong-type", node.span, "a record in `define` must say what it is");
                problems.add(problem.suggest(written, Registry::ALL.map(Registry::record)));
                self.incomplete = [true; 6];
            }
        }
    }

    pub(crate) fn define(&mut self, registry: Registry, node: &Node, sources: &Sources, problems: &mut Problems) {
        let Some((key, span)) = self.id_of(registry, node, problems) else { return };
        if let Some(first) = self.get(registry, key) {
            let place = if first.span.is_built_in() {
                "built in".to_owned()
            } else {
                format!("defined at {}", sources.locate(first.span))
            };
            let problem = Problem::error("repeated", span, format!("the {} `{key}` is defined twice", registry.noun()));
            let help = "to change it, use `set`, or a file whose name ends in .update.ron";
            return problems.add(problem.label(format!("it is already {place}")).help(help));
        }
        let is_part = |part: &str| !part.is_empty() && !part.contains(|c: char| c.is_whitespace() || c.is_control());
        if !key.split_once(':').is_some_and(|(owner, name)| is_part(owner) && is_part(name)) {
            let problem = Problem::error("bad-name", span, format!("the id `{key}` is not a key"));
            problems.add(problem.help("write the mod's name, a colon and a name, without spaces: \"crypt:ogre\""));
        } else if key.starts_with("aggro:") && !span.is_built_in() {
            let problem = Problem::error("bad-name", span, "the namespace `aggro:` is kept for built-in records");
            problems.add(problem.help("put the name of your game or mod before the colon"));
        }
        self.records[registry as usize].insert(key.to_owned(), node.clone());
    }

    /// A record of an `.update.ron` or `.final.ron` file. Gives the error if nothing has its id.
    pub(crate) fn update(&mut self, registry: Registry, patch: &Node, problems: &mut Problems) -> Option<Problem> {
        let (key, span) = self.id_of(registry, patch, problems)?;
        if self.get(registry, key).is_none() {
            let problem = self.unknown(registry, key, span)?;
            return Some(Problem { message: format!("{}, so it cannot be patched", problem.message), ..problem });
        }
        // The record keeps the place of its `id`, so that it is still found where it was defined.
        self.patch(registry, key, &patch.without("id"), problems);
        None
    }

    pub(crate) fn patch(&mut self, registry: Registry, key: &str, patch: &Node, problems: &mut Problems) {
        let patch = patch.in_layer(self.next_layer());
        if let Some(record) = self.records[registry as usize].get_mut(key) {
            registry.decode(&Decoder::for_layer(), record, problems);
            record.merge(&patch);
        }
    }

    pub(crate) fn next_layer(&mut self) -> u32 {
        self.patches += 1;
        self.patches
    }

    fn id_of<'a>(&mut self, registry: Registry, node: &'a Node, problems: &mut Problems) -> Option<(&'a str, Span)> {
        if let Some(id) = node.get("id").filter(|_| node.is_record())
            && let Some(key) = id.text()
        {
            return Some((key, id.span));
        }
        self.mark_incomplete(registry);
        registry.decode(&Decoder::for_layer(), node, problems);
        let problem = Problem::error("missing-field", node.span, format!("this {} needs an `id`", registry.noun()));
        problems.missing(&["id"], problem.help(format!("write {}(id: \"mod:name\", …)", registry.record())))
    }

    /// An actor's record merged over the archetypes that it is like.
    pub(crate) fn resolve_like(&self, actor: &Node, problems: &mut Problems) -> Node {
        let mut chain = vec![actor];
        let mut keys: Vec<&str> = actor.get("id").and_then(Node::text).into_iter().collect();
        while let Some(like) = chain[chain.len() - 1].get("like")
            && let Some(key) = like.text()
            && let Some(parent) = self.get(Registry::Archetypes, key)
        {
            if let Some(first) = keys.iter().position(|&earlier| earlier == key) {
                let message = format!("`like` goes round in a circle: {} → {key}", keys[first..].join(" → "));
                // Every way into the circle would find it again, so only its first key reports it.
                if first == 0 && keys.iter().all(|&other| key <= other) {
                    problems.add(Problem::error("cycle", like.span, message).help("remove one of these links"));
                }
                break;
            }
            keys.push(key);
            chain.push(parent);
        }
        let Some((eldest, heirs)) = chain.split_last().filter(|(_, heirs)| !heirs.is_empty()) else {
            return actor.clone();
        };
        let mut merged = eldest.without("id").unnamed();
        for heir in heirs.iter().skip(1).rev() {
            merged.merge(&heir.without("id").unnamed());
        }
        merged.merge(actor);
        Node { span: actor.span, ..merged }
    }
}
