//! Directors, their spawners, their wave tables and token pools.

use aggro_rules::director::{
    DecayWhen, Definition, Gain, Population, Signal, TargetAlive, Trigger, WaveEntry, WaveTableId,
};
use aggro_rules::units::Intensity;
use aggro_sim::encounter::{DirectorSetup, Spawner, TokenPool, WaveTable};
use aggro_sim::ground::Walker;

use super::{Builder, every, optional};
use crate::diagnostic::{Code, Problem};
use crate::names::{Meaning, check_label};
use crate::schema::{self, At, DirectorUse, IntensityEvent, Text, WaveTableKey, WipeWhen};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_directors(&mut self) {
        for key in &self.cast.wave_tables {
            let entries =
                self.context.catalog.wave_tables[key.as_str()].entries.iter().filter_map(|(archetype, entry)| {
                    let weight = entry.weight.get().ten_thousandths().unsigned_abs();
                    Some((WaveEntry::new(entry.cost.get(), weight), *self.cast.archetypes.get(&archetype.0.value)?))
                });
            let (entries, kinds) = entries.unzip();
            self.encounter.wave_tables.push(WaveTable { key: key.clone(), entries, kinds });
        }
        let pool = |pool: &schema::TokenPool| TokenPool { key: pool.id.value.clone(), capacity: pool.capacity.get() };
        self.encounter.pools = self.context.catalog.pools.values().map(pool).collect();
        let directors = every(self.record.directors.iter().map(|(name, director)| self.director(name, director)));
        self.encounter.directors = directors.unwrap_or_default().into();
    }

    pub(super) fn definition_record(&self, director: &DirectorUse) -> Option<&'a schema::Director> {
        self.context.catalog.directors.get(director.def.as_ref()?.0.as_str())
    }

    fn director(&mut self, name: &Text, director: &At<DirectorUse>) -> Option<DirectorSetup> {
        let spawners = every(director.spawners.iter().map(|(own_name, spawner)| self.spawner(name, own_name, spawner)));
        let owns =
            optional(director.owns.as_ref(), |name| match self.cast.resolve(name, name.span, self.problems)? {
                Meaning::Group(group) => Some(group),
                other => {
                    let problem = Problem::error(
                        Code::WrongType,
                        name.span,
                        format!("`owns` must be a group, not {}", other.describe()),
                    );
                    self.problems.fail(problem.help("put its creatures in a group with `groups: [\"…\"]`"))
                }
            });
        let Some(record) = self.definition_record(director) else {
            let problem =
                Problem::error(Code::MissingField, director.span, format!("`{}` needs the field `def`", name.value));
            return self.problems.missing(&["def"], problem.help("add the key of a director's definition"));
        };
        let catalog = self.context.catalog;
        Some(DirectorSetup {
            name: name.value.clone(),
            key: record.id.value.clone(),
            definition: self.definition(record),
            start: director.start.map(|start| self.ticks(start)),
            owns: owns?,
            flow: record.flow,
            closes: record
                .population
                .phases()
                .flat_map(|(name, phase)| {
                    phase.close_pools.iter().filter_map(move |key| Some((name, catalog.pool_id(&key.0)?)))
                })
                .collect(),
            spawners: spawners?,
        })
    }

    fn spawner(&mut self, director: &str, name: &Text, spawner: &schema::Spawner) -> Option<Spawner> {
        check_label(name, name.span, self.problems);
        if !spawner.covered.value
            && self.context.terrain.is_some_and(|terrain| terrain.ground.map().is_none())
            && !self.record.names_spawner(director, name)
        {
            let message =
                format!("without a map, the spawner `{}` is always in sight and could never be used", name.value);
            let problem = Problem::error(Code::BadValue, name.span.or_later(spawner.covered.span), message);
            self.problems.missing_beside::<()>(
                spawner.pos.span,
                &["covered", "map"],
                problem.help("add `covered: true` to say that something hides it"),
            );
        }
        Some(Spawner {
            name: name.value.clone(),
            pos: self.spot_for(&spawner.pos, Walker::Creature)?,
            covered: spawner.covered.value,
        })
    }

    fn definition(&mut self, record: &schema::Director) -> Definition {
        let schema::Director { intensity, pacing, budget, spawn, .. } = record;
        let rate = self.encounter.tick_rate;
        let mut definition = Definition::standard(rate);
        definition.sources = intensity.sources.iter().map(|source| self.source(source)).collect();
        definition.decay_per_sec = Intensity::new(intensity.decay_per_sec.get().into());
        definition.decay_when = match intensity.decay_only_when {
            schema::DecayWhen::NoEngagedEnemies => DecayWhen::NoEngagedEnemies,
            schema::DecayWhen::Always => DecayWhen::Always,
        };
        definition.peak_threshold = intensity.peak_threshold.get();
        definition.fade_threshold = intensity.fade_threshold.get();
        definition.downed_count = self.record.rules.downed_intensity_counts;
        definition.sustain_peak = pacing.sustain_peak_secs.at_rate(rate);
        definition.relax = pacing.relax_secs.at_rate(rate);
        definition.relax_ends_on = pacing.relax_ends_on_progress.as_ref().map(|tag| self.signal(tag));
        definition.population =
            record.population.phases().map(|(name, phase)| (name, self.population(phase))).collect();
        definition.budget.initial = budget.initial.get();
        definition.budget.refill_per_sec = budget.refill_per_sec.get();
        definition.budget.max = budget.max.get();
        definition.placement.min_distance = spawn.min_distance.get();
        definition.placement.active_radius = spawn.active_radius.get();
        definition.placement.prefer_behind = spawn.prefer_behind;
        definition.wipes = record.wipe.when != WipeWhen::Never;
        definition
    }

    fn source(&mut self, source: &schema::IntensitySource) -> (Trigger, Gain) {
        let trigger = match &source.event {
            IntensityEvent::DamageTaken => Trigger::DamageTaken,
            IntensityEvent::Downed => Trigger::Downed,
            IntensityEvent::EnemyDiedNear(radius) => Trigger::EnemyDiedNear(radius.get()),
            IntensityEvent::Tagged(tag) => Trigger::Tagged(self.signal(tag)),
        };
        let gain = match source.gain {
            schema::Gain::Fixed(amount) => Gain::Fixed(Intensity::new(amount.get())),
            schema::Gain::PerFractionOfMaxHealth(amount) => Gain::PerFractionOfMaxHealth(Intensity::new(amount.get())),
        };
        (trigger, gain)
    }

    fn population(&self, phase: &schema::Phase) -> Population {
        let target = match phase.target_alive {
            schema::TargetAlive::Fixed(count) => TargetAlive::Fixed(count.get()),
            schema::TargetAlive::PerParticipant(count) => TargetAlive::PerParticipant(count.get()),
        };
        Population::new(target, phase.wave_table.as_ref().and_then(|key| self.wave_table(key)))
    }

    pub(super) fn wave_table(&self, key: &WaveTableKey) -> Option<WaveTableId> {
        self.cast.wave_tables.iter().position(|used| *used == key.0.value).map(|index| WaveTableId::new(index as u32))
    }

    pub(super) fn signal(&mut self, tag: &str) -> Signal {
        let signals = &mut self.encounter.signals;
        let index = signals.iter().position(|known| known == tag).unwrap_or_else(|| {
            signals.push(tag.to_owned());
            signals.len() - 1
        });
        Signal::new(index as u32)
    }
}
