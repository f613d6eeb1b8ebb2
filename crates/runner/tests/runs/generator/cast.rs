//! The party, the creatures, and the records that they are made from.

use proptest::prelude::*;

use super::{Ron, abilities, fixed, journey, number_or_range, one_of, point};

pub fn definitions(does: &Ron) -> Vec<Ron> {
    vec![
        profile("t:first"),
        profile("t:second"),
        ron!(r#"Archetype(id: "t:ghoul", profile: "t:first", {body})"#, body in creature_body(does)),
        ron!(r#"Archetype(id: "t:rat", profile: None, {body})"#, body in creature_body(does)),
        ron!(
            r#"Archetype(id: "t:stalker", {perception}, {body})"#,
            perception in journey::perception(), body in creature_body(does),
        ),
        ron!(r#"TokenPool(id: "t:pool", capacity: {capacity})"#, capacity in 1..=2),
        // No multiplier of threat here is above 1, which the bound on a heal's credits relies on.
        fixed(r#"Tag(id: "t:hexed", max_stacks: 2, damage_taken: 1.5, damage_dealt: 0.8, threat: 0.7, speed: 0.5)"#),
    ]
}

pub fn party() -> Vec<Ron> {
    vec![member("tank", 1), member("healer", 1), member("mage", 2)]
}

pub fn creatures(does: &Ron) -> Vec<Ron> {
    vec![
        creature("ogre", fixed(r#"profile: "t:first""#), does),
        creature("troll", one_of(&[r#"profile: "t:first""#, r#"profile: "t:second""#]), does),
        creature("wolf", one_of(&["profile: None", "profile: None", r#"profile: "t:second""#]), does),
        creature("bandit", journey::perception(), does),
    ]
}

pub fn moves() -> Ron {
    prop_oneof![
        3 => one_of(&["Stay", "Chase", "Behind", "KeepAway(2)"]),
        1 => ron!("Follow({leader:?}, {gap})", leader in one_of(&["tank", "healer", "ogre"]), gap in 1..4),
        1 => ron!("{kind}([{a}, {b}])", kind in one_of(&["Route", "Loop", "Advance"]), a in point(12), b in point(12)),
    ]
    .boxed()
}

fn member(name: &'static str, most: u32) -> Ron {
    ron!(
        r#""{name}": ({count}health: {health}, pos: {pos}, moves: {moves}, base_threat: {base},
            start: {start}, threat_mult: {mult}, focus: "{focus}", does: {{{does}}})"#,
        name in Just(name),
        count in (1..=most).prop_map(move |count| if most > 1 { format!("count: {count}, ") } else { String::new() }),
        health in 30..200, pos in point(6), moves in moves(), start in number_or_range(0, 3),
        does in abilities::of_a_member(), base in journey::base_threat(),
        mult in one_of(&["1", "0.7", "2.5"]), focus in one_of(&["nearest enemy", "weakest enemy", "random enemy"]),
    )
}

fn creature(name: &'static str, mind: Ron, does: &Ron) -> Ron {
    ron!(
        r#""{name}": ({mind}, pos: {pos}, {body})"#,
        name in Just(name), mind in mind, pos in point(8), body in creature_body(does),
    )
}

/// Lines aim at `mobs` and never at `creatures`, so that a creature outside that group is out of their reach.
fn creature_body(does: &Ron) -> Ron {
    ron!(
        r#"groups: ["mobs"], health: {health}, speed: {speed}, moves: {moves}, start: {start},
            lag: {lag}, calls_for_help: {calls}, does: {{{does}}}"#,
        lag in number_or_range(0, 1), calls in one_of(&["None", "4", "15"]), does in does.clone(),
        health in 20..600, speed in 0..6, moves in moves(), start in number_or_range(0, 3),
    )
}

fn profile(id: &'static str) -> Ron {
    let positional = ron!(
        "(front_arc_deg: {arc}, radius: {radius}, rate_per_sec: {rate})",
        arc in one_of(&["0", "90", "360"]), radius in 1..6, rate in 0..900,
    );
    let decay = ron!(
        "(per_sec_fraction: {fraction}, after_secs_without_event: {after})",
        fraction in one_of(&["0", "0.02", "0.3", "1"]), after in 0..4,
    );
    let switch = ron!(
        "(melee_ratio: 1.{melee}, ranged_ratio: 1.{ranged}, melee_range: {range})",
        melee in 0..5, ranged in 3..10, range in 1..7,
    );
    let leash = ron!("(radius: {radius}, max_secs_unreachable: {secs})", radius in 4..30, secs in 1..4);
    ron!(
        "ThreatProfile(id: {id:?}, max_entries: {entries}, aggro_radius: {radius}, initial_threat: {initial}, \
         heal_factor: {heal}, positional: {positional}, decay: {decay}, switch: {switch}, leash: {leash})",
        id in Just(id), entries in 1..=5, radius in 2..14, initial in 0..3000,
        heal in one_of(&["0", "0.5", "0.5", "2"]),
        positional in positional, decay in decay, switch in switch, leash in leash,
    )
}
