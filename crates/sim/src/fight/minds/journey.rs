//! The fight's side of Journey: what members earn and when (J1), and when a creature decides (J2).

use aggro_rules::Member;
use aggro_rules::journey::{Choice, Deed, Facts, Tally};
use aggro_rules::units::{Distance, Points, Threat, Ticks};
use smallvec::SmallVec;

use super::targets;
use crate::encounter::{ActorId, Encounter, IdVec, Personality, Role, fill_slot};
use crate::event::{Event, TargetReason};
use crate::fight::stage::Stage;
use crate::words::{Aggro, State};

/// The state of the Journey rules. In an encounter without Journey creatures, `members` and `perceivers` stay empty, so
/// that the methods return at once.
#[derive(Clone)]
pub(in crate::fight) struct Journey<'e> {
    is_used: bool,
    /// By party order.
    members: Vec<MemberRecord>,
    /// `None` for an actor that is not a Journey creature.
    perceivers: IdVec<ActorId, Option<Perceiver<'e>>>,
    /// Members earn threat only in combat.
    is_in_combat: bool,
    /// Counts the members' movements, so that a creature can tell which came after its last decision.
    movements: u64,
}

/// What all Journey creatures know of one member.
#[derive(Clone)]
struct MemberRecord {
    tally: Tally,
    /// The fraction of a block that the member has walked in combat and not yet earned a point for.
    walked: Distance,
    /// The value of [`Journey::movements`] when it last moved.
    last_movement: u64,
}

/// The mind of one Journey creature.
#[derive(Clone)]
struct Perceiver<'e> {
    personality: &'e Personality,
    /// The members that passed its filters at its last decision.
    hate_table: SmallVec<[Member; 16]>,
    choice: Option<Choice>,
    /// The value of [`Journey::movements`] at its last decision.
    movements_seen: u64,
    decided_at: Option<Ticks>,
    /// `None` if it has started an ability, and so decides again when it stops being busy.
    next_decision: Option<Ticks>,
}

impl<'e> Journey<'e> {
    pub(super) fn new(encounter: &Encounter) -> Self {
        Self {
            is_used: encounter.kinds.iter().any(|kind| matches!(kind.role, Role::Journey(_))),
            members: Vec::new(),
            perceivers: IdVec::new(),
            is_in_combat: false,
            movements: 0,
        }
    }

    pub(super) fn add_actor(&mut self, stage: &Stage<'e>, id: ActorId) {
        if !self.is_used {
            return;
        }
        let perceiver = match &stage.actor(id).kind.role {
            &Role::Member { base_threat, .. } => {
                self.members.push(MemberRecord { tally: base_threat, walked: Distance::ZERO, last_movement: 0 });
                None
            }
            Role::Journey(personality) => Some(Perceiver {
                personality,
                hate_table: SmallVec::new(),
                choice: None,
                movements_seen: self.movements,
                decided_at: None,
                next_decision: Some(Ticks::ZERO),
            }),
            Role::Table(_) | Role::Nearest => None,
        };
        fill_slot(&mut self.perceivers, id, perceiver);
    }

