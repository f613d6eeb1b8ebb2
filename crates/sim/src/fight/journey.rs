//! The fight's side of Journey: what members earn and when (J1), and when a creature decides (J2).

use aggro_rules::Member;
use aggro_rules::journey::{self, Deed, Facts, Tally};
use aggro_rules::units::{Distance, Points, Ticks};
use smallvec::SmallVec;

use super::decide::Mind;
use super::effects::{Action, Roll};
use super::{Fight, Listing};
use crate::encounter::{ActorId, DeedEffect, Encounter, Personality, Role};
use crate::event::{Choice, Event};
use crate::words::{Aggro, State};

/// What all Journey creatures see.
#[derive(Clone)]
pub(super) struct Combat {
    /// Empty in an encounter without Journey creatures, which then pays nothing for them.
    members: Vec<Standing>,
    is_on: bool,
    /// Counts the members' movements, so that a creature can tell which came after its last decision.
    movements: u64,
}

#[derive(Clone)]
struct Standing {
    tally: Tally,
    /// What it has walked in combat beyond its last whole block.
    walked: Distance,
    last_movement: u64,
}

impl Combat {
    pub(super) fn new(encounter: &Encounter) -> Self {
        let is_needed = encounter.kinds.iter().any(|kind| matches!(kind.role, Role::Journey(_)));
        let members =
            encounter.declared.iter().filter(|_| is_needed).filter_map(|&(_, kind)| match encounter.kinds[kind].role {
                Role::Member { base_threat, .. } => {
                    Some(Standing { tally: base_threat, walked: Distance::ZERO, last_movement: 0 })
                }
                _ => None,
            });
        Self { members: members.collect(), is_on: false, movements: 0 }
    }

    pub(super) fn movements(&self) -> u64 {
        self.movements
    }
}

/// One Journey creature.
#[derive(Clone)]
pub(super) struct Perceiver<'e> {
    personality: &'e Personality,
    hate_table: SmallVec<[Member; 16]>,
    choice: Option<journey::Choice>,
    movements_seen: u64,
    decided_at: Option<Ticks>,
    /// `None` while it waits for its ability to stop keeping it busy.
    next_decision: Option<Ticks>,
}

impl<'e> Perceiver<'e> {
    pub(super) fn new(personality: &'e Personality, movements_seen: u64) -> Self {
        Self {
            personality,
            hate_table: SmallVec::new(),
            choice: None,
            movements_seen,
            decided_at: None,
            next_decision: Some(Ticks::ZERO),
        }
    }

    /// Its target's fall makes it decide at its next chance.
    pub(super) fn forget(&mut self, member: Member) {
        self.hate_table.retain(|listed| *listed != member);
        if self.choice.take_if(|choice| choice.target == member).is_some() {
            self.next_decision = Some(Ticks::ZERO);
        }
    }

    pub(super) fn clear(&mut self) {
        self.hate_table.clear();
    }

    pub(super) fn entry_count(&self) -> usize {
        self.hate_table.len()
    }
}

