//! Who is in the fight: groups, spawning, and the reuse of dead spawns' slots.

use aggro_rules::dice::{Dice, Purpose};
use aggro_rules::director::Spawn;
use aggro_rules::units::Ticks;

use super::abilities::Kit;
use super::decide::Mind;
use super::walk::Walk;
use super::{Actor, Fight, Origin};
use crate::encounter::{ActorId, DirectorId, Encounter, GroupId, KindId, Name, Role};
use crate::event::Event;
use crate::words::State;
use crate::world::{Footing, Point, Walker};

/// What ends a run with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Standing,
    Spawned,
    /// A member on a ledge spawned a creature there.
    Ledge,
}

impl Limit {
    pub const MOST_STANDING: u32 = 20_000;
    pub const MOST_SPAWNED: u32 = 1_000_000;
}

#[derive(Clone)]
pub(super) struct Roster {
    /// Each group's actors: members in party order, then creatures in creature order.
    pub(super) groups: Vec<Vec<ActorId>>,
    /// The last number used in each family.
    numbers: Vec<u32>,
    /// Spawns that fell on this tick.
    fallen: Vec<ActorId>,
    /// Dead spawns whose slots are kept for the sake of their pending pulses.
    lingering: Vec<ActorId>,
    free: Vec<ActorId>,
    standing_creatures: u32,
    spawned: u32,
    pub(super) passed_limit: Option<Limit>,
}

impl Roster {
    pub(super) fn new(encounter: &Encounter) -> Self {
        Self {
            groups: vec![Vec::new(); encounter.groups.len()],
            numbers: encounter.families.iter().map(|family| family.declared).collect(),
            fallen: Vec::new(),
            lingering: Vec::new(),
            free: Vec::new(),
            standing_creatures: (encounter.declared.len() - usize::from(encounter.members)) as u32,
            spawned: 0,
            passed_limit: None,
        }
    }

    #[inline]
    pub(super) fn creatures(&self) -> &[ActorId] {
        &self.groups[GroupId::CREATURES]
    }

    pub(super) fn creature_fell(&mut self, id: ActorId, origin: Origin) {
        self.standing_creatures -= 1;
        if origin != Origin::Declared {
            self.fallen.push(id);
        }
    }
}

impl Fight<'_> {
    /// Gives `None`, and ends the run, at a limit.
    pub(super) fn spawn(&mut self, kind: KindId, pos: Point, by: Option<(DirectorId, Spawn)>) -> Option<ActorId> {
        let roster = &mut self.roster;
        if roster.standing_creatures >= Limit::MOST_STANDING {
            roster.passed_limit = Some(Limit::Standing);
        } else if roster.spawned >= Limit::MOST_SPAWNED {
            roster.passed_limit = Some(Limit::Spawned);
        } else if !self.encounter.ground.connects(Walker::Creature, pos, pos) {
            roster.passed_limit = Some(Limit::Ledge);
        }
        if roster.passed_limit.is_some() {
            return None;
        }
        roster.standing_creatures += 1;
        roster.spawned += 1;
        let family = self.encounter.kinds[kind].family;
        roster.numbers[family] += 1;
        let name = Name { family, number: roster.numbers[family] };
        self.log.turn(|| Event::Spawned { creature: name, kind, by });
        let id =
            self.add_actor(name, kind, by.map_or(Origin::Summoned, |(director, _)| Origin::Director(director)), pos);
        if matches!(self.minds[id], Mind::Journey(_)) {
            self.review_combat();
        }
        Some(id)
    }

    pub(super) fn add_actor(&mut self, name: Name, kind: KindId, origin: Origin, pos: Point) -> ActorId {
        let kind = &self.encounter.kinds[kind];
        let label = self.encounter.families[name.family].label.numbered(name.number);
        let mut pause_dice = Dice::new(self.seed, label, Purpose::Duration);
        let mind = Mind::new(&kind.role, self.encounter, &self.combat, self.now);
        let actor = Actor {
            name,
            kind,
            origin,
            born: self.now,
            start: self.now + pause_dice.ticks(kind.start),
            state: match (&kind.role, origin) {
                (Role::Member { .. }, _) => State::Standing,
                (_, Origin::Declared) => State::Idle,
                _ => State::Hunting,
            },
            target: None,
            aggro: None,
            health: kind.health,
            wounds: kind.wounds,
            pos,
            footing: Footing::at(&self.encounter.ground, pos),
            home: pos,
            facing: kind.facing,
            tags: Default::default(),
            redirect: None,
            notice_radius: mind.notice_radius(),
            caught_up_at: Ticks::NEVER,
            awaited_range: None,
            called_at: None,
            pick_dice: Dice::new(self.seed, label, Purpose::Pick),
            totals: Default::default(),
        };
        let id = self.roster.free.pop().unwrap_or(ActorId::new(self.actors.len()));
        put(&mut self.actors, id, actor);
        put(&mut self.minds, id, mind);
        put(&mut self.walks, id, Walk::new(&kind.moves));
        put(&mut self.kits, id, Kit::new(kind, name.number, self.seed, pause_dice));
        if self.as_member(id).is_none() {
            self.agenda.enlist(id);
        }
        self.wake(id);
        for &group in &kind.groups {
            self.roster.groups[group].push(id);
        }
        id
    }

    /// A spawned creature leaves its groups on the tick after it fell.
    pub(super) fn forget_fallen_spawns(&mut self) {
        let roster = &mut self.roster;
        if roster.fallen.is_empty() {
            return;
        }
        // Finding each of a few is quicker than a look at every actor.
        if roster.fallen.len() <= 8 {
            for &id in &roster.fallen {
                for &group in &self.actors[id].kind.groups {
                    let group = &mut roster.groups[group];
                    if let Some(place) = group.iter().position(|&listed| listed == id) {
                        group.remove(place);
                    }
                }
            }
        } else {
            let stays = |id: &ActorId| self.actors[*id].origin == Origin::Declared || self.actors[*id].stands();
            roster.groups.iter_mut().for_each(|group| group.retain(stays));
        }
        roster.fallen.iter().for_each(|&id| self.agenda.strike_off(id));
        roster.lingering.append(&mut roster.fallen);
        roster.free.extend(roster.lingering.extract_if(.., |id| !self.pulses.has_any_from(*id)));
    }
}

fn put<T>(slots: &mut Vec<T>, id: ActorId, value: T) {
    match slots.get_mut(id.index()) {
        Some(slot) => *slot = value,
        None => slots.push(value),
    }
}
