//! What the fight reports to threat tables: gains with their multipliers (T1 to T3, T10).

use aggro_rules::Member;
use aggro_rules::threat::Source;
use aggro_rules::units::{Points, Ratio, Threat};

use super::Fight;
use super::decide::Mind;
use crate::encounter::{ActorId, TableRules};
use crate::event::Event;

impl Fight<'_> {
    /// The standing creature and the standing member among two actors, whichever is which.
    #[inline]
    pub(super) fn creature_and_member(&self, one: Option<ActorId>, other: ActorId) -> Option<(ActorId, Member)> {
        self.member_against(one, other).or_else(|| self.member_against(Some(other), one?))
    }

    /// The same, but only if the first is the member.
    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn credit_damage(&mut self, who: Option<ActorId>, recipient: ActorId, lost: Points, threat_mult: Ratio) {
        if let Some((creature, member)) = self.member_against(who, recipient) {
            if self.log.wants_details() && lost > Points::ZERO && !self.can_reach(creature, member.into()) {
                self.log.detail(|| Event::StruckFromAfar {
                    creature: self.actors[creature].name,
                    by: self.actors[member.index()].name,
                });
            }
            let amount = self.ledger(creature).map_or(Threat::ZERO, |ledger| ledger.rules.profile.threat_of(lost));
            self.gain_threat(creature, member, amount, threat_mult, Source::Damage);
        }
    }

    /// A gain by damage or by a `threat` effect: multiplied, then shared by a running redirect. Losses are neither.
    #[inline(always)]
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
            return self.agenda.decisions.bring_forward(creature, self.now);
        }
        let amount = if amount > Threat::ZERO { self.multiplied(member.into(), amount, mult) } else { amount };
        let redirected = self.actors[member.index()]
            .redirect
            .filter(|redirect| self.now < redirect.until && self.actors[redirect.to.index()].stands())
            .map(|redirect| (redirect.to, amount * redirect.share))
            .filter(|&(_, share)| share > Threat::ZERO);
        let kept = redirected.map_or(amount, |(_, share)| amount - share);
        self.credit(creature, member, kept, source);
        if let Some((to, share)) = redirected {
            self.credit(creature, to, share, Source::Redirect);
        }
    }

    #[inline(never)]
    fn credit(&mut self, creature: ActorId, member: Member, amount: Threat, source: Source) {
        self.change_table(creature, |table, changes| table.gain(member, amount, source, changes.sink()));
    }

    #[inline(always)]
    fn multiplied(&self, member: ActorId, amount: Threat, effect_mult: Ratio) -> Threat {
        let member = &self.actors[member];
        member.tags.scale(amount * member.kind.threat_mult * effect_mult, |tag| tag.threat)
    }

    pub(super) fn credit_heal(&mut self, healer: ActorId, healed: ActorId, points: Points, threat_mult: Ratio) {
        let (Some(member), Some(healed)) = (self.as_member(healer), self.as_member(healed)) else { return };
        if points == Points::ZERO || !self.actors[healer].stands() {
            return;
        }
        let holding = |fight: &Self, creature| {
            fight.ledger(creature).filter(|ledger| ledger.lists(healed)).map(|ledger| ledger.rules)
        };
        let tables = self.creatures().iter().filter(|&&creature| holding(self, creature).is_some()).count();
        self.for_each_creature(|fight, creature| {
            let Some(TableRules { profile, .. }) = holding(fight, creature) else { return };
            let credit = profile.heal_credit(fight.multiplied(healer, profile.threat_of(points), threat_mult), tables);
            if credit > Threat::ZERO {
                fight.credit(creature, member, credit, Source::Heal);
            }
        });
    }

    /// Credits a member that blocked or parried a creature's hit.
    pub(super) fn credit_defence(&mut self, attacker: Option<ActorId>, defender: ActorId) {
        if let Some((creature, member)) = attacker.and_then(|attacker| self.member_against(Some(defender), attacker))
            && let Some(ledger) = self.ledger(creature)
        {
            self.credit(creature, member, ledger.rules.profile.block_threat, Source::Block);
        }
    }
}
