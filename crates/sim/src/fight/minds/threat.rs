//! The threat that actions make: its multipliers and redirects, and whose table it goes on (T1 to T3, T10). Creatures
//! that cannot be tanked also decide here, because what would be threat for another creature provokes them.

use aggro_rules::Member;
use aggro_rules::threat::{Profile, Source, Surroundings, Table};
use aggro_rules::units::{Points, Ratio, Threat, Ticks};

use super::lazy_table::{ChangeLog, LazyTable};
use super::outlook::Outlook;
use super::tables::ThreatTables;
use super::targets;
use crate::encounter::{self, ActorId, Encounter, IdVec, NOTICE_RADIUS, Role, Stimulus, fill_slot};
use crate::event::TargetReason;
use crate::fight::stage::{Sign, Stage};
use crate::words::{Aggro, State};

#[derive(Clone)]
pub(in crate::fight) struct Threats<'e> {
    pub(super) tables: ThreatTables<'e>,
    /// Each member's latest `redirect`, by party order.
    redirects: Vec<Option<Redirect>>,
    /// Whether a creature that cannot be tanked has been attacked since it last decided. This stands in for a table.
    is_provoked: IdVec<ActorId, bool>,
}

#[derive(Clone, Copy)]
struct Redirect {
    to: Member,
    share: Ratio,
    until: Ticks,
    hits_left: Option<u32>,
}

impl<'e> Threats<'e> {
    pub(super) fn new(encounter: &Encounter) -> Self {
        Self {
            tables: ThreatTables::default(),
            redirects: vec![None; encounter.members.into()],
            is_provoked: IdVec::new(),
        }
    }

    pub(super) fn add_actor(&mut self, stage: &Stage<'e>, id: ActorId) {
        self.tables.add_actor(stage, id);
        fill_slot(&mut self.is_provoked, id, false);
    }

