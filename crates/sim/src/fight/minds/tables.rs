//! The threat tables of all creatures, and what follows from their decisions (T5, T6).

use aggro_rules::Member;
use aggro_rules::threat::{Decision, EvadeCause, Profile, Reason, Source, Table};
use aggro_rules::units::Threat;

use super::lazy_table::{ChangeLog, LazyTable};
use super::outlook::Outlook;
use super::targets;
use crate::encounter::{ActorId, IdVec, Mark, Role, TableRules, TagId, fill_slot};
use crate::event::{Event, TargetReason};
use crate::fight::stage::{Parts, Sign, Stage};
use crate::words::{Aggro, State};

/// Every creature's threat table. Changes go through these methods, so that the creature's next decision is brought
/// forward when a change calls for it. Only `lookout` writes to `by_actor` directly, and it sets the alarm itself.
#[derive(Clone, Default)]
pub(super) struct ThreatTables<'e> {
    /// `None` for an actor that has no table.
    pub(super) by_actor: IdVec<ActorId, Option<LazyTable<'e>>>,
}

/// A creature has started to evade. What it was doing must be stopped, and it must be given this tag.
#[derive(Clone, Copy)]
pub(in crate::fight) struct Evasion {
    pub(in crate::fight) immune_tag: TagId,
}

impl<'e> ThreatTables<'e> {
    pub(super) fn add_actor(&mut self, stage: &Stage<'e>, id: ActorId) {
        let table = match stage.actor(id).kind.role {
            Role::Table(profile) => Some(LazyTable::new(&stage.encounter().profiles[profile], stage.now())),
            Role::Member { .. } | Role::Nearest | Role::Journey(_) => None,
        };
        fill_slot(&mut self.by_actor, id, table);
    }

