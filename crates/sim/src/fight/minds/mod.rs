//! How creatures choose their targets, in step 4 of a tick, and all that they remember in order to do so.

mod calls;
mod formation;
mod front;
mod journey;
mod lazy_table;
mod lookout;
mod outlook;
mod tables;
mod targets;
mod threat;

use std::cmp::Reverse;

use aggro_rules::Member;
use aggro_rules::units::{Threat, Ticks};

use self::calls::Calls;
use self::formation::Huddles;
use self::journey::Journey;
pub(super) use self::lazy_table::ChangeLog;
pub(super) use self::outlook::Outlook;
pub(super) use self::tables::Evasion;
use self::threat::Threats;
use super::stage::{Origin, Stage};
use crate::encounter::{ActorId, Encounter, Role};
use crate::event::Event;
use crate::words::State;

#[derive(Clone)]
pub(super) struct Minds<'e> {
    pub(super) threats: Threats<'e>,
    pub(super) journey: Journey<'e>,
    calls: Calls,
    huddles: Huddles,
}

/// The amounts of a member's entry on a creature's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub threat: Threat,
    /// The amount that the creature chooses by.
    pub perceived: Threat,
}

impl<'e> Minds<'e> {
    pub(super) fn new(encounter: &'e Encounter) -> Self {
        Self {
            threats: Threats::new(encounter),
            journey: Journey::new(encounter),
            calls: Calls::default(),
            huddles: Huddles::default(),
        }
    }

    /// Sets up the mind of an actor that has just entered the stage.
    pub(super) fn add_actor(&mut self, stage: &mut Stage<'e>, id: ActorId) {
        self.threats.add_actor(stage, id);
        self.journey.add_actor(stage, id);
        self.calls.add_actor(id);
        self.follow_tags(stage);
    }

    /// Call it whenever tags may have changed, since a tag can freeze a table.
    #[inline]
    pub(super) fn follow_tags(&mut self, stage: &mut Stage) {
        self.threats.tables.follow_tags(stage);
    }

    /// Makes every creature forget a member that has just gone down or left.
    pub(super) fn forget_member(&mut self, stage: &mut Stage, member: Member) {
        stage.for_each_standing_creature(|stage, creature| {
            self.threats.tables.change(stage, creature, |table, changes| table.remove(member, changes.sink()));
            self.journey.forget_member(creature, member);
            if stage.actor(creature).target == Some(member.into()) {
                self.threats.tables.lose_target(stage, creature);
            }
        });
    }

    /// Makes a creature that has just gone down or left forget everyone.
    pub(super) fn forget_creature(&mut self, stage: &mut Stage, creature: ActorId) {
        self.threats.tables.change(stage, creature, |table, changes| table.clear(changes.sink()));
        self.threats.tables.lose_target(stage, creature);
        self.journey.forget_creature(stage, creature);
    }

    /// Updates who is in front of each creature, and wakes those that the new positions concern. Call it after walking.
    #[inline]
    pub(super) fn look_around(&mut self, stage: &mut Stage<'e>, has_party_walked: bool) {
        lookout::look_around(stage, &mut self.threats.tables, &mut self.huddles, has_party_walked);
    }

    /// Lets a creature choose its target. If it starts to evade instead, the caller must carry out the [`Evasion`].
    #[must_use]
    pub(super) fn decide(&mut self, stage: &mut Stage<'e>, id: ActorId) -> Option<Evasion> {
        if is_newly_spawned(stage, id) {
            return None;
        }
        let was_engaged = stage.actor(id).state == State::Engaged;
        match stage.actor(id).kind.role {
            Role::Member { .. } => {}
            Role::Nearest => self.threats.decide_without_table(stage, id),
            Role::Journey(_) => self.journey.decide(stage, id),
            Role::Table(_) => {
                if let Some(evasion) = self.threats.tables.decide(stage, id) {
                    return Some(evasion);
                }
            }
        }
        if !was_engaged && stage.actor(id).state == State::Engaged {
            self.calls.note_engaged(stage, id);
        }
        None
    }

    /// Sets the alarm for a creature's next decision. Call it after [`Self::decide`] and after any [`Evasion`] is
    /// carried out, because those wake the creature and so overwrite its alarm.
    #[inline]
    pub(super) fn schedule_decision(&self, stage: &mut Stage, id: ActorId) {
        let next = match self.threats.table(id) {
            // A new spawn has not decided yet. Its alarm stays due, so that it decides on the next tick.
            _ if is_newly_spawned(stage, id) => stage.now(),
            Some(table) => table.next_decision(stage.log()),
            // A creature that goes for the nearest has no timer: it decides whenever someone moves.
            None => self.journey.next_decision(stage, id).unwrap_or(Ticks::NEVER),
        };
        stage.agenda_mut().set_decision(id, next);
    }

    /// Has each creature that hears a call list the caller's target (T12). Call it after all creatures have decided.
    #[inline]
    pub(super) fn answer_calls_for_help(&mut self, stage: &mut Stage) {
        self.calls.answer(stage, |stage, caller, helper| {
            let (by, target) = (stage.actor(caller).name, stage.actor(caller).target);
            stage.log_detail(|stage| Event::Called { creature: stage.actor(helper).name, by });
            // The helper treats the caller's target as if that member had attacked it.
            self.threats.list_attacker(stage, target, helper);
        });
    }

    /// A member's entry on a creature's threat table, or on a Journey creature's hate table.
    #[inline(always)]
    pub(super) fn entry(&self, stage: &Stage, creature: ActorId, member: ActorId) -> Option<Listing> {
        let member = stage.as_member(member)?;
        let (threat, perceived) = match self.threats.table(creature) {
            Some(table) => table.entry(member, stage.now()).map(|entry| (entry.amount(), entry.perceived()))?,
            None => self.journey.threat_and_perceived(stage, creature, member)?,
        };
        Some(Listing { threat, perceived })
    }

    #[inline]
    pub(super) fn lists(&self, stage: &Stage, creature: ActorId, member: ActorId) -> bool {
        match self.threats.table(creature) {
            Some(table) => stage.as_member(member).is_some_and(|member| table.lists(member)),
            None => self.entry(stage, creature, member).is_some(),
        }
    }

    /// 1 for the highest perceived entry. Of equals the older comes first, and on a hate table the earlier in the party.
    pub(super) fn rank(&self, stage: &Stage, creature: ActorId, member: ActorId) -> Option<usize> {
        if let Some(table) = self.threats.table(creature) {
            return table.rank(stage.as_member(member)?, stage.encounter().members.into(), stage.now());
        }
        let standing = |member: ActorId| Some((self.entry(stage, creature, member)?.perceived, Reverse(member)));
        let own = Some(standing(member)?);
        Some(1 + stage.encounter().party().filter(|&other| standing(other.into()) > own).count())
    }

    pub(super) fn entry_count(&self, creature: ActorId) -> usize {
        match self.threats.table(creature) {
            Some(table) => table.entry_count(),
            None => self.journey.entry_count(creature),
        }
    }
}

/// A spawned creature first decides on the tick after it appears.
#[inline]
fn is_newly_spawned(stage: &Stage, id: ActorId) -> bool {
    let creature = stage.actor(id);
    creature.born == stage.now() && creature.origin != Origin::Declared
}
