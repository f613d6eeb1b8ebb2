//! Step 4 of a tick: each creature decides, and the fight carries out what follows (T5, T11).

use aggro_rules::Member;
use aggro_rules::threat::{Decision, EvadeCause, Reason, Surroundings};
use aggro_rules::units::{Distance, Ticks};
use smallvec::SmallVec;

use super::journey::{Combat, Perceiver};
use super::tables::{Changes, Ledger};
use super::{Actor, Fight, Origin};
use crate::encounter::{ActorId, Encounter, Role, TableRules};
use crate::event::{Choice, Event};
use crate::words::{Aggro, State};

/// How far a creature that cannot be tanked notices the party.
pub const NOTICE_RADIUS: Distance = Distance::blocks(12);

/// What a creature chooses its target with.
#[derive(Clone)]
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "most minds are tables, and a box would allocate on each spawn")]
pub(super) enum Mind<'e> {
    Member,
    Table(Ledger<'e>),
    Nearest { provoked: bool },
    Journey(Perceiver<'e>),
}

impl<'e> Mind<'e> {
    pub(super) fn new(role: &'e Role, encounter: &'e Encounter, combat: &Combat, now: Ticks) -> Self {
        match *role {
            Role::Journey(ref personality) => Self::Journey(Perceiver::new(personality, combat.movements())),
            Role::Member { .. } => Self::Member,
            Role::Table(id) => Self::Table(Ledger::new(&encounter.profiles[id], now)),
            Role::Nearest => Self::Nearest { provoked: false },
        }
    }

    pub(super) fn notice_radius(&self) -> Distance {
        match self {
            Self::Table(ledger) => ledger.rules.profile.aggro_radius,
            Self::Nearest { .. } => NOTICE_RADIUS,
            Self::Member | Self::Journey(_) => Distance::ZERO,
        }
    }
}

/// The fight as one creature finds it.
struct Outlook<'a, 'e> {
    encounter: &'e Encounter,
    creature: &'a Actor<'e>,
    party: &'a [Actor<'e>],
}

impl<'a, 'e> Outlook<'a, 'e> {
    #[inline]
    fn new(encounter: &'e Encounter, actors: &'a [Actor<'e>], creature: ActorId) -> Self {
        Self { encounter, creature: &actors[creature.index()], party: &actors[..encounter.members.into()] }
    }
}

impl Surroundings for Outlook<'_, '_> {
    #[inline]
    fn seen_within(&self, radius: Distance) -> impl Iterator<Item = Member> {
        let from = self.creature.pos;
        let mut seen: SmallVec<[Member; 16]> = SmallVec::new();
        for (member, actor) in self.encounter.party().zip(self.party) {
            if actor.stands() && self.creature.sees_within(&self.encounter.ground, actor, radius) {
                seen.push(member);
            }
        }
        seen.sort_by_key(|member| (self.party[member.index()].pos - from).length_squared());
        seen.into_iter()
    }

    #[inline]
    fn is_within(&self, member: Member, radius: Distance) -> bool {
        self.creature.pos.is_within(self.party[member.index()].pos, radius)
    }

    #[inline]
    fn can_reach(&self, member: Member) -> bool {
        self.party[member.index()].is_in_reach_of(self.creature)
    }

    #[inline]
    fn is_home_within(&self, radius: Distance) -> bool {
        // A hunter's home is wherever it engages.
        self.creature.state == State::Hunting || self.creature.pos.is_within(self.creature.home, radius)
    }
}

impl<'e> Fight<'e> {
    /// What a creature's table would be told if it asked now.
    pub fn surroundings(&self, id: ActorId) -> impl Surroundings {
        Outlook::new(self.encounter, &self.actors, id)
    }

