//! The registries' records, decoded and checked whether or not a scenario uses them.

use std::collections::BTreeMap;

use aggro_sim::encounter::{PoolId, ProfileId, TagId};
use serde::de::DeserializeOwned;

use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::inheritance;
use crate::order::Gather;
use crate::registries::Registries;
use crate::schema::Registry;
use crate::schema::{Archetype, Director, Tag, ThreatProfile, TokenPool, WaveTable};

/// By registry and key, the errors for the params that a record reads and the scenario lacks. They count only if the
/// record is used. Until then its formulas stand for any number, so nothing may be concluded from its values.
type Lacking<'a> = BTreeMap<(usize, &'a str), Vec<Problem>>;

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
    lacking: Lacking<'a>,
}

impl<'a> Catalog<'a> {
    pub(crate) fn read(registries: &'a Registries, decoder: &Decoder, problems: &mut Problems) -> Self {
        let mut lacking = Lacking::new();
        let mut catalog = Self {
            registries,
            profiles: decode_all(Registry::Profiles, registries, decoder, &mut lacking, problems),
            directors: decode_all(Registry::Directors, registries, decoder, &mut lacking, problems),
            wave_tables: decode_all(Registry::WaveTables, registries, decoder, &mut lacking, problems),
            pools: decode_all(Registry::TokenPools, registries, decoder, &mut lacking, problems),
            tags: decode_all(Registry::Tags, registries, decoder, &mut lacking, problems),
            archetypes: Vec::new(),
            indices: BTreeMap::new(),
            lacking,
        };
        for (key, node) in inheritance::own_parts(registries, problems) {
            catalog.archetypes.extend(decoder.leniently(|| decoder.decode_copy(&node, key, 1, problems).0).0);
        }
        catalog.indices = indices_of(Registry::Tags, &catalog.tags)
            .chain(indices_of(Registry::TokenPools, &catalog.pools))
            .chain(indices_of(Registry::Profiles, &catalog.profiles))
            .gather();
        for (_, director) in catalog.directors.iter().filter(|(key, _)| catalog.is_known(Registry::Directors, key)) {
            catalog.check_director(director, problems);
        }
        for shares in
            catalog.tags.values().filter_map(|tag| Some(&tag.diminishes.as_ref()?.to)).filter(|to| to.is_empty())
        {
            let problem = Problem::error(Code::BadValue, shares.span, "`to` needs at least one share");
            problems.missing::<()>(
                &["to"],
                problem.help("for half the time, then a quarter, and then none, write [0.5, 0.25, 0]"),
            );
        }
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

    /// Whether all the values of a record are known, which they are unless it reads a param that is not there.
    pub(crate) fn is_known(&self, registry: Registry, key: &str) -> bool {
        !self.lacking.contains_key(&(registry as usize, key))
    }

    /// Call it for each record that a fight uses. It reports the params that the record lacks.
    pub(crate) fn require(&self, registry: Registry, key: &str, problems: &mut Problems) {
        let lacking = self.lacking.get(&(registry as usize, key));
        lacking.into_iter().flatten().for_each(|problem| problems.add(problem.clone()));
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
        if !self.is_known(Registry::WaveTables, table) || !self.is_known(Registry::Directors, &director.id) {
            return;
        }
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
    lacking: &mut Lacking<'a>,
    problems: &mut Problems,
) -> BTreeMap<&'a str, T> {
    let decode = |(key, node)| {
        let (record, errors) = decoder.leniently(|| decoder.decode(node, key, problems));
        if !errors.is_empty() {
            lacking.insert((registry as usize, key), errors);
        }
        Some((key, record?))
    };
    registries.iter(registry).filter_map(decode).gather()
}

fn indices_of<'a, T>(
    registry: Registry,
    records: &BTreeMap<&'a str, T>,
) -> impl Iterator<Item = ((usize, &'a str), usize)> {
    records.keys().enumerate().map(move |(index, &key)| ((registry as usize, key), index))
}
