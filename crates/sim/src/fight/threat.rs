//! What the fight reports to threat tables: gains with their multipliers (T1 to T3, T10), and who stands in front (T4).

use aggro_rules::Member;
use aggro_rules::threat::{Change, Profile, Removal, Source, Table};
use aggro_rules::units::{Points, Ratio, Threat, Ticks};
use smallvec::SmallVec;

use super::Fight;
use super::decide::Mind;
use crate::encounter::{ActorId, Name};
use crate::event::{Event, Log};

/// Where a table's changes go.
pub(super) struct Changes<'a> {
    creature: Name,
    log: &'a mut Log,
    evictions: u64,
}

impl<'a> Changes<'a> {
    pub(super) fn new(creature: Name, log: &'a mut Log) -> Self {
        Self { creature, log, evictions: 0 }
    }

    #[inline]
    pub(super) fn sink(&mut self) -> impl FnMut(Change) {
        |change| {
            self.evictions += u64::from(matches!(change, Change::Removed(_, Removal::Evicted)));
            self.log.detail(|| Event::Table { creature: self.creature, change });
        }
    }

    pub(super) fn evictions(self) -> u64 {
        self.evictions
    }
}

impl<'e> Fight<'e> {
    /// Changes a creature's table, if it has one. The removal of its target's entry shows at once.
    #[inline]
    pub(super) fn change_table(
        &mut self,
        creature: ActorId,
        change: impl FnOnce(&mut Table<&'e Profile>, &mut Changes),
    ) {
        let (Mind::Table(table, _), actor) = (&mut self.minds[creature], &mut self.actors[creature]) else { return };
        let mut changes = Changes::new(actor.name, &mut self.log);
        change(table, &mut changes);
        actor.totals.evictions += changes.evictions();
        if actor.target.is_some() && table.target().is_none() {
            self.lose_target(creature);
        }
    }

    /// The standing creature and the standing member among two actors, whichever is which.
    #[inline]
    pub(super) fn creature_and_member(&self, one: Option<ActorId>, other: ActorId) -> Option<(ActorId, Member)> {
        self.member_against(one, other).or_else(|| self.member_against(Some(other), one?))
    }

    /// The same, but only if the first is the member.
    #[inline]
    fn member_against(&self, member: Option<ActorId>, creature: ActorId) -> Option<(ActorId, Member)> {
        let member = member.filter(|&member| self.actors[member].stands())?;
        (self.as_member(creature).is_none() && self.actors[creature].stands())
            .then_some((creature, self.as_member(member)?))
    }

    /// Lists a member that aimed something at a creature, at 0.
    pub(super) fn list_attacker(&mut self, who: Option<ActorId>, recipient: ActorId) {
        if let Some((creature, member)) = self.member_against(who, recipient) {
            self.gain_threat(creature, member, Threat::ZERO, Ratio::ONE, Source::Effect);
        }
    }

    #[inline]
    pub(super) fn credit_damage(&mut self, who: Option<ActorId>, recipient: ActorId, lost: Points, threat_mult: Ratio) {
        if let Some((creature, member)) = self.member_against(who, recipient) {
            if self.log.wants_details() && lost > Points::ZERO && !self.can_reach(creature, member.into()) {
                self.log.detail(|| Event::StruckFromAfar {
                    creature: self.actors[creature].name,
                    by: self.actors[member.index()].name,
                });
            }
            let amount = self.table(creature).map_or(Threat::ZERO, |table| table.profile().threat_of(lost));
            self.gain_threat(creature, member, amount, threat_mult, Source::Damage);
        }
    }

    /// A gain by damage or by a `threat` effect: multiplied, then shared by a running redirect. Losses are neither.
    #[inline]
    pub(super) fn gain_threat(
        &mut self,
        creature: ActorId,
        member: Member,
        amount: Threat,
        mult: Ratio,
        source: Source,
    ) {
        if let Mind::Nearest { provoked } = &mut self.minds[creature] {
            *provoked |= amount >= Threat::ZERO;
        }
        let amount = if amount > Threat::ZERO { self.multiplied(member.into(), amount, mult) } else { amount };
        let redirected = self.actors[member.index()]
            .redirect
            .filter(|redirect| self.now < redirect.until && self.actors[redirect.to.index()].stands())
            .map(|redirect| (redirect.to, amount * redirect.share))
            .filter(|&(_, share)| share > Threat::ZERO);
        self.change_table(creature, |table, changes| {
            table.gain(member, redirected.map_or(amount, |(_, share)| amount - share), source, changes.sink());
            if let Some((to, share)) = redirected {
                table.gain(to, share, Source::Redirect, changes.sink());
            }
        });
    }

    #[inline]
    fn multiplied(&self, member: ActorId, amount: Threat, effect_mult: Ratio) -> Threat {
        let member = &self.actors[member];
        member.tags.scale(amount * member.kind.threat_mult * effect_mult, |tag| tag.threat)
    }

    pub(super) fn credit_heal(&mut self, healer: ActorId, healed: ActorId, points: Points, threat_mult: Ratio) {
        let (Some(member), Some(healed)) = (self.as_member(healer), self.as_member(healed)) else { return };
        if points == Points::ZERO || !self.actors[healer].stands() {
            return;
        }
        let holding = |fight: &Self, creature| fight.table(creature).is_some_and(|table| table.entry(healed).is_some());
        let tables = self.creatures().iter().filter(|&&creature| holding(self, creature)).count();
        self.for_each_creature(|fight, creature| {
            let Some(profile) = fight.table(creature).filter(|_| holding(fight, creature)).map(Table::profile) else {
                return;
            };
            let credit = profile.heal_credit(fight.multiplied(healer, profile.threat_of(points), threat_mult), tables);
            if credit > Threat::ZERO {
                fight.change_table(creature, |table, changes| table.gain(member, credit, Source::Heal, changes.sink()));
            }
        });
    }

    /// Credits a member that blocked or parried a creature's hit.
    pub(super) fn credit_defence(&mut self, attacker: Option<ActorId>, defender: ActorId) {
        if let Some((creature, member)) = attacker.and_then(|attacker| self.member_against(Some(defender), attacker)) {
            self.change_table(creature, |table, changes| {
                table.gain(member, table.profile().block_threat, Source::Block, changes.sink());
            });
        }
    }

    /// A tick of positional threat, decay, and the end of taunts, fixations and fades.
    pub(super) fn advance_table(&mut self, creature: ActorId) {
        let in_front = self.members_in_front(creature);
        self.change_table(creature, |table, changes| table.advance(Ticks::ONE, in_front.as_deref(), changes.sink()));
    }

    /// `None` unless the creature attacks and has positional threat to give.
    #[inline]
    fn members_in_front(&self, id: ActorId) -> Option<SmallVec<[Member; 16]>> {
        let (Mind::Table(_, rules), creature) = (&self.minds[id], &self.actors[id]) else { return None };
        let (positional, target) = (&rules.profile.positional, creature.target?);
        if !(positional.is_on() && creature.can_act() && self.sees_within(id, target, creature.kind.range)) {
            return None;
        }
        let facing = self.facing(id);
        let in_front = self.standing_members().filter(|&member| {
            self.sees_within(id, member, positional.radius)
                && rules.front.contains(facing, self.actors[member].pos - creature.pos)
        });
        Some(in_front.filter_map(|member| self.as_member(member)).collect())
    }
}
