//! Abilities (A5): choosing one, starting it, and rolling its dice when it lands.

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::Fight;
use super::course::Course;
use super::effects::{Action, Cause, Roll};
use super::select::Actors;
use crate::encounter::{Ability, AbilityName, ActorId, Defence, Kind, Name, Outcome, Pick, Pool, Selector};
use crate::event::Event;
use crate::expr::{Guard, Scope};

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
    pub(super) fn cast_lands(&self) -> Option<Ticks> {
        self.cast.as_ref().map(|cast| cast.lands)
    }

    /// When each ability comes off cooldown.
    pub(super) fn ready_at(&self) -> impl Iterator<Item = Ticks> {
        self.slots.iter().map(|slot| slot.ready_at)
    }
}

impl<'e> Fight<'e> {
    /// How often an actor has started the ability of that name, or any.
    pub fn uses(&self, id: ActorId, name: Option<AbilityName>) -> u64 {
        let slots = self.actors[id].kind.abilities.iter().zip(&self.kits[id].slots);
        slots.filter(|(ability, _)| name.is_none_or(|name| ability.name == name)).map(|(_, slot)| slot.uses).sum()
    }

    #[inline(always)]
    pub(super) fn land_cast(&mut self, id: ActorId) {
        if self.kits[id].cast_lands().is_some_and(|lands| lands <= self.now) {
            self.land_due_cast(id);
        }
    }

    fn land_due_cast(&mut self, id: ActorId) {
        let Some(cast) = self.kits[id].cast.take() else { return };
        let mut recipients = Actors::new();
        for &(recipient, name) in &cast.recipients {
            if self.actors[recipient].name == name {
                recipients.push(recipient);
            }
        }
        self.land_ability(id, cast.ability, &recipients);
    }

    /// False if it can start none.
    #[inline(always)]
    pub(super) fn start_an_ability(&mut self, id: ActorId) -> bool {
        for (index, ability) in self.actors[id].kind.abilities.iter().enumerate() {
            if self.kits[id].slots[index].ready_at > self.now
                || ability.when.as_ref().is_some_and(|guard| !guard.is_about_it && !self.passes(guard, id, None))
            {
                continue;
            }
            let has_started = match ability.on {
                Selector::Among(pick, pool) => self.start_on_some(id, index, pick, pool),
                one => match self.select_one(Some(id), self.struck_by(id), one) {
                    // The guard is the likelier to fail.
                    Some(it)
                        if self.suits(id, ability, it)
                            && self.can_aim(id, ability, it)
                            && self.gets_token(id, ability) =>
                    {
                        self.start(id, index, &[it]);
                        true
                    }
                    _ => false,
                },
            };
            if has_started {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn start_on_some(&mut self, id: ActorId, index: usize, pick: Pick, pool: Pool) -> bool {
        let (actor, ability) = (&self.actors[id], &self.actors[id].kind.abilities[index]);
        // `can_aim` asks this too, but most of a horde is out of range and not worth the call.
        let is_near = |it: ActorId| actor.pos.is_within(self.actors[it].pos, ability.range);
        let is_fit = |it| self.can_aim(id, ability, it) && self.suits(id, ability, it);
        let mut recipients = self.select_among(Some(id), pick, pool, |it| is_near(it) && is_fit(it));
        let starts = !recipients.is_empty() && self.gets_token(id, ability);
        if starts {
            pick.draw(&mut recipients, &mut self.kits[id].slots[index].pick);
            self.start(id, index, &recipients);
        }
        starts
    }

    #[inline(always)]
    fn can_aim(&self, id: ActorId, ability: &Ability, it: ActorId) -> bool {
        self.can_receive(it, &ability.effects)
            && self.sees_within(id, it, ability.range)
            && (ability.arc.is_full()
                || ability.arc.contains(self.facing(id), self.actors[it].pos - self.actors[id].pos))
    }

    #[inline(always)]
    fn suits(&self, id: ActorId, ability: &Ability, it: ActorId) -> bool {
        ability.when.as_ref().is_none_or(|guard| !guard.is_about_it || self.passes(guard, id, Some(it)))
    }

    #[inline(always)]
    fn passes(&self, guard: &Guard, id: ActorId, it: Option<ActorId>) -> bool {
        guard.condition.holds(Scope { own: Some(id), it, ..self.scope() })
    }

    #[inline(always)]
    fn gets_token(&mut self, id: ActorId, ability: &Ability) -> bool {
        ability.token.is_none_or(|pool| self.ask_for_token(id, pool))
    }

    #[inline(always)]
    fn start(&mut self, id: ActorId, index: usize, recipients: &[ActorId]) {
        self.decide_again_when_free(id);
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
        self.walks[id].course = Course::NONE;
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
    #[inline(always)]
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
        self.wake(id);
        self.return_token(id);
    }
}
