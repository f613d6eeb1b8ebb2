//! What creatures find once all have walked: who stands in front of them (T4), and whether where everyone now stands
//! is a reason to decide or to act.

use aggro_rules::Member;
use aggro_rules::units::{Distance, Ticks};

use super::decide::Mind;
use super::tables::{Changes, Members};
use super::{Actor, Fight};
use crate::encounter::TableRules;
use crate::world::{Bounds, Ground};

impl Fight<'_> {
    #[inline(never)]
    pub(super) fn look_about(&mut self) {
        let (actors, ground, now) = (&self.actors[..], &self.encounter.ground, self.now);
        let (party, minds) = (&actors[..self.encounter.members.into()], &mut self.minds[..actors.len()]);
        let around_party = Bounds::of(party.iter().filter(|member| member.stands()).map(|member| member.pos));
        for &id in self.roster.creatures() {
            let creature = &actors[id.index()];
            let Some(target) = creature.target.map(|target| &party[target.index()]) else {
                let radius = creature.notice_radius;
                if around_party.is_near(creature.pos, radius) && notices_anyone(creature, party, radius, ground) {
                    self.agenda.decisions.set(id, now);
                }
                continue;
            };
            if creature.awaited_range.is_some_and(|range| creature.pos.is_within(target.pos, range)) {
                self.agenda.creature_turns.set(id, now);
            }
            let Mind::Table(ledger) = &mut minds[id.index()] else {
                if matches!(minds[id.index()], Mind::Nearest { .. }) {
                    self.agenda.decisions.set(id, now);
                }
                continue;
            };
            let rules = ledger.rules;
            let stood_still = creature.caught_up_at == now;
            if !stood_still && !creature.pos.is_within(creature.home, rules.profile.leash.radius) {
                self.agenda.decisions.set(id, now);
            }
            let has_caught_up = stood_still || creature.has_caught_up_with(ground, target);
            let attacks = has_caught_up && creature.can_act() && rules.profile.positional.is_on();
            let in_front = attacks.then(|| members_in_front(creature, target, party, rules, ground));
            if !is_same(in_front.clone(), ledger.in_front.as_deref()) {
                let mut changes = Changes::new(creature.name, &mut self.log);
                ledger.change_front(now - Ticks::ONE, in_front.map(Members::from_iter), &mut changes);
                self.agenda.decisions.bring_forward(id, ledger.next_decision(&self.log));
            }
        }
    }
}

#[inline(never)]
fn notices_anyone<'e>(creature: &Actor<'e>, party: &[Actor<'e>], radius: Distance, ground: &Ground) -> bool {
    creature.stands() && party.iter().any(|member| member.stands() && creature.sees_within(ground, member, radius))
}

/// For a creature that sees its target.
#[inline(always)]
fn members_in_front<'a, 'e>(
    creature: &'a Actor<'e>,
    target: &'a Actor<'e>,
    party: &'a [Actor<'e>],
    rules: &'a TableRules,
    ground: &'a Ground,
) -> impl Iterator<Item = Member> + Clone {
    let (from, facing, radius) = (creature.pos, creature.facing_toward(target), rules.profile.positional.radius);
    party.iter().enumerate().filter_map(move |(index, member)| {
        let is_in_front = from.is_within(member.pos, radius)
            && (std::ptr::eq(member, target)
                || (rules.front.contains(facing, member.pos - from)
                    && member.stands()
                    && creature.sees(ground, member)));
        is_in_front.then_some(Member::new(index as u16))
    })
}

#[inline(always)]
fn is_same(now: Option<impl Iterator<Item = Member>>, before: Option<&[Member]>) -> bool {
    match (now, before.map(<[Member]>::iter)) {
        (Some(mut now), Some(mut before)) => now.all(|member| before.next() == Some(&member)) && before.len() == 0,
        (now, before) => now.is_none() && before.is_none(),
    }
}
