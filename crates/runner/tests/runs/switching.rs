//! Whom a table's creature attacks (T6).
//!
//! These creatures have no abilities to touch a table after step 4, so a tick's end shows what its decisions saw.

use std::collections::BTreeMap;

use aggro_rules::threat::{Challengers, Change};
use aggro_sim::encounter::ActorId;
use aggro_sim::event::Event;
use aggro_sim::fight::Fight;
use proptest::prelude::*;

use crate::generator::scenario_without_creature_abilities;
use crate::{check_each_tick, seeded};

fn perceived(fight: &Fight, creature: ActorId, member: ActorId) -> i128 {
    fight.entry(creature, member).unwrap().perceived.milli().into()
}

fn clears_margin(fight: &Fight, creature: ActorId, rival: ActorId, holder: ActorId) -> bool {
    let switch = fight.table(creature).unwrap().profile().switch.clone();
    let in_melee = fight.actor(creature).pos.is_within(fight.actor(rival).pos, switch.melee_range);
    let ratio = if in_melee { switch.melee_ratio } else { switch.ranged_ratio };
    perceived(fight, creature, rival) * 10_000
        > perceived(fight, creature, holder) * i128::from(ratio.ten_thousandths())
}

fn forced_target(fight: &Fight, creature: ActorId) -> Option<ActorId> {
    let table = fight.table(creature)?;
    table.fixated().or(table.taunter()).map(|(member, _)| member.into())
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_target_passes_only_by_margin_force_or_removal(scenario in scenario_without_creature_abilities()) {
        let mut targets = BTreeMap::new();
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for &id in fight.creatures().iter().filter(|&&id| fight.table(id).is_some()) {
                let actor = fight.actor(id);
                let (Some(old), Some(new)) = (targets.insert(actor.name, actor.target).flatten(), actor.target) else {
                    continue;
                };
                let removed = run.events().iter().any(|event| {
                    matches!(*event, Event::Table { creature, change: Change::Removed(member, _) }
                        if creature == actor.name && old == member.into())
                });
                prop_assert!(
                    old == new || removed || forced_target(fight, id) == Some(new) || clears_margin(fight, id, new, old),
                    "{} turned from {old:?} to {new:?}", fight.encounter().spell(actor.name)
                );
            }
            Ok(())
        })?;
    }

    #[test]
    fn an_unforced_decision_leaves_no_challenger(scenario in scenario_without_creature_abilities()) {
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for &id in fight.creatures().iter().filter(|&&id| forced_target(fight, id).is_none()) {
                let (Some(table), Some(target)) = (fight.table(id), fight.actor(id).target) else { continue };
                let mut rivals: Vec<ActorId> = table.entries().iter().map(|entry| entry.member().into()).collect();
                if table.profile().switch.challengers == Challengers::TopOnly {
                    // The sort is stable, so the oldest of equals comes first.
                    rivals.sort_by_key(|&rival| -perceived(fight, id, rival));
                    rivals.truncate(1);
                }
                for rival in rivals {
                    prop_assert!(!clears_margin(fight, id, rival, target), "{rival:?} challenges {target:?} on {id:?}");
                }
            }
            Ok(())
        })?;
    }
}
