//! Landing an action's effects on one recipient, in the order of their list (A2, A3).

use aggro_rules::Member;
use aggro_rules::dice::Purpose;
use aggro_rules::journey::Deed;
use aggro_rules::threat::{Profile, Table};
use aggro_rules::units::{Distance, Points, Ratio, Threat, Ticks};
use smallvec::SmallVec;

use super::action::{Action, Viewpoint};
use super::ongoing::Ongoing;
use super::roll::{Roll, value_of};
use super::{interruptions, places};
use crate::encounter::{ActorId, Category, Cause, DeedEffect, Defence, Detour, Effect, Place, Redirect, TagGrant};
use crate::event::Event;
use crate::expr::Number;
use crate::fight::minds::ChangeLog;
use crate::fight::stage::Injury;
use crate::fight::world::World;
use crate::finding::Pressure;
use crate::ground::{Nth, Point};
use crate::words::State;

const CRITICAL: Ratio = Ratio::percent(200);

/// One action landing on one recipient.
pub(super) struct Landing<'a, 'e> {
    pub(super) world: &'a mut World<'e>,
    pub(super) ongoing: &'a mut Ongoing<'e>,
    pub(super) action: Action<'e>,
    pub(super) recipient: ActorId,
    pub(super) roll: Roll,
}

