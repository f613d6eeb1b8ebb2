//! An actor's turn in step 3 or 5 (A5): it lands a cast that is due, and then starts the first ability that it can.

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::Fight;
use super::effects::{Action, Cause, Roll};
use super::select::Actors;
use crate::encounter::{Ability, AbilityName, ActorId, Defence, Kind, Name, Outcome, Selector};
use crate::event::Event;
use crate::expr::{Cond, Reads, Scope};

/// The state of one actor's abilities.
#[derive(Clone)]
pub(super) struct Kit {
    pub(super) busy_until: Ticks,
    cast: Option<Cast>,
    slots: Vec<Slot>,
    /// For its `start` and its `lag`.
    pause_dice: Dice,
}

#[derive(Clone)]
struct Cast {
    ability: usize,
    lands: Ticks,
    /// With their names, since a spawn's slot may have a new owner by then.
    recipients: SmallVec<[(ActorId, Name); 2]>,
}

#[derive(Clone)]
struct Slot {
    ready_at: Ticks,
    uses: u64,
    miss: Dice,
    parry: Dice,
    block: Dice,
    critical: Dice,
    amount: Dice,
    duration: Dice,
    pick: Dice,
}

impl Kit {
    pub(super) fn new(kind: &Kind, number: u32, seed: Seed, pause_dice: Dice) -> Self {
        let slot = |ability: &Ability| {
            let label = ability.label.numbered(number);
            let dice = |purpose| Dice::new(seed, label, purpose);
            Slot {
                ready_at: Ticks::ZERO,
                uses: 0,
                miss: dice(Purpose::Miss),
                parry: dice(Purpose::Parry),
                block: dice(Purpose::Block),
                critical: dice(Purpose::Critical),
                amount: dice(Purpose::Amount),
                duration: dice(Purpose::Duration),
                pick: dice(Purpose::Pick),
            }
        };
        Self { busy_until: Ticks::ZERO, cast: None, slots: kind.abilities.iter().map(slot).collect(), pause_dice }
    }

    #[inline]
    pub(super) fn is_casting(&self) -> bool {
        self.cast.is_some()
    }
}

impl<'e> Fight<'e> {
    /// How often an actor has started the ability of that name, or any.
    pub fn uses(&self, id: ActorId, name: Option<AbilityName>) -> u64 {
        let slots = self.actors[id].kind.abilities.iter().zip(&self.kits[id].slots);
        slots.filter(|(ability, _)| name.is_none_or(|name| ability.name == name)).map(|(_, slot)| slot.uses).sum()
    }

    /// Step 3. Any change of layout may give a member another target.
    #[inline]
    pub(super) fn let_party_act(&mut self) {
        let all_look_about = self.agenda.whole_second <= self.now;
        if all_look_about {
            self.agenda.whole_second = Ticks::NEVER;
        }
        for id in self.encounter.party().map(ActorId::from) {
            let is_due = self.agenda.turns[id] <= self.now || all_look_about || self.agenda.is_astir();
            if is_due && self.actors[id].stands() {
                self.land_cast(id);
                if (all_look_about || self.agenda.is_astir())
                    && (self.actors[id].target.is_none() || self.is_whole_second())
                {
                    self.refocus(id);
                }
                self.act(id);
            }
        }
    }

    /// A creature's turn in step 5.
    #[inline]
    pub(super) fn take_turn(&mut self, id: ActorId) {
        self.land_cast(id);
        self.act(id);
    }

    #[inline]
    fn land_cast(&mut self, id: ActorId) {
        if let Some(cast) = self.kits[id].cast.take_if(|cast| cast.lands <= self.now) {
            let present = cast.recipients.iter().filter(|&&(recipient, name)| self.actors[recipient].name == name);
            let recipients: Actors = present.map(|&(recipient, _)| recipient).collect();
            self.land_ability(id, cast.ability, &recipients);
        }
    }

    /// Starts an ability if it can, and notes when to try again.
    fn act(&mut self, id: ActorId) {
        let actor = &self.actors[id];
        let free_at = self.kits[id].busy_until.max(actor.start);
        if !actor.can_act() || self.is_between_decisions(id) {
            self.agenda.turns[id] = self.kits[id].cast.as_ref().map_or(Ticks::NEVER, |cast| cast.lands);
        } else if self.now < free_at || self.start_an_ability(id) {
            let kit = &self.kits[id];
            let next = kit.cast.as_ref().map_or(kit.busy_until.max(free_at), |cast| cast.lands);
            self.agenda.turns[id] = next.max(self.now + Ticks::ONE);
        } else {
            self.wait_for_a_chance(id);
        }
    }

    /// For an actor that is free and could start nothing. A new target wakes it in any case.
    fn wait_for_a_chance(&mut self, id: ActorId) {
        let (mut first_ready, mut is_listening) = (Ticks::NEVER, false);
        for (ability, slot) in self.actors[id].kind.abilities.iter().zip(&self.kits[id].slots) {
            if slot.ready_at > self.now {
                first_ready = first_ready.min(slot.ready_at);
            } else if ability.on != Selector::Target || self.struck_by(id).is_some() {
                self.agenda.listen(ability.when.as_ref().map_or(Reads::Layout, Cond::reads));
                is_listening = true;
            }
        }
        self.agenda.play_by(first_ready);
        self.agenda.turns[id] = if is_listening { self.now } else { first_ready };
    }

