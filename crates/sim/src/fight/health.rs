//! Damage and healing (A2), and going down, leaving and being revived (A3).

use aggro_rules::journey::Deed;
use aggro_rules::units::{Points, Ratio};

use super::Fight;
use super::decide::Mind;
use super::effects::{Action, Cause, Roll};
use crate::encounter::{ActorId, Defence, Name, Outcome};
use crate::event::Event;
use crate::words::State;

const CRITICAL: Ratio = Ratio::percent(200);

impl Fight<'_> {
    /// Lands the damage, then the healing. False if the blow downs the recipient, whom the rest then passes by.
    #[inline(always)]
    pub(super) fn land_health(&mut self, action: Action, recipient: ActorId, roll: Roll) -> bool {
        let is_final = action.cause == Cause::Recording;
        if let Some(damage) = roll.damage {
            let damage = if is_final { damage } else { self.damage_of(action.who, recipient, damage, roll.outcome) };
            self.hurt(action, recipient, damage, roll.outcome);
            if !self.actors[recipient].stands() {
                return false;
            }
        }
        if let Some(heal) = roll.heal {
            self.heal(action, recipient, if is_final { heal } else { self.empowered(action.who, heal, roll.outcome) });
        }
        true
    }

    #[inline(always)]
    fn empowered(&self, who: Option<ActorId>, roll: Points, outcome: Outcome) -> Points {
        let roll = if outcome.critical { roll * CRITICAL } else { roll };
        who.map_or(roll, |who| roll * self.actors[who].kind.power)
    }

    #[inline(always)]
    fn damage_of(&self, who: Option<ActorId>, recipient: ActorId, roll: Points, outcome: Outcome) -> Points {
        let mut damage = self.empowered(who, roll, outcome);
        if let Some(who) = who {
            damage = self.actors[who].tags.scale(damage, |tag| tag.damage_dealt);
        }
        let recipient = &self.actors[recipient];
        damage = recipient.tags.scale(damage, |tag| tag.damage_taken);
        if outcome.defence == Some(Defence::Block) {
            damage * (Ratio::ONE - recipient.kind.block_share)
        } else {
            damage
        }
    }

    #[inline(always)]
    fn hurt(&mut self, Action { who, effects, .. }: Action, recipient: ActorId, damage: Points, outcome: Outcome) {
        let actor = &mut self.actors[recipient];
        let lost = damage.min(actor.health);
        actor.health -= lost;
        actor.totals.damage_taken += lost;
        self.log.detail(|| {
            let by = who.map(|who| self.actors[who].name);
            Event::Damaged { by, actor: self.actors[recipient].name, lost, outcome }
        });
        if let Some(who) = who {
            self.actors[who].totals.damage_dealt += lost;
        }

        self.earn(who, Deed::Damage(lost));
        self.credit_damage(who, recipient, lost, effects.threat_mult);
        if outcome.defence == Some(Defence::Block) {
            self.credit_defence(who, recipient);
        }
        if let Some(member) = self.as_member(recipient) {
            let max_health = self.actors[recipient].kind.health;
            self.tell_directors(|director| director.damaged(member, damage, max_health));
        }
        if self.actors[recipient].health == Points::ZERO {
            self.go_down(recipient, self.name_of(who));
        }
    }

    #[inline(never)]
    fn heal(&mut self, Action { who, effects, .. }: Action, recipient: ActorId, healing: Points) {
        let by = self.name_of(who);
        let actor = &mut self.actors[recipient];
        let restored = healing.min(actor.kind.health - actor.health);
        actor.health += restored;
        self.log.detail(|| Event::Healed { by, actor: actor.name, restored });
        if let Some(healer) = who {
            self.actors[healer].totals.healing_done += restored;
            self.earn(who, Deed::Heal(restored));
            let counted = if self.encounter.overheal_counts { healing } else { restored };
            self.credit_heal(healer, recipient, counted, effects.threat_mult);
        }
    }

    /// Only party members come back.
    #[inline(never)]
    pub(super) fn revive(&mut self, who: Option<ActorId>, recipient: ActorId, share: Ratio) {
        let (by, Some(member)) = (self.name_of(who), self.as_member(recipient)) else { return };
        let actor = &mut self.actors[recipient];
        actor.state = State::Standing;
        actor.health = (actor.kind.health * share).max(Points::from_milli(1));
        self.log.turn(|| Event::Revived { actor: actor.name, by, health: actor.health });
        self.tell_directors(|director| director.revived(member));
        self.wake(recipient);
        self.let_hunters_replan();
        self.wake_creatures();
        self.earn(who, Deed::Revive);
    }

    #[inline(never)]
    fn go_down(&mut self, id: ActorId, by: Option<Name>) {
        self.actors[id].totals.downs += 1;
        self.log.turn(|| Event::Downed { actor: self.actors[id].name, by });
        match self.as_member(id) {
            Some(member) => self.tell_directors(|director| director.downed(member)),
            None => self.report_death(id),
        }
        self.withdraw(id, State::Down);
    }

    pub(super) fn leave(&mut self, id: ActorId) {
        self.log.turn(|| Event::Left { actor: self.actors[id].name });
        if let Some(member) = self.as_member(id) {
            self.tell_directors(|director| director.left(member));
        }
        self.withdraw(id, State::Gone);
    }

    /// Takes an actor out of the fight, with all that hangs on it.
    fn withdraw(&mut self, id: ActorId, state: State) {
        self.agenda.stir();
        if !std::mem::replace(&mut self.actors[id].state, state).stands() {
            return;
        }
        self.remove_all_tags(id);
        self.interrupt(id);
        self.pulses.cancel_on(id);
        match self.as_member(id) {
            Some(member) => {
                self.set_target(id, None);
                self.for_each_creature(|fight, creature| {
                    fight.change_table(creature, |table, changes| table.remove(member, changes.sink()));
                    if let Mind::Journey(perceiver) = &mut fight.minds[creature] {
                        perceiver.forget(member);
                    }
                    fight.wake(creature);
                    if fight.actors[creature].target == Some(id) {
                        fight.lose_target(creature);
                    }
                });
            }
            None => {
                self.change_table(id, |table, changes| table.clear(changes.sink()));
                self.lose_target(id);
                self.release_attackers(id);
                self.roster.creature_fell(id, self.actors[id].origin);
                self.discount_spawn(id);
                if let Mind::Journey(perceiver) = &mut self.minds[id] {
                    perceiver.clear();
                    self.review_combat();
                }
            }
        }
    }

    /// Members lose a target that evades or falls at that moment (A7).
    pub(super) fn release_attackers(&mut self, creature: ActorId) {
        self.for_each_member(|fight, member| {
            if fight.actors[member].target == Some(creature) {
                fight.set_target(member, None);
            }
        });
    }
}
