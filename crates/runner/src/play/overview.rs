//! The default statistics of a batch, for a scenario that has no measures of its own: time on each target, switches,
//! downs, time in each phase and so on.

use std::collections::BTreeMap;

use aggro_data::order::Gather;
use aggro_rules::director::{Phase, Shortage};
use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::encounter::{Encounter, Name, Role};
use aggro_sim::event::Event;
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;
use aggro_sim::judge::Bounds;
use aggro_sim::words::Worded;

use super::load::Variant;

/// Up to this many declared creatures get figures of their own. With more, the creatures of a family share their
/// figures, as spawned creatures always do.
const MAX_SINGLED_OUT: usize = 12;

/// One number of a run. The first name is the creature, member or director that it is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    SecondsOn(String, String),
    Switches(String),
    Evades(String),
    Downs(String),
    SecondsIn(String, Phase),
    Peaks(String),
    SecondsShortOf(String, Shortage),
    /// How many of one entry of a wave table were spawned, and its share of the table's weight.
    Spawned {
        director: String,
        table: String,
        creature: String,
        weight: f64,
    },
    /// 1 if at some moment no member stood.
    Wiped,
}

impl Figure {
    pub(crate) fn bounds(&self, encounter: &Encounter) -> Bounds {
        match self {
            Self::SecondsIn(..) | Self::SecondsShortOf(..) => {
                Bounds::up_to(Number::seconds(encounter.length, encounter.tick_rate))
            }
            Self::Wiped => Bounds::up_to(Number::whole(1)),
            // The creatures of a family may share a figure, so their seconds can add up to more than the length.
            _ => Bounds::NOT_NEGATIVE,
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::SecondsOn(creature, member) => format!("{creature}.seconds_on.{member}"),
            Self::Switches(creature) => format!("{creature}.switches"),
            Self::Evades(creature) => format!("{creature}.evades"),
            Self::Downs(member) => format!("{member}.downs"),
            Self::SecondsIn(director, phase) => format!("{director}.seconds_in.{}", phase.word()),
            Self::Peaks(director) => format!("{director}.peaks"),
            Self::SecondsShortOf(director, shortage) => format!("{director}.seconds_waiting_for.{}", shortage.word()),
            Self::Spawned { director, table, creature, .. } => format!("{director}.spawned.{table}.{creature}"),
            Self::Wiped => "party.wiped".to_owned(),
        }
    }
}

/// The figures of an encounter as one flat list, with the indices needed to find a figure in it.
#[derive(Default)]
pub(crate) struct Overview {
    pub(crate) figures: Vec<Figure>,
    /// The index of each creature's first figure. Its figures are `SecondsOn` for each member, `Switches` and `Evades`.
    /// A name with the number 0 stands for its whole family.
    creatures: BTreeMap<Name, usize>,
    /// Each member's position in the party.
    members: BTreeMap<Name, usize>,
    /// The index of the first member's `Downs`.
    downs: usize,
    /// For each director: the index of its first figure, and that of the first `Spawned` of each wave table. Its
    /// figures begin with `SecondsIn` for each phase, `SecondsShortOf` for each shortage, and `Peaks`.
    directors: Vec<(usize, Vec<usize>)>,
}

impl Overview {
    pub(super) fn for_batch(Variant { encounter, runs, .. }: &Variant) -> Option<Self> {
        (encounter.measures.is_empty() && runs.end - runs.start > 1).then(|| Self::new(encounter))
    }

    fn new(encounter: &Encounter) -> Self {
        let mut overview = Self::default();
        let (party, declared) = encounter.declared.raw.split_at(encounter.members.into());
        let members = || party.iter().map(|&(name, _)| encounter.spell(name));
        overview.members = party.iter().map(|&(name, _)| name).zip(0..).gather();

        let singled_out = declared.iter().filter(|_| declared.len() <= MAX_SINGLED_OUT);
        let others = encounter.kinds.iter().filter(|kind| {
            !matches!(kind.role, Role::Member { .. }) && singled_out.clone().all(|&(_, id)| id != kind.id)
        });
        for name in
            singled_out.clone().map(|&(name, _)| name).chain(others.map(|kind| Name { family: kind.family, number: 0 }))
        {
            // Several kinds may share a family, which gets its figures once.
            if let std::collections::btree_map::Entry::Vacant(slot) = overview.creatures.entry(name) {
                slot.insert(overview.figures.len());
                let creature = encounter.spell(name);
                overview.figures.extend(members().map(|member| Figure::SecondsOn(creature.clone(), member)));
                overview.figures.extend([Figure::Switches(creature.clone()), Figure::Evades(creature)]);
            }
        }
        overview.downs = overview.figures.len();
        overview.figures.extend(members().map(Figure::Downs));
        encounter.directors.iter().for_each(|director| overview.add_director(&director.name, encounter));
        overview.figures.push(Figure::Wiped);
        overview
    }