impl<'e> Landing<'_, 'e> {
    /// `nth` says which of the action's recipients this is. Returns false for a miss or a parry.
    #[inline(never)]
    pub(super) fn land(&mut self, view: &Viewpoint, nth: Nth) -> bool {
        self.world.stage.agenda_mut().note_action();
        if self.is_avoided() {
            self.land_avoided();
            return false;
        }
        let effects = self.action.effects;
        if effects.other_effects().is_empty() {
            self.land_health_effects(effects.health_effects());
        } else {
            self.land_all_effects(view, nth);
        }
        true
    }

    /// As [`Self::land`], for effects that are only damage.
    #[inline(always)]
    pub(super) fn land_damage_only(mut self) {
        self.world.stage.agenda_mut().note_action();
        if self.is_avoided() {
            // The call gets a copy, so that a hit never has to put `self` in memory.
            Self { ..self }.land_avoided();
        } else {
            self.hurt_inline();
        }
    }

    #[inline(always)]
    fn is_avoided(&self) -> bool {
        matches!(self.roll.outcome.defence, Some(Defence::Miss | Defence::Parry))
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
        effects.iter().all(|effect| self.land_health_effect(effect))
    }

    #[inline(always)]
    fn land_health_effect(&mut self, effect: &Effect) -> bool {
        match effect {
            Effect::Revive(share) => self.revive(*share),
            Effect::Damage(_) => return self.hurt(),
            Effect::Heal(_) => self.heal(),
            // `land_effect` names every effect, and lands the others.
            _ => {}
        }
        true
    }

    /// The doer earns its deeds even for a killing blow, but nothing more lands on a recipient that the blow downed.
    #[inline(never)]
    fn land_all_effects(&mut self, view: &Viewpoint, nth: Nth) {
        let effects = self.action.effects.other_effects();
        // Every formula is worked out before anything lands (V3). The values are in reverse, to be taken off the end.
        let mut values = SmallVec::<[Number; 2]>::new();
        if self.action.effects.includes(Category::Assignment) {
            let scope = view.scope(self.world, Some(self.recipient));
            values.extend(effects.iter().rev().filter_map(Effect::assigned).map(|formula| value_of(formula, scope)));
        }
        let mut survives = self.land_health_effects(self.action.effects.health_effects());
        self.earn_attack();
        for effect in effects {
            if let Effect::Deeds(deeds) = effect {
                self.earn_other_deeds(deeds);
            }
        }
        for (index, effect) in effects.iter().enumerate() {
            survives = survives && self.land_effect(effect, effects.get(index + 1), view, nth, &mut values);
        }
    }

    /// `next` is the effect that follows. Returns false if this one downed the recipient.
    #[inline(always)]
    fn land_effect(
        &mut self,
        effect: &'e Effect,
        next: Option<&Effect>,
        view: &Viewpoint,
        nth: Nth,
        values: &mut SmallVec<[Number; 2]>,
    ) -> bool {
        let (who, recipient, threat_mult) = (self.action.who, self.recipient, self.action.effects.threat_mult);
        let World { stage, motion, minds, .. } = self.world;
        match effect {
            // These have landed already, in `land_health_effect`.
            Effect::Revive(_) | Effect::Damage(_) | Effect::Heal(_) => {}
            Effect::Repeat(repeat) => {
                self.ongoing.pulses.start(self.action, recipient, self.roll, *repeat, stage.now())
            }
            Effect::Shield(_, time) => {
                if self.roll.shield > Points::ZERO && *time > Ticks::ZERO {
                    stage.give_shield(recipient, self.roll.shield, *time);
                }
            }
            Effect::Threat(_) => minds.threats.credit_effect(stage, who, recipient, self.roll.threat, threat_mult),
            Effect::ScaleThreat(ratio) => {
                self.edit_entry(next, |table, member, changes| table.scale(member, *ratio, changes.sink()))
            }
            Effect::DropThreat => self.edit_entry(next, |table, member, changes| table.remove(member, changes.sink())),
            Effect::Taunt(time) => minds.threats.taunt(stage, who, recipient, ends_edits(next), *time),
            Effect::Fixate(time) => {
                self.edit_entry(next, |table, member, changes| table.fixate(member, *time, changes.sink()))
            }
            Effect::Fade(amount, time) => self.edit_entry(next, |table, member, _| table.fade(member, *amount, *time)),
            Effect::Redirect(redirect) => self.redirect(*redirect),
            Effect::GiveThreat(share) => self.give_threat(*share),
            Effect::Interrupt => {
                if stage.actor(recipient).cast.is_some() {
                    interruptions::interrupt(stage, &mut self.ongoing.tokens, recipient);
                }
            }
            Effect::Tag(grant) => self.tag(*grant),
            Effect::Untag(tag, stacks) => {
                stage.remove_tag(recipient, *tag, *stacks);
                minds.follow_tags(stage);
            }
            Effect::SetHealth(_) => return self.set_health(values.pop().unwrap_or_default()),
            Effect::Var(change) => {
                let value = values.pop().unwrap_or_default();
                stage.change_var(Some(recipient), change.var, |_, old| change.applied(old, value));
            }
            Effect::Deeds(deeds) => self.suffer_deeds(deeds),
            Effect::Place(place) => {
                if let Some(spot) = self.spot(place, view, nth) {
                    places::place(self.world, recipient, spot);
                }
            }
            Effect::SwapPlaces => who.into_iter().for_each(|who| places::swap(self.world, who, recipient)),
            Effect::Moves(moves) => motion.set_moves(stage, recipient, moves),
            Effect::Detour(detour) => self.detour(detour, view, nth),
            Effect::Leave => interruptions::leave(self.world, self.ongoing, recipient),
            // These happen once for the whole action, in `Performer`.
            Effect::ScenarioVar(_) | Effect::Spawn(_) | Effect::Input(..) => {}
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
    #[inline(never)]
    fn hurt(&mut self) -> bool {
        self.hurt_inline()
    }

    #[inline(always)]
    fn hurt_inline(&mut self) -> bool {
        let (who, recipient, outcome, blow) = (self.action.who, self.recipient, self.roll.outcome, self.damage());
        let World { stage, minds, pacing, .. } = self.world;
        let Injury { damage, lost, is_fatal } = stage.injure(who, recipient, blow);
        stage.log_detail(
            #[inline(always)]
            |stage| Event::Damaged { by: stage.name_of(who), actor: stage.actor(recipient).name, lost, outcome },
        );

        minds.journey.earn_if_standing(stage, who, Deed::Damage(lost));
        minds.threats.credit_damage(stage, who, recipient, lost, self.action.effects.threat_mult);
        if outcome.defence == Some(Defence::Block) {
            minds.threats.credit_defence(stage, who, recipient);
        }
        if let Some(member) = stage.as_member(recipient) {
            let (cause, max_health) = (self.action.cause, stage.actor(recipient).kind.health);
            pacing.press(
                stage,
                move |_| Pressure::Damage(cause),
                move |director| director.damaged(member, damage, max_health),
            );
        }
        stage.note_hit(who, recipient, blow, lost, self.action.effects);
        if is_fatal {
            interruptions::go_down(self.world, self.ongoing, recipient, who);
        }
        !is_fatal
    }

    /// Returns false if that downs the recipient.
    #[inline(never)]
    fn set_health(&mut self, value: Number) -> bool {
        let (who, recipient, stage) = (self.action.who, self.recipient, &mut self.world.stage);
        let health = Points::from_milli(value.to_milli(0, stage.actor(recipient).kind.health.milli()));
        stage.set_health(recipient, health);
        stage.log_detail(|stage| Event::HealthSet {
            by: stage.name_of(who),
            actor: stage.actor(recipient).name,
            health,
        });
        if health == Points::ZERO {
            interruptions::go_down(self.world, self.ongoing, recipient, who);
        }
        health > Points::ZERO
    }

    /// The roll with all its multipliers, before the recipient's shield and health limit it.
    #[inline(always)]
    fn damage(&self) -> Points {
        if matches!(self.action.cause, Cause::Recording) {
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
        let Some(who) = self.action.who else { return roll };
        roll * self.world.stage.actor(who).kind.power
    }

    #[inline(never)]
    fn heal(&mut self) {
        let (Action { who, effects, cause }, recipient) = (self.action, self.recipient);
        let healing = if matches!(cause, Cause::Recording) {
            self.roll.heal
        } else {
            self.world.stage.actor(recipient).tags.scale(self.with_power(self.roll.heal), |tag| tag.healing_taken)
        };
        let World { stage, minds, .. } = self.world;
        let actor = stage.actor(recipient);
        let restored = healing.min(actor.kind.health - actor.health);
        stage.set_health(recipient, actor.health + restored);
        stage.log_detail(|stage| Event::Healed {
            by: stage.name_of(who),
            actor: stage.actor(recipient).name,
            restored,
        });
        stage.note_heal(who, recipient, restored, effects.identity.name);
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
        let World { stage, minds, .. } = self.world;
        minds.threats.edit_entry(stage, self.action.who, self.recipient, ends_edits(next), edit);
    }

    /// The doer and the recipient, if they are two members. Threat passes only between those (T10, E1).
    fn two_members(&self) -> Option<(Member, Member)> {
        let stage = &self.world.stage;
        stage.as_member(self.action.who?).zip(stage.as_member(self.recipient)).filter(|(from, to)| from != to)
    }

    #[inline(never)]
    fn redirect(&mut self, redirect: Redirect) {
        if let Some((from, to)) = self.two_members().filter(|_| redirect.lasts > Ticks::ZERO) {
            self.world.minds.threats.redirect(from, to, redirect, self.world.stage.now());
        }
    }

    #[inline(never)]
    fn give_threat(&mut self, share: Ratio) {
        if let Some((from, to)) = self.two_members() {
            self.world.minds.threats.hand_over(&mut self.world.stage, from, to, share);
        }
    }

    /// An evading creature takes no tags (T11).
    #[inline(never)]
    fn tag(&mut self, grant: TagGrant) {
        let World { stage, minds, .. } = self.world;
        minds.threats.list_attacker(stage, self.action.who, self.recipient);
        if grant.lasts > Ticks::ZERO && stage.actor(self.recipient).state != State::Evading {
            interruptions::give_tag(self.world, &mut self.ongoing.tokens, self.recipient, grant, self.action.who);
        }
    }

    /// `None` if the recipient cannot stand there, or the place goes by nobody.
    #[inline(never)]
    fn spot(&mut self, place: &Place, view: &Viewpoint, nth: Nth) -> Option<Point> {
        let stage = &self.world.stage;
        let dice = self.ongoing.luck.dice(stage, self.action, view, Purpose::Spot);
        let centre = places::locate(self.world, view, &place.centre, Some(self.recipient), dice)?;
        place.spread.spot(&stage.encounter().ground, stage.walker(self.recipient), centre, nth, dice)
    }

    #[inline(never)]
    fn detour(&mut self, detour: &Detour, view: &Viewpoint, nth: Nth) {
        let Some(to) = self.spot(&detour.to, view, nth) else { return };
        let World { stage, motion, .. } = self.world;
        let wait = self.ongoing.luck.dice(stage, self.action, view, Purpose::Duration).ticks(detour.wait);
        motion.start_detour(stage, self.recipient, to, wait, detour.goes_back);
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

/// Whether an edit of a table's entry is the action's last, given the effect that follows it.
fn ends_edits(next: Option<&Effect>) -> bool {
    next.is_none_or(|next| next.category() != Category::EntryEdit)
}