    #[inline]
    pub(super) fn get(&self, creature: ActorId) -> Option<&LazyTable<'e>> {
        self.by_actor[creature].as_ref()
    }

    /// Adds threat to a creature's table, if it has one.
    #[inline(never)]
    pub(super) fn gain(
        &mut self,
        stage: &mut Stage,
        creature: ActorId,
        member: Member,
        amount: Threat,
        source: Source,
    ) {
        self.gain_inline(stage, creature, member, amount, source);
    }

    /// The same, for the threat of every hit.
    #[inline(always)]
    pub(super) fn gain_inline(
        &mut self,
        stage: &mut Stage,
        creature: ActorId,
        member: Member,
        amount: Threat,
        source: Source,
    ) {
        let Some(table) = &mut self.by_actor[creature] else { return };
        if stage.log().wants_details() || !table.gain_quietly(member, amount, stage.now()) {
            self.gain_in_full(stage, creature, member, amount, source);
        } else if !table.keeps_its_schedule() {
            let next = table.next_decision(stage.log());
            stage.agenda_mut().decide_by(creature, next);
        }
    }

    #[inline(never)]
    fn gain_in_full(&mut self, stage: &mut Stage, creature: ActorId, member: Member, amount: Threat, source: Source) {
        self.change(stage, creature, |table, changes| table.gain(member, amount, source, changes.sink()));
    }

    /// Changes a creature's table, if it has one. If that removes its target's entry, it loses its target at once.
    #[inline(always)]
    pub(super) fn change(
        &mut self,
        stage: &mut Stage,
        creature: ActorId,
        change: impl FnOnce(&mut Table<&'e Profile>, &mut ChangeLog),
    ) {
        if self.change_keeping_target(stage, creature, change) {
            self.lose_target(stage, creature);
        }
    }

    /// As [`Self::change`], but the creature keeps its target, because a later change may put the target's entry back.
    /// Returns whether that entry is gone.
    #[inline(always)]
    pub(super) fn change_keeping_target(
        &mut self,
        stage: &mut Stage,
        creature: ActorId,
        change: impl FnOnce(&mut Table<&'e Profile>, &mut ChangeLog),
    ) -> bool {
        let Some(table) = &mut self.by_actor[creature] else { return false };
        let now = stage.now();
        let Parts { actors, agenda, log, .. } = stage.parts();
        let mut changes = ChangeLog::new(actors[creature].name, log);
        change(table.at(now, &mut changes), &mut changes);
        let losses = changes.losses();
        agenda.decide_by(creature, table.next_decision(log));
        let has_lost_target = actors[creature].target.is_some() && !table.has_target();
        if let Some(losses) = losses {
            losses.note(stage, creature);
        }
        has_lost_target
    }

    /// Freezes and thaws tables as their creatures' tags now say (K1). Call it whenever tags may have changed, before
    /// anything else is done to a table.
    #[inline]
    pub(super) fn follow_tags(&mut self, stage: &mut Stage) {
        while let Some(creature) = stage.next_refrozen() {
            self.refreeze(stage, creature);
        }
    }

    #[cold]
    fn refreeze(&mut self, stage: &mut Stage, creature: ActorId) {
        let is_frozen = stage.actor(creature).tags.has(Mark::TableFrozen);
        self.change(stage, creature, |table, _| table.set_frozen(is_frozen));
    }

    /// Clears the target of any creature, with or without a table. One with a table stops giving positional threat.
    pub(super) fn lose_target(&mut self, stage: &mut Stage, creature: ActorId) {
        if stage.actor(creature).target.is_none() {
            return;
        }
        if let Some(table) = &mut self.by_actor[creature] {
            let (now, name) = (stage.now(), stage.actor(creature).name);
            table.change_front(now, None, &mut ChangeLog::new(name, stage.parts().log));
        }
        targets::lose_target(stage, creature);
    }

    /// Lets the creature's table decide, and carries out the decision as far as this system can.
    #[inline]
    pub(super) fn decide(&mut self, stage: &mut Stage<'e>, id: ActorId) -> Option<Evasion> {
        let table = self.by_actor[id].as_mut()?;
        let (encounter, now, rules) = (stage.encounter(), stage.now(), table.rules);
        let Parts { actors, log, .. } = stage.parts();
        let mut changes = ChangeLog::new(actors[id].name, log);
        let decision = table.at(now, &mut changes).decide(&Outlook::new(encounter, actors, id), changes.sink());
        table.review_front();
        let is_attacked = |old: Member| matches!(decision, Decision::Attack(member, _) if member == old);
        let old_target = actors[id].target.map(|old| Member::new(old.index() as u16));
        let lists_old_target = old_target.is_some_and(|old| is_attacked(old) || table.lists(old));
        if let Some(losses) = changes.losses() {
            losses.note(stage, id);
        }
        if !lists_old_target {
            self.lose_target(stage, id);
        }
        match decision {
            Decision::Attack(member, reason) => {
                let aggro = match reason {
                    Reason::Fixation => Aggro::Fixated,
                    Reason::Taunt => Aggro::Taunted,
                    _ => Aggro::Held,
                };
                targets::attack(stage, id, member.into(), aggro, TargetReason::Table(reason));
            }
            Decision::Evade(cause) => return Some(start_evading(stage, id, cause, rules)),
            Decision::Arrive => {
                arrive_home(stage, id, rules);
                self.follow_tags(stage);
            }
            _ => {}
        }
        None
    }
}

fn start_evading(stage: &mut Stage, id: ActorId, cause: EvadeCause, rules: &TableRules) -> Evasion {
    // A creature can be pulled and give up on the same tick. It has then still engaged.
    targets::engage(stage, id);
    stage.set_state(id, State::Evading);
    stage.totals_mut(id).evades += 1;
    stage.note_sign(id, Sign::Evaded(cause));
    stage.log_major(|stage| Event::Evaded { creature: stage.actor(id).name, cause });
    Evasion { immune_tag: rules.immune_tag }
}

fn arrive_home(stage: &mut Stage, id: ActorId, rules: &TableRules) {
    stage.remove_tag(id, rules.immune_tag, u32::MAX);
    stage.note_homecoming(id);
    if rules.profile.evade.heal_on_return {
        stage.set_health(id, stage.actor(id).kind.health);
        stage.restart_vars(id);
    }
    targets::rest(stage, id, stage.actor(id).resting_state());
}