    fn start_an_ability(&mut self, id: ActorId) -> bool {
        for (index, ability) in self.actors[id].kind.abilities.iter().enumerate() {
            if self.kits[id].slots[index].ready_at > self.now {
                continue;
            }
            let accept = |it| self.can_aim(id, ability, it);
            let mut recipients = match ability.on {
                Selector::Target => self.struck_by(id).into_iter().filter(|&it| accept(it)).collect(),
                on => self.candidates(Some(id), on, accept),
            };
            if recipients.is_empty() || ability.token.is_some_and(|pool| !self.ask_for_token(id, pool)) {
                continue;
            }
            let mut dice = self.kits[id].slots[index].pick.clone();
            self.narrow(Some(id), ability.on, &mut recipients, &mut dice);
            self.kits[id].slots[index].pick = dice;
            self.decide_again_when_free(id);
            self.start(id, index, &recipients);
            return true;
        }
        false
    }

    #[inline]
    fn can_aim(&self, id: ActorId, ability: &Ability, it: ActorId) -> bool {
        self.can_receive(it, &ability.effects)
            && self.sees_within(id, it, ability.range)
            && (ability.arc.is_full()
                || ability.arc.contains(self.facing(id), self.actors[it].pos - self.actors[id].pos))
            && ability
                .when
                .as_ref()
                .is_none_or(|when| when.holds(Scope { own: Some(id), it: Some(it), ..self.scope() }))
    }

    fn start(&mut self, id: ActorId, index: usize, recipients: &[ActorId]) {
        let (kind, kit) = (self.actors[id].kind, &mut self.kits[id]);
        let (ability, slot) = (&kind.abilities[index], &mut kit.slots[index]);
        slot.uses += 1;
        self.agenda.note_action();
        kit.busy_until =
            self.now + ability.cast.max(slot.duration.ticks(ability.takes)) + kit.pause_dice.ticks(kind.lag);
        slot.ready_at = self.now + slot.duration.ticks(ability.cooldown);
        self.coverage.note_use(kind.id, index);
        self.log.detail(|| {
            let on = if let [only] = recipients { Some(self.actors[*only].name) } else { None };
            Event::Started { actor: self.actors[id].name, ability: ability.name, on }
        });
        if ability.token.is_some() && kit.busy_until == self.now {
            self.return_token(id);
        }
        if ability.cast == Ticks::ZERO {
            return self.land_ability(id, index, recipients);
        }
        let recipients = recipients.iter().map(|&recipient| (recipient, self.actors[recipient].name)).collect();
        self.kits[id].cast = Some(Cast { ability: index, lands: self.now + ability.cast, recipients });
    }

    fn land_ability(&mut self, id: ActorId, index: usize, recipients: &[ActorId]) {
        let ability = &self.actors[id].kind.abilities[index];
        let action = Action { who: Some(id), effects: &ability.effects, cause: Cause::Ability(index) };
        let mut has_landed = false;
        for &recipient in recipients {
            if self.can_receive(recipient, &ability.effects) {
                let roll = self.roll(id, index, recipient);
                self.land(action, recipient, roll);
                has_landed = true;
            }
        }
        if has_landed {
            self.summon(action);
        }
    }

    /// Every die that applies is rolled, whatever the others show, so that one chance never shifts another (A2, N5).
    #[inline]
    fn roll(&mut self, id: ActorId, index: usize, recipient: ActorId) -> Roll {
        let (ability, defender) = (&self.actors[id].kind.abilities[index], self.actors[recipient].kind);
        let (is_hostile, hurts) = (self.walker(id) != self.walker(recipient), ability.effects.damage.is_some());
        let slot = &mut self.kits[id].slots[index];
        let misses = is_hostile && slot.miss.chance(ability.miss);
        let parried = is_hostile && hurts && slot.parry.chance(defender.parry);
        let blocked = is_hostile && hurts && slot.block.chance(defender.block);
        let defence =
            misses.then_some(Defence::Miss).or(parried.then_some(Defence::Parry)).or(blocked.then_some(Defence::Block));
        let critical = (hurts || ability.effects.heal.is_some()) && slot.critical.chance(ability.crit);
        Roll::new(&ability.effects, Outcome { defence, critical }, &mut slot.amount)
    }

    /// Cancels a cast, frees the token and ends being busy. Cooldowns stand.
    pub(super) fn interrupt(&mut self, id: ActorId) {
        if let Some(cast) = self.kits[id].cast.take() {
            let actor = &self.actors[id];
            self.log
                .detail(|| Event::Cancelled { actor: actor.name, ability: actor.kind.abilities[cast.ability].name });
        }
        self.kits[id].busy_until = self.now;
        self.agenda.wake(id);
        self.return_token(id);
    }
}