    fn add_director(&mut self, name: &str, encounter: &Encounter) {
        let start = self.figures.len();
        self.figures.extend(Phase::WORDS.iter().map(|&(phase, _)| Figure::SecondsIn(name.to_owned(), phase)));
        self.figures
            .extend(Shortage::WORDS.iter().map(|&(shortage, _)| Figure::SecondsShortOf(name.to_owned(), shortage)));
        self.figures.push(Figure::Peaks(name.to_owned()));
        let mut tables = Vec::new();
        for table in &encounter.wave_tables {
            tables.push(self.figures.len());
            let total: f64 = table.entries.iter().map(|entry| entry.weight as f64).sum();
            self.figures.extend(table.entries.iter().zip(&table.kinds).map(|(entry, &kind)| Figure::Spawned {
                director: name.to_owned(),
                table: table.key.clone(),
                creature: encounter.families[encounter.kinds[kind].family].name.clone(),
                weight: entry.weight as f64 / total,
            }));
        }
        self.directors.push((start, tables));
    }

    /// Adds one event to `counts`. To total the time on a target without storing start times, it subtracts `now` when
    /// the target is taken and adds `now` when it is left.
    fn count(&self, event: &Event, now: i64, counts: &mut [i64]) {
        let party = self.members.len();
        match *event {
            Event::Targeted { creature, from, to, .. } => {
                let start = self.of_creature(creature);
                counts[start + self.members[&to]] -= now;
                if let Some(from) = from {
                    counts[start + self.members[&from]] += now;
                    counts[start + party] += 1;
                }
            }
            Event::TargetLost { creature, target } => counts[self.of_creature(creature) + self.members[&target]] += now,
            Event::Evaded { creature, .. } => counts[self.of_creature(creature) + party + 1] += 1,
            Event::Downed { actor, .. } => {
                if let Some(member) = self.members.get(&actor) {
                    counts[self.downs + member] += 1;
                }
            }
            Event::Spawned { by: Some((director, spawn)), .. } => {
                counts[self.directors[director.index()].1[spawn.draw.table.index()] + spawn.draw.entry] += 1;
            }
            _ => {}
        }
    }

    /// Returns the index of the creature's first figure, or of its family's if it has no figures of its own.
    fn of_creature(&self, name: Name) -> usize {
        self.creatures.get(&name).copied().unwrap_or_else(|| self.creatures[&Name { number: 0, ..name }])
    }
}

/// Counts the figures of an overview in one run, which must have been made with at least `Watch::Major`.
pub(super) struct Counter<'a> {
    overview: &'a Overview,
    counts: Vec<i64>,
    /// The figures that gain time until the next tick that is played: each director's phase, and its shortage.
    gaining: Vec<usize>,
}

impl<'a> Counter<'a> {
    pub(super) fn new(overview: &'a Overview) -> Self {
        Self { overview, counts: vec![0; overview.figures.len()], gaining: Vec::new() }
    }

    /// Takes each tick that is played. `before` is the one that was played before it.
    pub(super) fn observe(&mut self, run: &Run, before: Ticks) {
        let Self { overview, counts, gaining } = self;
        let (fight, now) = (run.fight(), run.fight().now());
        gaining.drain(..).for_each(|figure| counts[figure] += (now - before).get() as i64);
        for (director, (start, _)) in fight.directors().iter().zip(&overview.directors) {
            gaining.push(start + director.rules.phase() as usize);
            gaining.extend(director.rules.waiting_for().map(|cause| start + Phase::WORDS.len() + cause as usize));
        }
        run.events().iter().for_each(|event| overview.count(event, now.get() as i64, counts));
        if !run.events().is_empty()
            && !overview.members.is_empty()
            && fight.encounter().party().all(|member| !fight.actor(member.into()).stands())
        {
            // `Figure::Wiped` is the last figure.
            counts[overview.figures.len() - 1] = 1;
        }
    }

    /// Returns the value of each figure. The fight must have ended.
    pub(super) fn finish(self, fight: &Fight) -> Vec<Option<Number>> {
        let Self { overview, mut counts, .. } = self;
        // A target that is still held at the end counts as left on the last tick (see `Overview::count`).
        for creature in fight.creatures().iter().map(|&id| fight.actor(id)) {
            if let Some(target) = creature.target {
                counts[overview.of_creature(creature.name) + target.index()] += fight.now().get() as i64;
            }
        }
        for (director, (start, _)) in fight.directors().iter().zip(&overview.directors) {
            counts[start + Phase::WORDS.len() + Shortage::WORDS.len()] = director.peaks.into();
        }
        let value = |(figure, count): (&Figure, i64)| match figure {
            Figure::SecondsOn(..) | Figure::SecondsIn(..) | Figure::SecondsShortOf(..) => {
                Number::seconds(Ticks::new(count as u64), fight.encounter().tick_rate)
            }
            _ => Number::whole(count),
        };
        overview.figures.iter().zip(counts).map(value).map(Some).collect()
    }
}
