//! A director's cycle (D3), its bounds (D2, D5) and where it spawns (D6).

use aggro_rules::director::Phase;
use aggro_sim::encounter::{DirectorId, GroupId};
use aggro_sim::event::Event;
use aggro_sim::ground::Walker;
use aggro_sim::words::State;
use proptest::prelude::*;

use crate::generator::scenario;
use crate::{check_each_tick, seeded};

fn next_in_cycle(phase: Phase) -> Option<Phase> {
    match phase {
        Phase::Waiting | Phase::Relax => Some(Phase::BuildUp),
        Phase::BuildUp => Some(Phase::Peak),
        Phase::Peak => Some(Phase::Fade),
        Phase::Fade => Some(Phase::Relax),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn without_inputs_phases_follow_their_cycle_until_a_wipe(mut scenario in scenario()) {
        scenario.inputs.clear();
        let mut phase = Phase::Waiting;
        check_each_tick(&scenario, |run| {
            let (fight, director) = (run.fight(), &run.fight().directors()[DirectorId::new(0)].rules);
            let wiped =
                director.definition().wipes && !fight.group(GroupId::PARTY).iter().any(|&id| fight.actor(id).stands());
            for event in run.events() {
                let &Event::Phase { from, to, .. } = event else { continue };
                let expected = if wiped && phase.is_running() { Some(Phase::Wiped) } else { next_in_cycle(phase) };
                prop_assert_eq!((from, Some(to)), (phase, expected));
                phase = to;
            }
            prop_assert_eq!(director.phase(), phase);
            prop_assert!(!(wiped && phase.is_running()), "it runs on after a wipe");
            Ok(())
        })?;
    }

    #[test]
    fn intensity_and_budget_stay_in_bounds(scenario in scenario()) {
        check_each_tick(&scenario, |run| {
            let director = &run.fight().directors()[DirectorId::new(0)].rules;
            for member in director.participants() {
                prop_assert!(director.intensity(member).get() <= 10_000, "{:?}", director.intensity(member));
            }
            let budget = director.budget().milli();
            prop_assert!((0..=director.definition().budget.max.milli()).contains(&budget), "a budget of {budget}");
            Ok(())
        })?;
    }

    #[test]
    fn spending_never_exceeds_the_initial_budget_plus_the_refill(scenario in scenario()) {
        let (mut started, mut spent) = (0, 0);
        check_each_tick(&scenario, |run| {
            let (encounter, now) = (run.fight().encounter(), run.fight().now().get() as i64);
            let waves = &encounter.wave_tables.raw[0];
            for event in run.events() {
                match *event {
                    Event::Phase { from, .. } if !from.is_running() => (started, spent) = (now, 0),
                    Event::Spawned { kind, by: Some(_), .. } => {
                        spent += waves.entries[waves.kinds.iter().position(|&entry| entry == kind).unwrap()].cost.milli();
                    }
                    _ => {}
                }
            }
            let budget = &encounter.directors[DirectorId::new(0)].definition.budget;
            let refill = (now - started) * budget.refill_per_sec.milli() / i64::from(encounter.tick_rate.get());
            prop_assert!(spent <= budget.initial.milli() + refill, "{spent} spent since tick {started}");
            Ok(())
        })?;
    }

    #[test]
    fn every_spawn_is_at_a_valid_spawner(scenario in scenario()) {
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            let party = fight.group(GroupId::PARTY).iter().map(|&id| fight.actor(id));
            let participants: Vec<_> = party.filter(|member| member.state != State::Gone).collect();
            for event in run.events() {
                let &Event::Spawned { creature, by: Some((director, spawn)), .. } = event else { continue };
                let setup = fight.director(director).setup;
                let (spawner, placement) = (&setup.spawners[spawn.spawner], &setup.definition.placement);
                let spawned = fight.creatures().iter().map(|&id| fight.actor(id)).find(|actor| actor.name == creature);
                prop_assert_eq!(spawned.map(|actor| actor.pos), Some(spawner.pos));

                let squares = participants.iter().map(|member| (member.pos - spawner.pos).length_squared());
                let allowed = placement.min_distance.milli().pow(2)..=placement.active_radius.milli().pow(2);
                prop_assert!(
                    squares.min().is_some_and(|nearest| allowed.contains(&nearest)), "{event:?} is too near or far"
                );
                let seen = participants.iter().any(|member| fight.encounter().ground.sees(member.pos, spawner.pos));
                prop_assert!(spawner.covered || !seen, "{event:?} is seen");
                let has_path = |to| fight.encounter().ground.connects(Walker::Creature, spawner.pos, to);
                prop_assert!(
                    participants.iter().any(|member| member.stands() && has_path(member.pos)),
                    "{event:?} has nobody to walk to"
                );
            }
            Ok(())
        })?;
    }
}