    #[inline]
    pub(in crate::fight) fn table(&self, creature: ActorId) -> Option<&LazyTable<'e>> {
        self.tables.get(creature)
    }

    /// Pays positional threat, applies decay, and ends taunts, fixations and fades, in step 1. Only the tables of
    /// creatures that are due to decide need it, and the others catch up when they are next touched.
    #[inline]
    pub(in crate::fight) fn advance_due_tables(&mut self, stage: &mut Stage) {
        let mut cursor = 0;
        while let Some(creature) = stage.next_due_to_decide(&mut cursor) {
            self.advance_table(stage, creature);
        }
    }

    fn advance_table(&mut self, stage: &mut Stage, creature: ActorId) {
        // Every change first brings the table up to the present tick, so an empty change does just that.
        self.tables.change(stage, creature, |_, _| {});
    }

    /// A creature that cannot be tanked attacks the nearest member, once it has noticed the party or been attacked.
    pub(super) fn decide_without_table(&mut self, stage: &mut Stage, id: ActorId) {
        let is_engaged = stage.actor(id).state == State::Engaged;
        let is_roused = std::mem::take(&mut self.is_provoked[id])
            || is_engaged
            || Outlook::new(stage.encounter(), stage.actors(), id).seen_within(NOTICE_RADIUS).next().is_some();
        match stage.nearest_member(id) {
            Some(nearest) if is_roused => targets::attack(stage, id, nearest, Aggro::Held, TargetReason::Nearest),
            None if is_engaged => targets::rest(stage, id, State::Idle),
            _ => {}
        }
    }

    /// Puts a member that aimed something at a creature on that creature's table, with no threat.
    pub(in crate::fight) fn list_attacker(&mut self, stage: &mut Stage, who: Option<ActorId>, recipient: ActorId) {
        if let Some((creature, member)) = member_against_creature(stage, who, recipient) {
            self.gain(stage, creature, member, Threat::ZERO, Ratio::ONE, Source::Effect);
        }
    }

    /// Gives a member threat for the health that its hit took from a creature, which is `lost` (T1).
    #[inline(always)]
    pub(in crate::fight) fn credit_damage(
        &mut self,
        stage: &mut Stage,
        who: Option<ActorId>,
        recipient: ActorId,
        lost: Points,
        threat_mult: Ratio,
    ) {
        let Some((creature, member)) = member_against_creature(stage, who, recipient) else { return };
        if !stage.actor(member.into()).is_in_reach_of(stage.actor(creature)) && lost > Points::ZERO {
            stage.note_sign(creature, Sign::StruckFromAfar { by: stage.actor(member.into()).name });
        }
        let amount =
            if let Some(table) = self.table(creature) { table.rules.profile.threat_of(lost) } else { Threat::ZERO };
        self.gain(stage, creature, member, amount, threat_mult, Source::Damage);
    }

    /// Shares the threat of a heal among the creatures that list the patient (T2).
    pub(in crate::fight) fn credit_heal(
        &mut self,
        stage: &mut Stage,
        healer: ActorId,
        patient: ActorId,
        points: Points,
        threat_mult: Ratio,
    ) {
        let (Some(member), Some(patient)) = (stage.as_member(healer), stage.as_member(patient)) else { return };
        if points == Points::ZERO || !stage.actor(healer).stands() {
            return;
        }
        let profile_if_listed = |threats: &Self, creature| {
            threats
                .table(creature)
                .filter(|table| table.lists(patient) && !table.is_frozen())
                .map(|table| &table.rules.profile)
        };
        let tables = stage.creatures().iter().filter(|&&creature| profile_if_listed(self, creature).is_some()).count();
        stage.for_each_standing_creature(|stage, creature| {
            let profile = profile_if_listed(self, creature);
            let is_a_foe = profile.is_some() || stage.actor(creature).target == Some(patient.into());
            if is_a_foe && patient != member && !stage.actor(healer).is_in_reach_of(stage.actor(creature)) {
                let (healer, patient) = (stage.actor(healer).name, stage.actor(patient.into()).name);
                stage.note_sign(creature, Sign::FoeHealedFromAfar { healer, patient });
            }
            let Some(profile) = profile else { return };
            let credit = profile.heal_credit(multiplied(stage, healer, profile.threat_of(points), threat_mult), tables);
            if credit > Threat::ZERO {
                self.tables.gain(stage, creature, member, credit, Source::Heal);
            }
        });
    }

    /// Credits a member that blocked or parried a creature's hit (T3).
    pub(in crate::fight) fn credit_defence(&mut self, stage: &mut Stage, attacker: Option<ActorId>, defender: ActorId) {
        if let Some(attacker) = attacker
            && let Some((creature, member)) = member_against_creature(stage, Some(defender), attacker)
            && let Some(table) = self.table(creature)
        {
            self.tables.gain(stage, creature, member, table.rules.profile.block_threat, Source::Block);
        }
    }

    /// The `threat` effect. Either of the two actors may be the creature.
    pub(in crate::fight) fn credit_effect(
        &mut self,
        stage: &mut Stage,
        who: Option<ActorId>,
        recipient: ActorId,
        amount: Threat,
        threat_mult: Ratio,
    ) {
        let Some((creature, member)) = creature_and_member(stage, who, recipient) else { return };
        // A creature without a table is provoked by a member's effect, but not by its own.
        if creature == recipient || self.table(creature).is_some() {
            self.gain(stage, creature, member, amount, threat_mult, Source::Effect);
        }
    }

    /// Edits a member's entry on a creature's table. Either of the two actors may be the creature. An action may drop
    /// the target's entry and then taunt, so the creature loses its target only after the last edit, with `is_last`.
    pub(in crate::fight) fn edit_entry(
        &mut self,
        stage: &mut Stage,
        who: Option<ActorId>,
        recipient: ActorId,
        is_last: bool,
        edit: impl FnOnce(&mut Table<&'e Profile>, Member, &mut ChangeLog),
    ) {
        let Some((creature, member)) = creature_and_member(stage, who, recipient) else { return };
        if self.tables.change_keeping_target(stage, creature, |table, changes| edit(table, member, changes)) && is_last
        {
            self.tables.lose_target(stage, creature);
        }
    }

    /// The `taunt` effect, as [`Self::edit_entry`]. The creature's tags may shorten it or undo it (K1).
    pub(in crate::fight) fn taunt(
        &mut self,
        stage: &mut Stage,
        who: Option<ActorId>,
        recipient: ActorId,
        is_last: bool,
        time: Ticks,
    ) {
        let Some((creature, taunter)) = creature_and_member(stage, who, recipient) else { return };
        let tags = &stage.actor(creature).tags;
        let time = (!tags.cancels(|tag| tag.taunt_taken)).then(|| tags.scale(time, |tag| tag.taunt_taken));
        self.edit_entry(stage, who, recipient, is_last, |table, member, changes| {
            time.inspect(|&time| table.taunt(member, time, changes.sink()));
        });
        if time.is_some() && self.table(creature).is_some_and(|table| table.lists(taunter)) {
            stage.raise(Stimulus::Taunted, creature, Some(taunter.into()), None);
        }
    }

    /// Moves a share of one member's threat to another, on every table (E1).
    pub(in crate::fight) fn hand_over(&mut self, stage: &mut Stage, from: Member, to: Member, share: Ratio) {
        stage.for_each_standing_creature(|stage, creature| {
            self.tables.change(stage, creature, |table, changes| table.hand_over(from, to, share, changes.sink()));
        });
    }

    /// Sends a share of the threat that `from` makes to `to` (T10).
    pub(in crate::fight) fn redirect(&mut self, from: Member, to: Member, redirect: encounter::Redirect, now: Ticks) {
        let encounter::Redirect { share, lasts, hits } = redirect;
        self.redirects[from.index()] = Some(Redirect { to, share, until: now + lasts, hits_left: hits });
    }

    /// Counts a hit whose threat a member's redirect has shared, and ends the redirect if that was its last.
    fn count_shared_hit(&mut self, creature: ActorId, member: Member) {
        if self.table(creature).is_some_and(|table| !table.is_frozen())
            && let Some(Redirect { hits_left: Some(left), .. }) = &mut self.redirects[member.index()]
        {
            *left = left.saturating_sub(1);
            if *left == 0 {
                self.redirects[member.index()] = None;
            }
        }
    }

    /// Adds threat from damage or from a `threat` effect. A positive amount is multiplied, and then shared by a running
    /// redirect. A negative amount is applied as it is. A creature that cannot be tanked is provoked instead.
    #[inline(always)]
    fn gain(
        &mut self,
        stage: &mut Stage,
        creature: ActorId,
        member: Member,
        amount: Threat,
        mult: Ratio,
        source: Source,
    ) {
        if matches!(stage.actor(creature).kind.role, Role::Nearest) {
            self.is_provoked[creature] |= amount >= Threat::ZERO;
            let now = stage.now();
            stage.agenda_mut().decide_by(creature, now);
            return;
        }
        let amount = if amount > Threat::ZERO { multiplied(stage, member.into(), amount, mult) } else { amount };
        match self.redirects[member.index()] {
            Some(Redirect { to, share, until, .. }) if stage.now() < until => {
                self.gain_redirected(stage, creature, (member, to), (amount, amount * share), source);
            }
            _ => self.tables.gain_inline(stage, creature, member, amount, source),
        }
    }

    /// `share` is the part of the `amount` that goes `to` the other member, if that one stands.
    #[inline(never)]
    fn gain_redirected(
        &mut self,
        stage: &mut Stage,
        creature: ActorId,
        (from, to): (Member, Member),
        (amount, share): (Threat, Threat),
        source: Source,
    ) {
        if share <= Threat::ZERO || !stage.actor(to.into()).stands() {
            return self.tables.gain(stage, creature, from, amount, source);
        }
        self.tables.gain(stage, creature, from, amount - share, source);
        self.tables.gain(stage, creature, to, share, Source::Redirect);
        if source == Source::Damage {
            self.count_shared_hit(creature, from);
        }
    }
}

/// Applies the member's own `threat_mult`, the action's, and the member's tags.
#[inline(always)]
fn multiplied(stage: &Stage, member: ActorId, amount: Threat, threat_mult: Ratio) -> Threat {
    let member = stage.actor(member);
    member.tags.scale(amount * member.kind.threat_mult * threat_mult, |tag| tag.threat)
}

/// `Some` if the first actor is a standing member and the second a standing creature.
#[inline(always)]
fn member_against_creature(stage: &Stage, member: Option<ActorId>, creature: ActorId) -> Option<(ActorId, Member)> {
    let member = stage.as_member(member?)?;
    let both_stand =
        !stage.is_member(creature) && stage.actor(member.into()).stands() && stage.actor(creature).stands();
    both_stand.then_some((creature, member))
}

/// `Some` if one of the two is a standing member and the other a standing creature, whichever is which.
fn creature_and_member(stage: &Stage, one: Option<ActorId>, other: ActorId) -> Option<(ActorId, Member)> {
    member_against_creature(stage, one, other).or_else(|| member_against_creature(stage, Some(other), one?))
}
