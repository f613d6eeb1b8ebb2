//! What creatures find once everyone has walked: who stands in front of them (T4), and whether anyone's new position is
//! a reason to decide or to act.

use aggro_rules::units::Ticks;

use super::formation::{Formation, Huddles};
use super::lazy_table::ChangeLog;
use super::tables::ThreatTables;
use crate::encounter::{ActorId, Role};
use crate::expr::Reads;
use crate::fight::stage::{Parts, Stage};

/// Wakes each actor that comes into range of its target, and each creature that notices a member or passes its leash,
/// and updates who is in front of it. These jobs share one loop, because a crowded fight spends a fifth of its time here.
#[inline(never)]
pub(super) fn look_around<'e>(
    stage: &mut Stage<'e>,
    tables: &mut ThreatTables<'e>,
    huddles: &mut Huddles,
    has_party_walked: bool,
) {
    let is_party_as_before = !has_party_walked && !stage.may_have_changed(Reads::States);
    let (encounter, now) = (stage.encounter(), stage.now());
    let Parts { actors, creatures, agenda, log } = stage.parts();
    let (actors, ground) = (&actors.raw[..], &encounter.ground);
    let (party, tables) = (&actors[..encounter.members.into()], &mut tables.by_actor.raw[..actors.len()]);
    let formation = Formation::of(party, ground, huddles);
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
            if formation.is_noticed_by(creature) {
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
        let is_attacking = (stood_still || creature.has_caught_up_with(ground, target)) && creature.can_act();
        // A creature whose profile has no positional threat never gets a front.
        let is_unchanged = match table.front() {
            Some(before) => is_attacking && formation.keeps(before, creature, target, rules),
            None => !is_attacking || !rules.profile.positional.is_on(),
        };
        if !is_unchanged {
            // The members now in front earn this tick's threat, so those who were there are paid up to the tick before.
            let in_front = is_attacking.then(|| formation.front(creature, target, rules));
            table.change_front(now - Ticks::ONE, in_front, &mut ChangeLog::new(creature.name, log));
            agenda.decide_by(id, table.next_decision(log));
        }
    }
}
