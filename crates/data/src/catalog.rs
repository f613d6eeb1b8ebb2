//! The registries' records, decoded and checked whether or not a scenario uses them.

use std::collections::BTreeMap;

use aggro_sim::encounter::{PoolId, ProfileId, TagId};
use serde::de::DeserializeOwned;

use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::inheritance;
use crate::registries::Registries;
use crate::schema::Registry;
use crate::schema::{Archetype, Director, Tag, ThreatProfile, TokenPool, WaveTable};

/// A record that could not be decoded at all is absent, and an error says why.
pub(crate) struct Catalog<'a> {
    pub(crate) registries: &'a Registries,
    pub(crate) profiles: BTreeMap<&'a str, ThreatProfile>,
    pub(crate) directors: BTreeMap<&'a str, Director>,
    pub(crate) wave_tables: BTreeMap<&'a str, WaveTable>,
    pub(crate) pools: BTreeMap<&'a str, TokenPool>,
    pub(crate) tags: BTreeMap<&'a str, Tag>,
    /// Each has only the abilities that it writes or changes itself, so these serve for checking and not for fights.
    pub(crate) archetypes: Vec<Archetype>,
    /// The place of each tag, pool and profile in its own map above, by its registry and key.
    indices: BTreeMap<(usize, &'a str), usize>,
}

impl<'a> Catalog<'a> {
    pub(crate) fn read(registries: &'a Registries, decoder: &Decoder, problems: &mut Problems) -> Self {
        let mut catalog = Self {
            registries,
            profiles: decode_all(Registry::Profiles, registries, decoder, problems),
            directors: decode_all(Registry::Directors, registries, decoder, problems),
            wave_tables: decode_all(Registry::WaveTables, registries, decoder, problems),
            pools: decode_all(Registry::TokenPools, registries, decoder, problems),
            tags: decode_all(Registry::Tags, registries, decoder, problems),
            archetypes: Vec::new(),
            indices: BTreeMap::new(),
        };
        for (key, node) in inheritance::own_parts(registries, problems) {
            catalog.archetypes.extend(decoder.decode(&node, key, problems));
        }
        catalog.indices = indices_of(Registry::Tags, &catalog.tags)
            .chain(indices_of(Registry::TokenPools, &catalog.pools))
            .chain(indices_of(Registry::Profiles, &catalog.profiles))
            .collect();
        catalog.directors.values().for_each(|director| catalog.check_director(director, problems));
        for (key, table) in &catalog.wave_tables {
            if table.entries.iter().all(|(_, entry)| entry.weight.written.is_zero()) {
                let span =
                    table.entries.iter().fold(table.entries.span, |span, (_, entry)| entry.weight.span.or_later(span));
                let problem =
                    Problem::error(Code::OutOfRange, span, format!("the total weight of `{key}` must be above 0"));
                problems.missing::<()>(&["entries"], problem.help("give it an entry with a `weight`"));
            }
        }
        catalog
    }

    /// An encounter holds all the tags, in key order.
    pub(crate) fn tag_id(&self, key: &str) -> Option<TagId> {
        self.indices.get(&(Registry::Tags as usize, key)).copied().map(TagId::new)
    }

    pub(crate) fn pool_id(&self, key: &str) -> Option<PoolId> {
        self.indices.get(&(Registry::TokenPools as usize, key)).copied().map(PoolId::new)
    }

    pub(crate) fn profile_id(&self, key: &str) -> Option<ProfileId> {
        self.indices.get(&(Registry::Profiles as usize, key)).copied().map(ProfileId::new)
    }

    fn check_director(&self, director: &Director, problems: &mut Problems) {
        let Director { intensity, budget, spawn, .. } = director;
        let (fade, peak) = (intensity.fade_threshold, intensity.peak_threshold);
        if fade.written > peak.written {
            let message =
                format!("`fade_threshold` ({}) must be at most `peak_threshold` ({})", fade.written, peak.written);
            let problem = Problem::error(Code::OutOfRange, fade.span.or_later(peak.span), message);
            problems
                .missing::<()>(&["fade_threshold", "peak_threshold"], problem.help("lower the one or raise the other"));
        }
        if budget.initial.written > budget.max.written {
            let message = format!(
                "the budget's `max` ({}) must be at least `initial` ({})",
                budget.max.written, budget.initial.written
            );
            let problem = Problem::error(Code::OutOfRange, budget.max.span.or_later(budget.initial.span), message);
            problems.missing::<()>(&["initial", "max"], problem.help("raise the one or lower the other"));
        }
        if !spawn.never_visible.value {
            let problem = Problem::error(Code::OutOfRange, spawn.never_visible.span, "`never_visible` must stay true");
            problems.add(problem.help("to use a spawner that is in sight, mark it `covered: true`"));
        }
        for table in director.population.phases().filter_map(|(_, phase)| phase.wave_table.as_ref()) {
            self.check_affordable(&table.0, director, problems);
        }
    }

    /// A director keeps a draw until it can pay, so one that it never can would stop it for good.
    pub(crate) fn check_affordable(&self, table: &str, director: &Director, problems: &mut Problems) {
        let max = director.budget.max;
        for (archetype, entry) in self.wave_tables.get(table).iter().flat_map(|table| table.entries.iter()) {
            if entry.cost.get() > max.get() {
                let (cost, key) = (entry.cost.written, &director.id.value);
                let message = format!(
                    "the `cost` of `{}` ({cost}) is above the `budget.max` of `{key}` ({})",
                    *archetype.0, max.written
                );
                let problem = Problem::error(Code::OutOfRange, entry.cost.span.or_later(max.span), message);
                // A faulty `max` has its default in its place.
                if !(max.span.is_built_in() && problems.has_pruned(&["max", "budget"])) {
                    problems.add(problem.label("it could never be paid").help("lower the cost or raise the budget"));
                }
            }
        }
    }
}

fn decode_all<'a, T: DeserializeOwned>(
    registry: Registry,
    registries: &'a Registries,
    decoder: &Decoder,
    problems: &mut Problems,
) -> BTreeMap<&'a str, T> {
    registries.iter(registry).filter_map(|(key, node)| Some((key, decoder.decode(node, key, problems)?))).collect()
}

fn indices_of<'a, T>(
    registry: Registry,
    records: &BTreeMap<&'a str, T>,
) -> impl Iterator<Item = ((usize, &'a str), usize)> {
    records.keys().enumerate().map(move |(index, &key)| ((registry as usize, key), index))
}