    #[inline]
    fn perceiver(&self, id: ActorId) -> Option<&Perceiver<'e>> {
        self.perceivers.get(id)?.as_ref()
    }

    #[inline]
    fn perceiver_mut(&mut self, id: ActorId) -> Option<&mut Perceiver<'e>> {
        self.perceivers.get_mut(id)?.as_mut()
    }

    /// A creature whose target has fallen decides again at its next chance.
    pub(super) fn forget_member(&mut self, creature: ActorId, member: Member) {
        let Some(perceiver) = self.perceiver_mut(creature) else { return };
        perceiver.hate_table.retain(|listed| *listed != member);
        if perceiver.choice.take_if(|choice| choice.target == member).is_some() {
            perceiver.next_decision = Some(Ticks::ZERO);
        }
    }

    pub(super) fn forget_creature(&mut self, stage: &Stage, creature: ActorId) {
        if let Some(perceiver) = self.perceiver_mut(creature) {
            perceiver.hate_table.clear();
            self.review_combat(stage);
        }
    }

    /// Updates `is_in_combat`. Combat lasts while a standing Journey creature has reached its `start`. When it ends,
    /// earned threat is forgotten (J1).
    #[inline]
    pub(in crate::fight) fn review_combat(&mut self, stage: &Stage) {
        if self.members.is_empty() {
            return;
        }
        let fights = |&id: &ActorId| {
            self.perceiver(id).is_some() && stage.actor(id).stands() && stage.now() >= stage.actor(id).start
        };
        let is_in_combat = stage.creatures().iter().any(fights);
        if self.is_in_combat && !is_in_combat {
            for record in &mut self.members {
                record.tally.end_combat();
                record.walked = Distance::ZERO;
            }
        }
        self.is_in_combat = is_in_combat;
    }

    /// Credits damage, healing or a revival to the member who did it. The pulses of a member that is down earn nothing.
    #[inline(always)]
    pub(in crate::fight) fn earn_if_standing(&mut self, stage: &mut Stage, who: Option<ActorId>, deed: Deed) {
        if !self.members.is_empty()
            && let Some(who) = who
            && stage.actor(who).stands()
        {
            self.earn(stage, who, deed);
        }
    }

    /// Does nothing for a creature. Outside combat, only a change of gear counts.
    pub(in crate::fight) fn earn(&mut self, stage: &mut Stage, who: ActorId, deed: Deed) {
        if let Some(record) = self.members.get_mut(who.index())
            && (self.is_in_combat || deed.is_gear())
        {
            let before = record.tally.total();
            record.tally.record(deed);
            let gain = record.tally.total() - before;
            stage.log_detail(|stage| Event::Earned { member: stage.actor(who).name, deed, gain });
        }
    }

    /// A member earns a point for each whole block that it walks. `walked` is 0 for one that was placed or did a `Move`
    /// deed, which a motion-sensitive creature still notices. Does nothing for a creature.
    #[inline]
    pub(in crate::fight) fn note_movement(&mut self, id: ActorId, walked: Distance) {
        let Some(record) = self.members.get_mut(id.index()) else { return };
        self.movements += 1;
        record.last_movement = self.movements;
        if self.is_in_combat {
            let total = (record.walked + walked).milli();
            record.walked = Distance::from_milli(total % 1000);
            record.tally.record(Deed::Move(Points::from_milli(total - total % 1000)));
        }
    }

    /// `None` for an actor that is not a Journey creature.
    pub(super) fn next_decision(&self, stage: &Stage, id: ActorId) -> Option<Ticks> {
        let creature = stage.actor(id);
        Some(creature.start.max(self.perceiver(id)?.next_decision.unwrap_or(creature.busy_until)))
    }

    /// Does nothing before the creature's next decision is due.
    pub(super) fn decide(&mut self, stage: &mut Stage, id: ActorId) {
        let now = stage.now();
        if self.next_decision(stage, id).is_none_or(|due| now < due) {
            return;
        }
        let facts: SmallVec<[_; 8]> =
            stage.encounter().party().filter_map(|member| self.facts(stage, id, member)).collect();
        let movements = self.movements;
        let Some(perceiver) = self.perceiver_mut(id) else { return };
        let Personality { perception, turn, .. } = perceiver.personality;
        let current = perceiver.choice.map(|choice| choice.target);
        let choice = perception.choose(current, &facts);
        let noticed = facts.iter().filter(|facts| perception.filter(facts).is_none());
        perceiver.hate_table = noticed.map(|facts| facts.member).collect();
        perceiver.choice = choice;
        perceiver.movements_seen = movements;
        perceiver.decided_at = Some(now);
        perceiver.next_decision = Some(now + *turn);

        stage.agenda_mut().set_turn(id, now);
        stage.log_detail(|stage| Event::Perceived {
            creature: stage.actor(id).name,
            facts: facts.to_vec(),
            current,
            choice,
        });
        match choice {
            Some(choice) => {
                let aggro = if choice.is_weak() { Aggro::Weak } else { Aggro::Strong };
                targets::attack(stage, id, choice.target.into(), aggro, TargetReason::Journey(choice));
            }
            None if stage.actor(id).state == State::Engaged => targets::lose_target(stage, id),
            None => targets::engage(stage, id),
        }
    }

    /// A Journey creature may start an ability only on the tick of a decision.
    #[inline(always)]
    pub(in crate::fight) fn is_between_decisions(&self, id: ActorId, now: Ticks) -> bool {
        self.perceiver(id).is_some_and(|perceiver| perceiver.decided_at != Some(now))
    }

    /// Notes that an actor starts an ability. A Journey creature then decides again as soon as it is no longer busy.
    #[inline(always)]
    pub(in crate::fight) fn note_ability_started(&mut self, stage: &mut Stage, id: ActorId) {
        if let Some(perceiver) = self.perceiver_mut(id) {
            perceiver.next_decision = None;
            // The end of being busy is not known yet. The alarm is made due, so that the next step 4 sets it properly.
            let now = stage.now();
            stage.agenda_mut().set_decision(id, now);
        }
    }

    /// What the selector `"target"` means in an actor's abilities. That is its target, except that a Journey creature
    /// with weak aggro strikes at the member it is fending off (J5).
    #[inline(always)]
    pub(in crate::fight) fn ability_target(&self, stage: &Stage, id: ActorId) -> Option<ActorId> {
        match self.perceiver(id) {
            Some(perceiver) => perceiver.choice.map(|choice| choice.strikes.into()),
            None => stage.actor(id).target,
        }
    }

    pub(in crate::fight) fn tally(&self, member: Member) -> Option<&Tally> {
        self.members.get(member.index()).map(|record| &record.tally)
    }

    pub(super) fn entry_count(&self, creature: ActorId) -> usize {
        self.perceiver(creature).map_or(0, |perceiver| perceiver.hate_table.len())
    }

    /// A member's threat, without and with the creature's multipliers. `None` if it is not on the hate table.
    pub(super) fn threat_and_perceived(&self, stage: &Stage, id: ActorId, member: Member) -> Option<(Threat, Threat)> {
        let perceiver = self.perceiver(id).filter(|perceiver| perceiver.hate_table.contains(&member))?;
        let facts = self.facts(stage, id, member)?;
        Some((facts.threat, perceiver.personality.perception.perceived(&facts)))
    }

    /// What a Journey creature would know of a standing member if it decided now.
    fn facts(&self, stage: &Stage, id: ActorId, member: Member) -> Option<Facts> {
        let (perceiver, creature, actor) = (self.perceiver(id)?, stage.actor(id), stage.actor(member.into()));
        let (record, offset) = (&self.members[member.index()], actor.pos - creature.pos);
        let mut facts = Facts::new(member, record.tally.total());
        facts.in_melee = creature.pos.is_within(actor.pos, creature.kind.reach);
        facts.wounded = actor.wounds > 0;
        facts.moved = record.last_movement > perceiver.movements_seen;
        facts.in_blind_spot = perceiver.personality.blind_spots.iter().any(|spot| spot.hides(stage.facing(id), offset));
        facts.remoteness = offset.length_squared().unsigned_abs();
        actor.stands().then_some(facts)
    }
}