impl<'e> Fight<'e> {
    fn perceiver(&self, id: ActorId) -> Option<&Perceiver<'e>> {
        if let Mind::Journey(perceiver) = &self.minds[id] { Some(perceiver) } else { None }
    }

    pub fn tally(&self, member: Member) -> Option<&Tally> {
        self.combat.members.get(member.index()).map(|standing| &standing.tally)
    }

    /// Combat lasts while a standing Journey creature has reached its `start`.
    #[inline]
    pub(super) fn review_combat(&mut self) {
        if self.combat.members.is_empty() {
            return;
        }
        let fights = |&id: &ActorId| {
            self.perceiver(id).is_some() && self.actors[id].stands() && self.now >= self.actors[id].start
        };
        let is_on = self.creatures().iter().any(fights);
        if std::mem::replace(&mut self.combat.is_on, is_on) && !is_on {
            for standing in &mut self.combat.members {
                standing.tally.end_combat();
                standing.walked = Distance::ZERO;
            }
        }
    }

    /// The pulses of a member that is down earn nothing.
    #[inline(always)]
    pub(super) fn earn(&mut self, who: Option<ActorId>, deed: Deed) {
        if !self.combat.members.is_empty() && who.is_some_and(|who| self.actors[who].stands()) {
            self.record_deed(who, deed);
        }
    }

    fn record_deed(&mut self, who: Option<ActorId>, deed: Deed) {
        let Some(who) = who.filter(|_| self.combat.is_on || deed.is_gear()) else { return };
        if let Some(standing) = self.combat.members.get_mut(who.index()) {
            let before = standing.tally.total();
            standing.tally.record(deed);
            let gain = standing.tally.total() - before;
            self.log.detail(|| Event::Earned { member: self.actors[who].name, deed, gain });
        }
    }

    /// `walked` is 0 for a member that was placed or did a `Move` deed.
    #[inline]
    pub(super) fn note_movement(&mut self, id: ActorId, walked: Distance) {
        let Some(standing) = self.combat.members.get_mut(id.index()) else { return };
        self.combat.movements += 1;
        standing.last_movement = self.combat.movements;
        if self.combat.is_on {
            let total = (standing.walked + walked).milli();
            standing.walked = Distance::from_milli(total % 1000);
            standing.tally.record(Deed::Move(Points::from_milli(total - total % 1000)));
        }
    }

    /// The doer's side of an action's deeds, even if the action has downed it. After a miss or a parry only `Attack` counts.
    #[inline]
    pub(super) fn earn_deeds(&mut self, Action { who, effects, .. }: Action, roll: Roll, has_landed: bool) {
        if let Some(attack) = roll.attack {
            self.record_deed(who, Deed::Attack(attack));
        }
        for deed in effects.deeds.iter().filter(|_| has_landed) {
            if let DeedEffect::Fixed(deed) = *deed {
                self.record_deed(who, deed);
            }
            if let (Some(who), DeedEffect::Fixed(Deed::Move(_))) = (who, deed) {
                self.note_movement(who, Distance::ZERO);
            }
        }
    }

    /// The recipient's side of them.
    #[inline]
    pub(super) fn land_deeds(&mut self, Action { who, effects, .. }: Action, recipient: ActorId) {
        if !effects.deeds.is_empty() {
            self.list_attacker(who, recipient);
        }
        let wounds = &mut self.actors[recipient].wounds;
        for deed in &effects.deeds {
            match deed {
                DeedEffect::Fixed(Deed::Wound) => *wounds = wounds.saturating_add(1),
                DeedEffect::Fixed(Deed::HealWound(healed)) => *wounds = wounds.saturating_sub(*healed),
                _ => {}
            }
        }
    }

    /// What a Journey creature would go by if it decided now.
    pub fn journey_facts(&self, id: ActorId, member: Member) -> Option<Facts> {
        let (perceiver, creature, actor) = (self.perceiver(id)?, &self.actors[id], &self.actors[member.index()]);
        let (standing, offset) = (&self.combat.members[member.index()], actor.pos - creature.pos);
        let mut facts = Facts::new(member, standing.tally.total());
        facts.in_melee = creature.pos.is_within(actor.pos, creature.kind.reach);
        facts.wounded = actor.wounds > 0;
        facts.moved = standing.last_movement > perceiver.movements_seen;
        facts.in_blind_spot = perceiver.personality.blind_spots.iter().any(|spot| spot.hides(self.facing(id), offset));
        facts.remoteness = offset.length_squared().unsigned_abs();
        actor.stands().then_some(facts)
    }

    pub(super) fn hate_entry(&self, id: ActorId, member: Member) -> Option<Listing> {
        let perceiver = self.perceiver(id).filter(|perceiver| perceiver.hate_table.contains(&member))?;
        let facts = self.journey_facts(id, member)?;
        Some(Listing { threat: facts.threat, perceived: perceiver.personality.perception.perceived(&facts) })
    }

    pub(super) fn next_perception(&self, id: ActorId, perceiver: &Perceiver) -> Ticks {
        self.actors[id].start.max(perceiver.next_decision.unwrap_or(self.kits[id].busy_until))
    }

    pub(super) fn decide_by_perception(&mut self, id: ActorId) {
        let Some(perceiver) = self.perceiver(id) else { return };
        if self.now < self.next_perception(id, perceiver) {
            return;
        }
        let Personality { perception, turn, .. } = perceiver.personality;
        let facts: SmallVec<[_; 8]> =
            self.encounter.party().filter_map(|member| self.journey_facts(id, member)).collect();
        let current = perceiver.choice.map(|choice| choice.target);
        let choice = perception.choose(current, &facts);
        self.minds[id] = Mind::Journey(Perceiver {
            personality: perceiver.personality,
            hate_table: facts
                .iter()
                .filter(|facts| perception.filter(facts).is_none())
                .map(|facts| facts.member)
                .collect(),
            choice,
            movements_seen: self.combat.movements,
            decided_at: Some(self.now),
            next_decision: Some(self.now + *turn),
        });
        self.agenda.set_turn(id, self.now);
        self.log.detail(|| Event::Perceived { creature: self.actors[id].name, facts: facts.to_vec(), current, choice });
        match choice {
            Some(choice) => {
                let aggro = if choice.is_weak() { Aggro::Weak } else { Aggro::Strong };
                self.attack(id, choice.target.into(), aggro, Choice::Journey(choice));
            }
            None if self.actors[id].state != State::Engaged => self.engage(id),
            None => self.lose_target(id),
        }
    }

    /// A Journey creature may start an ability only on the tick of a decision.
    #[inline]
    pub(super) fn is_between_decisions(&self, id: ActorId) -> bool {
        self.perceiver(id).is_some_and(|perceiver| perceiver.decided_at != Some(self.now))
    }

    #[inline]
    pub(super) fn decide_again_when_free(&mut self, id: ActorId) {
        if let Mind::Journey(perceiver) = &mut self.minds[id] {
            perceiver.next_decision = None;
            self.agenda.decisions.set(id, self.now);
        }
    }

    /// What the selector `target` means in an actor's abilities (J5).
    #[inline]
    pub(super) fn struck_by(&self, id: ActorId) -> Option<ActorId> {
        self.perceiver(id)
            .map_or(self.actors[id].target, |perceiver| perceiver.choice.map(|choice| choice.strikes.into()))
    }
}
