//! Landing an action's effects on one recipient, in the order of their list (A2, A3).

use aggro_rules::Member;
use aggro_rules::journey::Deed;
use aggro_rules::threat::{Profile, Table};
use aggro_rules::units::{Distance, Points, Ratio, Threat, Ticks};

use super::action::{Action, Cause, Roll};
use super::interruptions;
use super::pulses::Pulses;
use super::tokens::TokenPools;
use crate::encounter::{ActorId, Category, DeedEffect, Defence, Effect, TagId};
use crate::event::Event;
use crate::fight::minds::ChangeLog;
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::finding::Pressure;
use crate::ground::Point;
use crate::words::State;

const CRITICAL: Ratio = Ratio::percent(200);

/// One action landing on one recipient.
pub(super) struct Landing<'a, 'e> {
    pub(super) world: &'a mut World<'e>,
    pub(super) pulses: &'a mut Pulses<'e>,
    pub(super) tokens: &'a mut TokenPools,
    pub(super) action: Action<'e>,
    pub(super) recipient: ActorId,
    pub(super) roll: Roll,
}

impl<'e> Landing<'_, 'e> {
    #[inline(always)]
    pub(super) fn land(&mut self) {
        self.world.stage.agenda_mut().note_action();
        if matches!(self.roll.outcome.defence, Some(Defence::Miss | Defence::Parry)) {
            return self.land_avoided();
        }
        let effects = self.action.effects;
        let survived = self.land_health_effects(effects.health_effects());
        if !effects.other_effects().is_empty() {
            self.land_other_effects(survived);
        }
    }

    /// A pulse lands the damage and the healing again, and nothing else (A6).
    #[inline(always)]
    pub(super) fn land_pulse(&mut self) {
        let effects = self.action.effects;
        // A pulse does not revive again. A revival is always the first effect, so the slice starts after it.
        self.land_health_effects(&effects.health_effects()[usize::from(effects.revives())..]);
    }

    /// Returns false if the recipient goes down.
    #[inline(always)]
    fn land_health_effects(&mut self, effects: &'e [Effect]) -> bool {
        // Most actions are a plain hit, and this spares them the match over all effects.
        if let [Effect::Damage(_)] = effects {
            return self.hurt();
        }
        effects.iter().all(|effect| self.land_effect(effect, None))
    }

    /// The doer earns its deeds even for a killing blow, but nothing more lands on a recipient that the blow downed.
    #[inline(never)]
    fn land_other_effects(&mut self, survived: bool) {
        self.earn_attack();
        let effects = self.action.effects.other_effects();
        for effect in effects {
            if let Effect::Deeds(deeds) = effect {
                self.earn_other_deeds(deeds);
            }
        }
        if survived {
            for (index, effect) in effects.iter().enumerate() {
                self.land_effect(effect, effects.get(index + 1));
            }
        }
    }

    /// `next` is the effect that follows. Returns false if this one downed the recipient.
    fn land_effect(&mut self, effect: &'e Effect, next: Option<&Effect>) -> bool {
        let (who, recipient, threat_mult) = (self.action.who, self.recipient, self.action.effects.threat_mult);
        let World { stage, motion, minds, .. } = self.world;
        match effect {
            Effect::Revive(share) => self.revive(*share),
            Effect::Damage(_) => return self.hurt(),
            Effect::Heal(_) => self.heal(),
            Effect::Repeat(repeat) => self.pulses.start(self.action, recipient, self.roll, *repeat, stage.now()),
            Effect::Threat(_) => minds.threats.credit_effect(stage, who, recipient, self.roll.threat, threat_mult),
            Effect::ScaleThreat(ratio) => {
                self.edit_entry(next, |table, member, changes| table.scale(member, *ratio, changes.sink()))
            }
            Effect::DropThreat => self.edit_entry(next, |table, member, changes| table.remove(member, changes.sink())),
            Effect::Taunt(time) => {
                self.edit_entry(next, |table, member, changes| table.taunt(member, *time, changes.sink()))
            }
            Effect::Fixate(time) => {
                self.edit_entry(next, |table, member, changes| table.fixate(member, *time, changes.sink()))
            }
            Effect::Fade(amount, time) => self.edit_entry(next, |table, member, _| table.fade(member, *amount, *time)),
            Effect::Redirect(share, time) => self.redirect(*share, *time),
            Effect::Tag(tag, time) => self.tag(*tag, *time),
            Effect::Untag(tag) => stage.remove_tag(recipient, *tag),
            Effect::Deeds(deeds) => self.suffer_deeds(deeds),
            Effect::Place(point) => place(self.world, recipient, *point),
            Effect::Moves(moves) => motion.set_moves(stage, recipient, moves),
            Effect::Leave => interruptions::leave(self.world, self.pulses, self.tokens, recipient),
            // These happen once for the whole action, in `Actions::finish`.
            Effect::Spawn(_) | Effect::Input(_) => {}
        }
        true
    }

    /// Nothing lands after a miss or a parry, but the attempt still draws a creature's attention (T1, T3, J1).
    #[inline(never)]
    fn land_avoided(&mut self) {
        self.earn_attack();
        let (Action { who, effects, .. }, recipient, roll) = (self.action, self.recipient, self.roll);
        let World { stage, minds, .. } = self.world;
        stage.log_detail(|stage| Event::Avoided {
            by: stage.name_of(who),
            actor: stage.actor(recipient).name,
            outcome: roll.outcome,
        });
        if effects.includes(Category::Damage) || effects.includes(Category::Provocation) {
            minds.threats.list_attacker(stage, who, recipient);
        }
        if effects.includes(Category::Threat) && roll.threat >= Threat::ZERO {
            minds.threats.credit_effect(stage, who, recipient, Threat::ZERO, Ratio::ONE);
        }
        if roll.outcome.defence == Some(Defence::Parry) {
            minds.threats.credit_defence(stage, who, recipient);
        }
    }

    /// Returns false if the damage downs the recipient.
    #[inline(always)]
    fn hurt(&mut self) -> bool {
        let (who, recipient, outcome, damage) = (self.action.who, self.recipient, self.roll.outcome, self.damage());
        let World { stage, minds, pacing, .. } = self.world;
        let (health, max_health) = (stage.actor(recipient).health, stage.actor(recipient).kind.health);
        let lost = damage.min(health);
        stage.set_health(recipient, health - lost);
        stage.totals_mut(recipient).damage_taken += lost;
        if let Some(who) = who {
            stage.totals_mut(who).damage_dealt += lost;
        }
        stage.log_detail(|stage| Event::Damaged {
            by: stage.name_of(who),
            actor: stage.actor(recipient).name,
            lost,
            outcome,
        });

        minds.journey.earn_if_standing(stage, who, Deed::Damage(lost));
        minds.threats.credit_damage(stage, who, recipient, lost, self.action.effects.threat_mult);
        if outcome.defence == Some(Defence::Block) {
            minds.threats.credit_defence(stage, who, recipient);
        }
        if let Some(member) = stage.as_member(recipient) {
            let pressure = |stage: &Stage| Pressure::Damage(self.action.dealer(stage));
            pacing.press(stage, pressure, |director| director.damaged(member, damage, max_health));
        }
        if lost == health {
            interruptions::go_down(self.world, self.pulses, self.tokens, recipient, who);
        }
        lost < health
    }

    /// The roll with all its multipliers, before the recipient's health limits it.
    #[inline(always)]
    fn damage(&self) -> Points {
        if self.action.cause == Cause::Recording {
            return self.roll.damage;
        }
        let stage = &self.world.stage;
        let mut damage = self.with_power(self.roll.damage);
        if let Some(who) = self.action.who {
            damage = stage.actor(who).tags.scale(damage, |tag| tag.damage_dealt);
        }
        let recipient = stage.actor(self.recipient);
        damage = recipient.tags.scale(damage, |tag| tag.damage_taken);
        if self.roll.outcome.defence == Some(Defence::Block) {
            damage = damage * (Ratio::ONE - recipient.kind.block_share);
        }
        damage
    }

    /// Applies the two multipliers that damage and healing share: a critical hit, and the doer's `power`.
    #[inline(always)]
    fn with_power(&self, roll: Points) -> Points {
        let roll = if self.roll.outcome.critical { roll * CRITICAL } else { roll };
        self.action.who.map_or(roll, |who| roll * self.world.stage.actor(who).kind.power)
    }

    #[inline(never)]
    fn heal(&mut self) {
        let (Action { who, effects, cause }, recipient) = (self.action, self.recipient);
        let healing = if cause == Cause::Recording { self.roll.heal } else { self.with_power(self.roll.heal) };
        let World { stage, minds, .. } = self.world;
        let actor = stage.actor(recipient);
        let restored = healing.min(actor.kind.health - actor.health);
        stage.set_health(recipient, actor.health + restored);
        stage.log_detail(|stage| Event::Healed {
            by: stage.name_of(who),
            actor: stage.actor(recipient).name,
            restored,
        });
        let Some(healer) = who else { return };
        stage.totals_mut(healer).healing_done += restored;
        minds.journey.earn_if_standing(stage, who, Deed::Heal(restored));
        let counted = if stage.encounter().overheal_counts { healing } else { restored };
        minds.threats.credit_heal(stage, healer, recipient, counted, effects.threat_mult);
    }

    /// Only party members come back.
    #[inline(never)]
    fn revive(&mut self, share: Ratio) {
        let (who, recipient) = (self.action.who, self.recipient);
        let World { stage, motion, minds, pacing } = self.world;
        let Some(member) = stage.as_member(recipient) else { return };
        let health = (stage.actor(recipient).kind.health * share).max(Points::from_milli(1));
        stage.set_state(recipient, State::Standing);
        stage.set_health(recipient, health);
        stage.log_major(|stage| Event::Revived { actor: stage.actor(recipient).name, by: stage.name_of(who), health });
        pacing.tell_all(|director| director.revived(member));
        motion.let_hunters_plan_again(stage);
        minds.journey.earn_if_standing(stage, who, Deed::Revive);
    }

    #[inline(never)]
    fn edit_entry(
        &mut self,
        next: Option<&Effect>,
        edit: impl FnOnce(&mut Table<&'e Profile>, Member, &mut ChangeLog),
    ) {
        let is_last = next.is_none_or(|next| next.category() != Category::EntryEdit);
        let World { stage, minds, .. } = self.world;
        minds.threats.edit_entry(stage, self.action.who, self.recipient, is_last, edit);
    }

    /// Only a member can redirect its threat, and only to another member (T10).
    #[inline(never)]
    fn redirect(&mut self, share: Ratio, duration: Ticks) {
        let World { stage, minds, .. } = self.world;
        if let Some(from) = self.action.who.and_then(|who| stage.as_member(who))
            && let Some(to) = stage.as_member(self.recipient)
            && from != to
            && duration > Ticks::ZERO
        {
            minds.threats.redirect(from, to, share, stage.now() + duration);
        }
    }

    /// An evading creature takes no tags (T11).
    #[inline(never)]
    fn tag(&mut self, tag: TagId, duration: Ticks) {
        let World { stage, minds, .. } = self.world;
        minds.threats.list_attacker(stage, self.action.who, self.recipient);
        if duration > Ticks::ZERO && stage.actor(self.recipient).state != State::Evading {
            interruptions::give_tag(stage, self.tokens, self.recipient, tag, duration);
        }
    }

    /// `Attack` is the one deed that is earned whether or not the action lands (J1).
    fn earn_attack(&mut self) {
        if let (Some(who), Some(attack)) = (self.action.who, self.roll.attack) {
            self.world.minds.journey.earn(&mut self.world.stage, who, Deed::Attack(attack));
        }
    }

    fn earn_other_deeds(&mut self, deeds: &[DeedEffect]) {
        let World { stage, minds, .. } = self.world;
        let Some(who) = self.action.who else { return };
        for deed in deeds {
            let DeedEffect::Fixed(deed) = *deed else { continue };
            minds.journey.earn(stage, who, deed);
            if let Deed::Move(_) = deed {
                minds.journey.note_movement(who, Distance::ZERO);
            }
        }
    }

    /// What deeds do to their recipient: they provoke a creature, and change its Wound tokens.
    #[inline(never)]
    fn suffer_deeds(&mut self, deeds: &[DeedEffect]) {
        let World { stage, minds, .. } = self.world;
        minds.threats.list_attacker(stage, self.action.who, self.recipient);
        let mut wounds = stage.actor(self.recipient).wounds;
        for deed in deeds {
            match deed {
                DeedEffect::Fixed(Deed::Wound) => wounds = wounds.saturating_add(1),
                DeedEffect::Fixed(Deed::HealWound(healed)) => wounds = wounds.saturating_sub(*healed),
                _ => {}
            }
        }
        stage.set_wounds(self.recipient, wounds);
    }
}

/// Puts an actor somewhere without walking. To a Journey creature that is a movement too.
pub(in crate::fight) fn place(world: &mut World, id: ActorId, at: Point) {
    world.motion.place(&mut world.stage, id, at);
    world.minds.journey.note_movement(id, Distance::ZERO);
}
