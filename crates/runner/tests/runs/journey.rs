//! Journey's numbers (J1) and choices (J3 to J6), in fights shared with tables.

use aggro_rules::journey::Perception;
use aggro_rules::units::Threat;
use aggro_sim::encounter::{ActorId, Name, Role};
use aggro_sim::event::Event;
use aggro_sim::fight::Fight;
use aggro_sim::words::State;
use proptest::prelude::*;

use crate::determinism::all_traces;
use crate::generator::scenario;
use crate::{check_each_tick, load, seeded};

fn perception(fight: &Fight, id: ActorId) -> Option<Perception> {
    if let Role::Journey(personality) = &fight.actor(id).kind.role { Some(personality.perception) } else { None }
}

pub fn perception_by_name(fight: &Fight, name: Name) -> Perception {
    let id = fight.creatures().iter().find(|&&id| fight.actor(id).name == name).unwrap();
    perception(fight, *id).unwrap()
}

fn with_perceptions_reordered(scenario: &str, rotation: usize) -> String {
    const OPENING: &str = "perception: [";
    let mut pieces = scenario.split(OPENING);
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (list, rest) = piece.split_once(']').unwrap();
        let mut kinds: Vec<_> = list.rsplit(", ").collect();
        let places = rotation % kinds.len();
        kinds.rotate_left(places);
        text += &format!("{OPENING}{}]{rest}", kinds.join(", "));
    }
    text
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_order_of_perceptions_does_not_matter(scenario in scenario(), rotation in 0..5usize) {
        let reordered = with_perceptions_reordered(&scenario.to_string(), rotation);
        prop_assert!(all_traces(&load(&scenario), 0) == all_traces(&load(&reordered), 0), "differs from {reordered}");
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_target_is_on_the_hate_table_unless_focused(scenario in scenario()) {
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for &id in fight.creatures() {
                let (Some(perception), Some(target)) = (perception(fight, id), fight.actor(id).target) else { continue };
                prop_assert!(fight.actor(target).stands(), "{id:?} goes for the fallen {target:?}");
                prop_assert!(perception.focused || fight.entry(id, target).is_some(), "{id:?} does not list {target:?}");
            }
            Ok(())
        })?;
    }

    #[test]
    fn in_combat_a_number_falls_only_by_a_change_of_gear(scenario in scenario()) {
        let (mut before, mut engaged) = (Vec::<Threat>::new(), Vec::new());
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            let creatures = || fight.creatures().iter().map(|&id| (fight.actor(id), perception(fight, id)));
            let now_engaged: Vec<_> = creatures()
                .filter(|(actor, perception)| perception.is_some() && actor.state == State::Engaged)
                .map(|(actor, _)| actor.name)
                .collect();
            // Combat can end and begin again within a tick, unless one creature lasts through it.
            let has_lasted = now_engaged.iter().any(|name| engaged.contains(name));
            let totals: Vec<_> = fight.encounter().party().map(|member| fight.tally(member).unwrap().total()).collect();
            for member in fight.encounter().party().filter(|_| has_lasted) {
                let name = fight.actor(member.into()).name;
                let by_gear = run.events().iter().filter_map(|event| match *event {
                    Event::Earned { member, deed, gain } if member == name && deed.is_gear() => Some(gain.milli()),
                    _ => None,
                });
                let least = before[member.index()].milli() + by_gear.sum::<i64>();
                prop_assert!(totals[member.index()].milli() >= least, "{member:?} fell: {before:?} to {totals:?}");
            }
            (before, engaged) = (totals, now_engaged);
            Ok(())
        })?;
    }
}
