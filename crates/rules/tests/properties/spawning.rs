//! What a director spends, and where it spawns (D5, D6).

use aggro_rules::director::Arena;
use aggro_rules::units::Points;
use proptest::prelude::*;

use crate::encounter::{Encounter, Input, Presence, Step, history};
use crate::seeded;

/// In file order.
fn valid_spawners(encounter: &Encounter) -> Vec<usize> {
    let placement = &encounter.director.definition().placement;
    let participants = encounter.members(&[Presence::Standing, Presence::Down]);
    let standing = encounter.members(&[Presence::Standing]);
    let is_valid = |&spawner: &usize| {
        let bearings = &encounter.field.spawners[spawner].bearings;
        let to_participants = || participants.iter().map(|member| bearings[member.index()]);
        to_participants().all(|bearing| bearing.distance >= placement.min_distance && !bearing.seen)
            && to_participants().any(|bearing| bearing.distance <= placement.active_radius)
            && standing.iter().any(|member| bearings[member.index()].has_path)
    };
    (0..encounter.field.spawners()).filter(is_valid).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_budget_stays_within_zero_and_its_maximum((mut encounter, steps) in history()) {
        let bounds = Points::ZERO..=encounter.director.definition().budget.max;
        for step in &steps {
            encounter.play(step);
            prop_assert!(bounds.contains(&encounter.director.budget()));
        }
    }

    #[test]
    fn spending_since_the_start_never_exceeds_the_initial_budget_and_the_refill((mut encounter, steps) in history()) {
        let definition = encounter.director.definition().clone();
        let (mut spent, mut ticks_run) = (Points::ZERO, 0);
        for step in &steps {
            match (step, encounter.director.phase().is_running()) {
                (Step::Input(Input::Start), false) => (spent, ticks_run) = (Points::ZERO, 0),
                (Step::Advance { ticks, .. }, true) => ticks_run += ticks.get() as i64,
                _ => {}
            }
            for spawn in encounter.play(step) {
                spent += encounter.field.wave_table(spawn.draw.table)[spawn.draw.entry].cost;
            }
            let refill = ticks_run * definition.budget.refill_per_sec.milli() / i64::from(definition.tick_rate.get());
            // Counting the points in hand catches an excess before it is spent.
            prop_assert!(spent + encounter.director.budget().max(Points::ZERO)
                <= definition.budget.initial + Points::from_milli(refill));
        }
    }

    #[test]
    fn every_spawn_uses_a_valid_spawner_and_the_rearmost_if_preferred((mut encounter, steps) in history()) {
        let rearmost_only = encounter.director.definition().placement.prefer_behind && encounter.field.has_direction;
        for step in &steps {
            for spawn in encounter.play(step) {
                let mut allowed = valid_spawners(&encounter);
                if rearmost_only {
                    allowed.sort_by_key(|&spawner| encounter.field.spawners[spawner].ahead);
                    allowed.truncate(1);
                }
                prop_assert!(allowed.contains(&spawn.spawner), "{spawn:?} is not at one of {allowed:?}");
            }
        }
    }

    #[test]
    fn no_valid_spawner_is_refused((mut encounter, steps) in history()) {
        for step in &steps {
            encounter.play(step);
            if let Step::Become(..) = step {
                let Encounter { director, field, .. } = &encounter;
                let accepted = (0..field.spawners()).filter(|&spawner| director.refusal(spawner, field).is_none());
                prop_assert_eq!(accepted.collect::<Vec<_>>(), valid_spawners(&encounter));
            }
        }
    }
}
