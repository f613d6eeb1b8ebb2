//! What creatures find once everyone has walked: who stands in front of them (T4), and whether anyone's new position is
//! a reason to decide or to act.

use aggro_rules::units::{Distance, Ticks};

use super::lazy_table::ChangeLog;
use super::tables::ThreatTables;
use crate::encounter::{ActorId, Role, TableRules};
use crate::expr::Reads;
use crate::fight::stage::{Actor, Parts, Stage};
use crate::ground::{Arc, Bounds, Ground, Point};

/// Wakes each actor that comes into range of its target, and each creature that notices a member or passes its leash,
/// and updates who is in front of it. These jobs share one loop, because a fight with many creatures spends a fifth of its time here.
#[inline(never)]
pub(super) fn look_around<'e>(stage: &mut Stage<'e>, tables: &mut ThreatTables<'e>, has_party_walked: bool) {
    let is_party_as_before = !has_party_walked && !stage.may_have_changed(Reads::States);
    let (encounter, now) = (stage.encounter(), stage.now());
    let Parts { actors, creatures, agenda, log } = stage.parts();
    let (actors, ground) = (&actors.raw[..], &encounter.ground);
    let (party, tables) = (&actors[..encounter.members.into()], &mut tables.by_actor.raw[..actors.len()]);
    let around_party = Bounds::of(party.iter().filter(|member| member.stands()).map(|member| member.pos));
    for (index, member) in party.iter().enumerate() {
        if let (Some(range), Some(target)) = (member.awaited_range, member.target)
            && member.pos.is_within(actors[target.index()].pos, range)
        {
            agenda.set_turn(ActorId::new(index), now);
        }
    }
    for &id in creatures {
        let creature = &actors[id.index()];
        let Some(target) = creature.target.map(|target| &party[target.index()]) else {
            let radius = creature.notice_radius;
            if around_party.is_near(creature.pos, radius) && notices_anyone(creature, party, radius, ground) {
                agenda.set_decision(id, now);
            }
            continue;
        };
        if creature.awaited_range.is_some_and(|range| creature.pos.is_within(target.pos, range)) {
            agenda.set_turn(id, now);
        }
        let Some(table) = &mut tables[id.index()] else {
            if matches!(creature.kind.role, Role::Nearest) {
                agenda.set_decision(id, now);
            }
            continue;
        };
        let rules = table.rules;
        // A creature that stood still at its target is no further from home, and is known to have that target in range.
        let stood_still = creature.caught_up_at == now;
        if stood_still && is_party_as_before {
            continue;
        }
        if !stood_still && !creature.pos.is_within(creature.home, rules.profile.leash.radius) {
            agenda.set_decision(id, now);
        }
        let has_caught_up = stood_still || creature.has_caught_up_with(ground, target);
        let gives_threat = has_caught_up && creature.can_act() && rules.profile.positional.is_on();
        let view = || FrontView::new(creature, target, rules, ground);
        let is_unchanged = match table.front_flags() {
            Some(before) if gives_threat => view().shows(party, before),
            before => before.is_some() == gives_threat,
        };
        if !is_unchanged {
            // The members now in front earn this tick's threat, so those who were there are paid up to the tick before.
            let in_front = gives_threat.then(view).map(|view| party.iter().map(|member| view.holds(member)).collect());
            table.change_front(now - Ticks::ONE, in_front, &mut ChangeLog::new(creature.name, log));
            agenda.decide_by(id, table.next_decision(log));
        }
    }
}

#[inline(never)]
fn notices_anyone<'e>(creature: &Actor<'e>, party: &[Actor<'e>], radius: Distance, ground: &Ground) -> bool {
    creature.stands()
        && party.iter().any(|member| member.is_noticeable() && creature.sees_within(ground, member, radius))
}

/// Where a member must stand to earn positional threat from one creature (T4).
struct FrontView<'a, 'e> {
    creature: &'a Actor<'e>,
    /// The creature faces it and is known to see it, so for this member only the distance is tested.
    target: &'a Actor<'e>,
    facing: Point,
    arc: &'a Arc,
    radius_squared: i64,
    ground: &'a Ground,
}

impl<'a, 'e> FrontView<'a, 'e> {
    #[inline(always)]
    fn new(creature: &'a Actor<'e>, target: &'a Actor<'e>, rules: &'a TableRules, ground: &'a Ground) -> Self {
        let (facing, radius) = (creature.facing_toward(target), rules.profile.positional.radius.milli());
        Self { creature, target, facing, arc: &rules.front, radius_squared: radius.saturating_mul(radius), ground }
    }

    #[inline(always)]
    fn holds(&self, member: &Actor<'e>) -> bool {
        let offset = member.pos - self.creature.pos;
        offset.length_squared() <= self.radius_squared
            && (std::ptr::eq(member, self.target)
                || (self.arc.contains(self.facing, offset)
                    && member.stands()
                    && self.creature.sees(self.ground, member)))
    }

    /// Whether it holds just those of the `party` that have their flag set.
    #[inline(always)]
    fn shows(&self, party: &[Actor<'e>], flags: &[bool]) -> bool {
        for (member, &flag) in party.iter().zip(flags) {
            if self.holds(member) != flag {
                return false;
            }
        }
        true
    }
}
