//! A spawner that no point of the party's route makes valid (D6).

use aggro_rules::units::Distance;
use aggro_sim::encounter::{Centre, Effect, Encounter, Moves, Place, Role, RowKind};
use aggro_sim::ground::{DistanceFields, Goals, Ground, Point, Walker};

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

/// A longer straight leg is looked at in this many places.
const MAX_SAMPLES: i64 = 1000;

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    let (encounter, ground) = (scenario.encounter, &scenario.encounter.ground);
    if encounter.members == 0 || encounter.directors.iter().all(|director| director.spawners.is_empty()) {
        return;
    }
    let route = party_route(encounter);
    for (director, (director_name, written)) in encounter.directors.iter().zip(scenario.record.directors.iter()) {
        let placement = &director.definition.placement;
        for (spawner, (name, _)) in director.spawners.iter().zip(written.spawners.iter()) {
            if scenario.record.names_spawner(director_name, name) {
                continue;
            }
            let at = spawner.pos;
            let is_near = |point: &&Point| at.is_within(**point, placement.active_radius);
            let is_far = |point: &&Point| at.compare_distance(**point, placement.min_distance).is_ge();
            let (why, help) = if !route.iter().any(|&point| ground.connects(Walker::Creature, at, point)) {
                ("has no path to the party's route", "move it, or open a way from it")
            } else if !route.iter().any(|point| is_near(&point)) {
                (
                    "is beyond `active_radius` from all of the party's route",
                    "move it nearer, or raise `spawn.active_radius`",
                )
            } else if !route.iter().filter(is_near).any(|point| is_far(&point)) {
                (
                    "is nearer than `min_distance` wherever the party's route could activate it",
                    "move it away, or lower `spawn.min_distance`",
                )
            } else if !spawner.covered
                && route.iter().filter(is_near).filter(is_far).all(|&point| ground.sees(point, at))
            {
                (
                    "is in sight wherever the party's route could activate it",
                    "hide it behind a wall, or write `covered: true`",
                )
            } else {
                continue;
            };
            problems.add(
                Problem::warning(Code::UnusableSpawner, name.span, format!("the spawner `{}` {why}", name.value))
                    .help(help),
            );
        }
    }
}

/// Where members start, are placed and are told to walk, and the way to the declared creatures if any member pursues.
fn party_route(encounter: &Encounter) -> Vec<Point> {
    let members = || encounter.kinds.iter().filter(|kind| matches!(kind.role, Role::Member { .. }));
    let (fields, mut route, mut new_moves, mut detours) =
        (DistanceFields::default(), Vec::new(), Vec::new(), Vec::new());
    let fixed = |place: &Place| if let Centre::Fixed(point) = place.centre { Some(point) } else { None };
    for effect in encounter.all_effects() {
        match effect {
            Effect::Place(place) => route.extend(fixed(place)),
            Effect::Detour(detour) => detours.extend(fixed(&detour.to)),
            Effect::Moves(moves) => new_moves.push(moves),
            _ => {}
        }
    }
    route.extend(encounter.recording.rows.iter().filter_map(|row| match row.kind {
        RowKind::Place([x, y]) => Some(Point { x: x.into(), y: y.into() }),
        _ => None,
    }));
    for member in members() {
        let (mut stops, mut pursues) = (vec![member.pos], false);
        for moves in [&member.moves].into_iter().chain(new_moves.iter().copied()) {
            stops.extend(moves.waypoints());
            stops.extend(moves.waypoints().next().filter(|_| moves.goes_round()));
            pursues |= matches!(
                moves,
                Moves::Chase | Moves::Behind | Moves::KeepAway(_) | Moves::Advance(_) | Moves::Patrol(_)
            );
        }
        let creatures =
            encounter.declared.iter().skip(encounter.members.into()).map(|&(_, kind)| encounter.kinds[kind].pos);
        stops.extend(creatures.filter(|_| pursues).take(MAX_SAMPLES as usize));
        stops.extend(&detours);
        stops.dedup();
        route.push(member.pos);
        stops.windows(2).for_each(|leg| add_leg(&mut route, leg[0], leg[1], &encounter.ground, &fields));
    }
    route
}

fn add_leg(route: &mut Vec<Point>, mut from: Point, to: Point, ground: &Ground, fields: &DistanceFields) {
    if !ground.connects(Walker::Member, from, to) {
        return;
    }
    while let Some(map) = ground.map().filter(|map| !map.can_walk_straight(Walker::Member, from, to))
        && let Some(lead) = fields.lead(map, Walker::Member, &Goals::from_slice(&[map.cell(to)]), map.cell(from))
    {
        from = map.centre(lead.next);
        route.push(from);
    }
    let length = (to - from).length().milli();
    let samples = (length / 500).clamp(1, MAX_SAMPLES);
    route.extend(
        (1..=samples).map(|sample| from + (to - from).resized(Distance::from_milli(length * sample / samples))),
    );
}