    pub(super) fn decide(&mut self, id: ActorId) {
        let creature = &self.actors[id];
        if creature.origin != Origin::Declared && creature.born == self.now {
            return;
        }
        let outlook = Outlook::new(self.encounter, &self.actors, id);
        match &mut self.minds[id] {
            Mind::Member => {}
            Mind::Journey(_) => self.decide_by_perception(id),
            Mind::Table(ledger) => {
                let (rules, mut changes) = (ledger.rules, Changes::new(creature.name, &mut self.log));
                let decision = ledger.at(self.now, &mut changes).decide(&outlook, changes.sink());
                let kept_its_target = creature.target.is_some_and(|old| ledger.lists(Member::new(old.index() as u16)));
                self.actors[id].totals.evictions += changes.evictions();
                if !kept_its_target {
                    self.lose_target(id);
                }
                self.carry_out(id, decision, rules);
            }
            Mind::Nearest { provoked } => {
                let roused = std::mem::take(provoked)
                    || creature.state == State::Engaged
                    || outlook.seen_within(NOTICE_RADIUS).next().is_some();
                match self.nearest_member(id) {
                    Some(nearest) if roused => self.attack(id, nearest, Aggro::Held, Choice::Nearest),
                    None if creature.state == State::Engaged => self.rest(id, State::Idle),
                    _ => {}
                }
            }
        }
        let next = match &self.minds[id] {
            Mind::Table(ledger) => ledger.next_decision(&self.log),
            Mind::Journey(perceiver) => self.next_perception(id, perceiver),
            Mind::Member | Mind::Nearest { .. } => Ticks::NEVER,
        };
        self.agenda.decisions.set(id, next);
    }

    #[inline]
    fn carry_out(&mut self, id: ActorId, decision: Decision, rules: &TableRules) {
        match decision {
            Decision::Attack(member, reason) => {
                let aggro = match reason {
                    Reason::Fixation => Aggro::Fixated,
                    Reason::Taunt => Aggro::Taunted,
                    _ => Aggro::Held,
                };
                self.attack(id, member.into(), aggro, Choice::Table(reason));
            }
            Decision::Evade(cause) => self.evade(id, cause, rules),
            Decision::Arrive => {
                self.remove_tag(id, rules.immune_tag);
                // It does no more on this tick.
                self.kits[id].busy_until = self.now + Ticks::ONE;
                let creature = &mut self.actors[id];
                if rules.profile.evade.heal_on_return {
                    creature.health = creature.kind.health;
                }
                let state = if creature.origin == Origin::Declared { State::Idle } else { State::Hunting };
                self.rest(id, state);
            }
            _ => {}
        }
    }

    pub(super) fn engage(&mut self, id: ActorId) {
        let creature = &mut self.actors[id];
        if creature.origin != Origin::Declared {
            creature.home = creature.pos;
        }
        creature.state = State::Engaged;
        self.log.turn(|| Event::Engaged { creature: creature.name });
        self.coverage.note_engaged(id, creature.kind.id);
        self.note_call(id);
        self.wake(id);
    }

    #[inline]
    pub(super) fn attack(&mut self, id: ActorId, target: ActorId, aggro: Aggro, why: Choice) {
        if self.actors[id].state != State::Engaged {
            self.engage(id);
        }
        if self.actors[id].aggro.replace(aggro) != Some(aggro) {
            self.wake(id);
        }
        let previous = self.actors[id].target;
        if previous == Some(target) {
            return;
        }
        self.set_target(id, Some(target));
        self.actors[id].totals.switches += u64::from(previous.is_some());
        let (creature, target, from) = (&self.actors[id], &self.actors[target], self.name_of(previous));
        self.log.turn(|| {
            let distance = (target.pos - creature.pos).length();
            Event::Targeted { creature: creature.name, from, to: target.name, why, distance }
        });
    }

    #[inline]
    pub(super) fn lose_target(&mut self, id: ActorId) {
        if let Some(target) = self.actors[id].target {
            self.set_target(id, None);
            self.actors[id].aggro = None;
            if let Mind::Table(ledger) = &mut self.minds[id] {
                ledger.change_front(self.now, None, &mut Changes::new(self.actors[id].name, &mut self.log));
            }
            self.log.turn(|| Event::TargetLost { creature: self.actors[id].name, target: self.actors[target].name });
        }
    }

    fn evade(&mut self, id: ActorId, cause: EvadeCause, rules: &TableRules) {
        if self.actors[id].state != State::Engaged {
            self.engage(id);
        }
        let creature = &mut self.actors[id];
        creature.state = State::Evading;
        creature.totals.evades += 1;
        self.log.turn(|| Event::Evaded { creature: creature.name, cause });
        self.release_attackers(id);
        self.interrupt(id);
        self.remove_all_tags(id);
        self.give_tag(id, rules.immune_tag, Ticks::NEVER);
    }

    fn rest(&mut self, id: ActorId, state: State) {
        self.actors[id].state = state;
        self.wake(id);
        self.log.turn(|| Event::Rested { creature: self.actors[id].name });
    }
}
