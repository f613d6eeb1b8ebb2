//! What creatures find once all have walked: who stands in front of them (T4), and whether where everyone now stands
//! is a reason to decide or to act.

use aggro_rules::units::{Distance, Ticks};

use super::decide::Mind;
use super::tables::Changes;
use super::{Actor, Fight};
use crate::encounter::TableRules;
use crate::world::{Bounds, Ground, Point};

impl<'e> Fight<'e> {
    /// One loop over borrowed lists, since a horde spends a fifth of its time here.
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
            // One that has kept its place is no further from home, and has just seen its target in range.
            let stood_still = creature.caught_up_at == now;
            if !stood_still && !creature.pos.is_within(creature.home, rules.profile.leash.radius) {
                self.agenda.decisions.set(id, now);
            }
            let has_caught_up = stood_still || creature.has_caught_up_with(ground, target);
            let attacks = has_caught_up && creature.can_act() && rules.profile.positional.is_on();
            let facing = creature.facing_toward(target);
            let is_in_front = |member: &Actor<'e>| is_in_front(creature, facing, target, member, rules, ground);
            let is_unchanged = match &ledger.in_front {
                Some(before) if attacks => {
                    party.iter().zip(before.flags()).all(|(member, &was)| is_in_front(member) == was)
                }
                before => before.is_some() == attacks,
            };
            if !is_unchanged {
                let in_front = attacks.then(|| party.iter().map(is_in_front).collect());
                let mut changes = Changes::new(creature.name, &mut self.log);
                ledger.change_front(now - Ticks::ONE, in_front, &mut changes);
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
fn is_in_front<'e>(
    creature: &Actor<'e>,
    facing: Point,
    target: &Actor<'e>,
    member: &Actor<'e>,
    rules: &TableRules,
    ground: &Ground,
) -> bool {
    creature.pos.is_within(member.pos, rules.profile.positional.radius)
        && (std::ptr::eq(member, target)
            || (rules.front.contains(facing, member.pos - creature.pos)
                && member.stands()
                && creature.sees(ground, member)))
}
