//! Where walkers may go (G2), how fast (G3, T11), and that they get there.

use std::collections::BTreeMap;

use aggro_rules::units::{Distance, Ratio};
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, GroupId, Name, TagId};
use aggro_sim::event::{Event, Watch};
use aggro_sim::fight::Fight;
use aggro_sim::ground::{DistanceFields, Point, Tile, Walker};
use aggro_sim::words::State;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generator::{ground, scenario_on_a_map};
use crate::{check_each_tick, load, seeded};

const SIDE: usize = 9;

fn everyone(fight: &Fight) -> Vec<ActorId> {
    [fight.group(GroupId::PARTY), fight.creatures()].concat()
}

/// Often on a cell's edge or corner.
fn spot() -> impl Strategy<Value = Point> {
    let coordinate = || {
        (0..SIDE as i64, prop_oneof![select(&[0, 1, 500, 999][..]), 0..1000i64])
            .prop_map(|(cell, within)| cell * 1000 + within)
    };
    (coordinate(), coordinate()).prop_map(|(x, y)| Point { x, y })
}

fn spell(Point { x, y }: Point) -> String {
    format!("({}.{:03}, {}.{:03})", x / 1000, x % 1000, y / 1000, y % 1000)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn nobody_enters_a_wall_or_a_pit_and_no_creature_a_ledge(scenario in scenario_on_a_map()) {
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for id in everyone(fight) {
                let (pos, is_member) = (fight.actor(id).pos, fight.as_member(id).is_some());
                let tile = fight.encounter().ground.map().unwrap().tile(pos);
                prop_assert!(tile == Tile::Floor || (tile == Tile::Ledge && is_member), "{id:?}: {tile:?} at {pos:?}");
            }
            Ok(())
        })?;
    }

    #[test]
    fn nobody_outruns_its_speed_or_jumps_an_obstacle(mut scenario in scenario_on_a_map()) {
        scenario.script.retain(|line| !line.contains("place:"));
        let (mut before, fields) = (BTreeMap::new(), DistanceFields::default());
        let mut stacks = BTreeMap::<(Name, TagId), u32>::new();
        check_each_tick(&scenario, |run| {
            let (fight, encounter) = (run.fight(), run.fight().encounter());
            for id in everyone(fight) {
                let (actor, walker) = (fight.actor(id), fight.walker(id));
                let Some((from, state)) = before.insert(actor.name, (actor.pos, actor.state)) else { continue };
                let mut speed = actor.kind.speed;
                for (&(_, tag), &count) in stacks.iter().filter(|((name, _), _)| *name == actor.name) {
                    let excess = (encounter.tags[tag].speed - Ratio::ONE).ten_thousandths() * i64::from(count);
                    speed = speed * (Ratio::ONE + Ratio::from_ten_thousandths(excess)).max(Ratio::ZERO);
                }
                if state == State::Evading {
                    // One that has just gone down has no table to tell its pace.
                    let Some(table) = fight.table(id) else { continue };
                    speed = speed * table.profile().evade.return_speed_mult;
                    if speed == Distance::ZERO || !encounter.ground.connects(walker, from, actor.home) {
                        prop_assert_eq!(actor.pos, actor.home);
                        continue;
                    }
                }
                let step = speed.milli().unsigned_abs().div_ceil(encounter.tick_rate.get().into()) as i64;
                // Each leg may round by a thousandth, and only the first and last are shorter than half a block.
                let allowed = Distance::from_milli(if step == 0 { 0 } else { step + 2 + step / 500 });
                prop_assert!(
                    from.is_within(actor.pos, allowed),
                    "{} went from {from:?} to {:?}, beyond {allowed:?} while {state:?}", encounter.spell(actor.name), actor.pos
                );

                let most_edges_crossed = (2 + allowed.milli() * 3 / 2000) as u32;
                let cost = encounter.ground.path_cost(walker, actor.pos, from, &fields);
                prop_assert!(
                    cost.is_some_and(|cost| cost <= most_edges_crossed * DistanceFields::STRAIGHT),
                    "{id:?} jumped from {from:?} to {:?}", actor.pos
                );
            }
            for event in run.events() {
                match *event {
                    Event::Tagged { actor, tag, stacks: count } => _ = stacks.insert((actor, tag), count),
                    Event::Untagged { actor, tag, .. } => _ = stacks.remove(&(actor, tag)),
                    _ => {}
                }
            }
            Ok(())
        })?;
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_walker_arrives_at_a_goal_that_it_can_reach(
        mut rows in ground::rows(SIDE),
        (start, goal) in (spot(), spot()),
        milli_per_sec in select(&[30, 70, 333, 1000, 4000, 50_000u64][..]),
        rate in select(&[1, 3, 7, 20, 31u64][..]),
        walker in select(&[Walker::Member, Walker::Creature][..]),
    ) {
        for point in [start, goal] {
            rows[point.y as usize / 1000][point.x as usize / 1000] = '.';
        }
        let (side, profile) = if walker == Walker::Member { ("party", "") } else { ("creatures", "profile: None,") };
        let text = format!(
            r#"Scenario(length: 3600, tick_rate: {rate}, {} {side}: {{
                "walker": ({profile} pos: {}, speed: {}.{:03}, moves: Route([{}]))}})"#,
            ground::map_field(&rows), spell(start), milli_per_sec / 1000, milli_per_sec % 1000, spell(goal),
        );
        let encounter = load(&text);
        let Some(cost) = encounter.ground.path_cost(walker, start, goal, &DistanceFields::default()) else { return Ok(()) };
        // The ends lie off their cells' centres, and rounding takes up to half of a tiny step.
        let way = u64::from(cost * 1000 / DistanceFields::STRAIGHT) + 2000;
        let deadline = 2 * way * rate / milli_per_sec + 2;
        let mut run = Run::new(&encounter, 0, Watch::Nothing);
        while run.fight().actor(ActorId::new(0)).pos != goal {
            let pos = run.fight().actor(ActorId::new(0)).pos;
            prop_assert!(run.fight().now().get() < deadline && !run.is_over(), "still at {pos:?} in {text}");
            run.step().unwrap();
        }
    }
}
