//! One run, watched closely: who walked where, how each kind of creature spent its time, and what held each director.

use std::collections::BTreeMap;

use aggro_data::order::Gather;
use aggro_rules::director::{Phase, Refusal, Shortage};
use aggro_rules::units::Ticks;
use aggro_sim::encounter::{ActorId, DirectorId, IdVec};
use aggro_sim::event::Watch;
use aggro_sim::fight::Fight;
use aggro_sim::ground::Point;
use aggro_sim::reasons::{Hindrance, Standstill};
use aggro_sim::words::State;

use crate::halt::Halt;
use crate::host::Host;
use crate::play::PlayedRun;
use crate::play::load::Variant;

/// Only the first so many declared actors have a trail, unless the party is larger.
const MOST_TRAILS: usize = 64;
/// A trail that grows beyond this loses every other point.
const MOST_POINTS: usize = 1024;

pub struct Anatomy {
    pub run: u64,
    /// The members', and then those of declared creatures.
    pub trails: IdVec<ActorId, Trail>,
    /// By the creatures' name.
    pub creatures: BTreeMap<String, Day>,
    /// For each director, on how many ticks it was in each state.
    pub directors: IdVec<DirectorId, BTreeMap<Hold, u64>>,
}

#[derive(Default)]
pub struct Trail {
    /// The first is where the actor started, and the last where it ended.
    pub points: Vec<Point>,
    /// The least distance between two points, in thousandths of a block.
    spacing: i64,
}

/// What the creatures of one name did while they were engaged or evading.
#[derive(Default)]
pub struct Day {
    /// Summed over those creatures.
    pub ticks: BTreeMap<Pastime, u64>,
    /// These are the most of any one of them.
    pub evades: u64,
    pub switches: u64,
    /// The tick on which the first of them engaged.
    pub engaged_at: Option<Ticks>,
    /// The key of the tag that last kept one from acting.
    pub stunned_by: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pastime {
    /// It has its target in sight and in range.
    Fighting,
    Walking,
    NoPath,
    /// It stands, and its target is out of range or out of sight.
    OutOfRange,
    UnableToAct,
    Evading,
}

/// What keeps a director from spawning.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// It has as many standing as its build-up or its peak wants.
    Content,
    Budget,
    /// The next four are the commonest reason for which its spawners are refused.
    SpawnersNear,
    SpawnersFar,
    SpawnersSeen,
    SpawnersCutOff,
    Fade,
    Relax,
    NotRunning,
}

impl Anatomy {
    pub(super) fn of(host: &Host, variant: &Variant, run: u64) -> Result<Self, Halt> {
        let encounter = &variant.encounter;
        let trails =
            encounter.declared.iter().take(MOST_TRAILS.max(encounter.members.into())).map(|_| Trail::default());
        let mut trails: IdVec<ActorId, Trail> = trails.collect();
        let mut days: IdVec<_, Day> = encounter.families.iter().map(|_| Day::default()).collect();
        let mut directors: IdVec<DirectorId, BTreeMap<_, _>> =
            encounter.directors.iter().map(|_| BTreeMap::new()).collect();
        PlayedRun::watched(host, variant, run, Watch::Nothing, |run| {
            let fight = run.fight();
            trails.iter_mut_enumerated().for_each(|(id, trail)| trail.reach(fight.actor(id).pos, run.is_over()));
            fight.creatures().iter().for_each(|&id| days[fight.actor(id).name.family].observe(fight, id));
            for (id, holds) in directors.iter_mut_enumerated() {
                *holds.entry(hold_on(fight, id)).or_default() += 1;
            }
            Ok(())
        })?;
        let names = encounter.families.iter().map(|family| family.name.clone());
        Ok(Self { run, trails, creatures: names.zip(days).gather(), directors })
    }
}

impl Trail {
    fn reach(&mut self, pos: Point, is_end: bool) {
        let has_moved = |last: &Point| (pos - *last).length().milli() >= if is_end { 1 } else { self.spacing.max(150) };
        if !self.points.last().is_none_or(has_moved) {
            return;
        }
        if self.points.len() == MOST_POINTS {
            self.points = self.points.iter().copied().step_by(2).collect();
            self.spacing = 2 * self.spacing.max(150);
        }
        self.points.push(pos);
    }
}

impl Day {
    fn observe(&mut self, fight: &Fight, id: ActorId) {
        let creature = fight.actor(id);
        self.evades = self.evades.max(creature.totals.evades);
        self.switches = self.switches.max(creature.totals.switches);
        let is_in_range = |target: ActorId| {
            let range = super::attacks::range_of(creature.kind);
            creature.pos.is_within(fight.actor(target).pos, range) && fight.sees(id, target)
        };
        let pastime = match (creature.state, fight.hindrance(id)) {
            (State::Evading, _) => Pastime::Evading,
            (State::Engaged, Some(Hindrance::Stunned(tag))) => {
                let key = &fight.encounter().tags[tag].key;
                self.stunned_by.get_or_insert_default().clone_from(key);
                Pastime::UnableToAct
            }
            (State::Engaged, Some(Hindrance::BeforeItsStart)) => Pastime::UnableToAct,
            (State::Engaged, _) if creature.target.is_some_and(is_in_range) => Pastime::Fighting,
            (State::Engaged, _) => match fight.heading(id) {
                Ok(_) => Pastime::Walking,
                Err(Standstill::CannotReachTarget | Standstill::NoPath(_)) => Pastime::NoPath,
                Err(_) => Pastime::OutOfRange,
            },
            _ => return,
        };
        self.engaged_at.get_or_insert(fight.now());
        *self.ticks.entry(pastime).or_default() += 1;
    }
}

fn hold_on(fight: &Fight, id: DirectorId) -> Hold {
    let director = &fight.director(id).rules;
    match (director.waiting_for(), director.phase()) {
        (Some(Shortage::Budget), _) => Hold::Budget,
        (Some(_), _) => {
            let mut counts = BTreeMap::<_, usize>::new();
            for refusal in fight.spawner_refusals(id).into_iter().flatten() {
                let hold = match refusal {
                    Refusal::TooNear(_) => Hold::SpawnersNear,
                    Refusal::TooFar => Hold::SpawnersFar,
                    Refusal::Seen(_) => Hold::SpawnersSeen,
                    _ => Hold::SpawnersCutOff,
                };
                *counts.entry(hold).or_default() += 1;
            }
            counts.into_iter().max_by_key(|&(_, count)| count).map_or(Hold::SpawnersCutOff, |(hold, _)| hold)
        }
        (None, Phase::BuildUp | Phase::Peak) => Hold::Content,
        (None, Phase::Fade) => Hold::Fade,
        (None, Phase::Relax) => Hold::Relax,
        (None, _) => Hold::NotRunning,
    }
}
