//! Script lines: a trigger, who acts on whom, and an effect that suits the pair.

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::{Ron, SECONDS, cast, fixed, journey, number_or_range, one_of, point};

pub fn line() -> Ron {
    let often = prop_oneof![
        5 => aimed(member(), mobs(), damage()),
        3 => aimed(mob(), opponents(), damage()),
        4 => aimed(member(), allies(), heal()),
        4 => aimed(member(), mobs(), table_effect()),
        1 => aimed(mob(), opponents(), table_effect()),
        1 => aimed(member(), allies(), ron!("redirect: (share: 0.{share}, secs: {secs})", share in 1..10,
        secs in 1..5)),
        1 => aimed(member(), allies(), ron!("revive: 0.{share}", share in 1..10)),
        2 => aimed(member(), prop_oneof![mobs(), allies()].boxed(), journey::deeds()),
        1 => aimed(mob(), opponents(), journey::deeds()),
        2 => own(anyone(), tag()),
        1 => own(anyone(), ron!("place: {point}", point in point(20))),
        1 => own(anyone(), ron!("moves: {moves}", moves in cast::moves())),
    ];
    // Repeated, these would empty the fight or flood it.
    let once = prop_oneof![
        own(anyone(), fixed("leave: true")),
        own(mob(), fixed(r#"spawn: (like: "t:ghoul")"#)),
        own(mob(), fixed(r#"spawn: (like: "t:stalker")"#)),
        own(mob(), ron!(r#"spawn: (like: "t:rat", pos: {pos})"#, pos in point(4))),
    ];
    prop_oneof![
        10 => ron!("({trigger}, {action})", trigger in trigger(), action in often),
        1 => ron!("(at: {at}, {action})", at in number_or_range(0, SECONDS), action in once),
    ]
    .boxed()
}

/// A line with many effects at once, which shows whether they land in their order.
pub fn medley() -> Ron {
    const EFFECTS: [&str; 14] = [
        "damage: (5, 60)",
        "heal: (1, 9)",
        "threat: (-2000, 6000)",
        "scale_threat: 0.5",
        "drop_threat: true",
        "taunt: 1",
        "fixate: 2",
        "fade: (amount: 3000, secs: 2)",
        "redirect: (share: 0.5, secs: 3)",
        r#"tag: (key: "aggro:stunned", secs: 1)"#,
        r#"untag: "t:hexed""#,
        "deeds: [Attack((1, 9)), Wound, Move(2)]",
        "moves: Chase",
        r#"spawn: (like: "t:rat", count: 2, pos: @0 0@)"#,
    ];
    let effects = || subsequence(&EFFECTS[..], 2..7).prop_map(|effects| effects.join(", ")).boxed();
    let action = prop_oneof![
        3 => aimed(member(), mobs(), effects()),
        1 => aimed(member(), allies(), effects()),
        1 => aimed(mob(), opponents(), effects()),
    ];
    ron!(
        "(at: {at}, {action}{outcome})",
        at in number_or_range(0, SECONDS), action in action,
        outcome in one_of(&["", "", "", ", outcome: Miss", ", outcome: Parry", ", outcome: Block"]),
    )
}

pub fn input() -> Ron {
    let input = prop_oneof![
        one_of(&["Start", "Stop", r#"Event("door")"#]),
        ron!("SetPhase({phase})", phase in one_of(&["BuildUp", "Peak", "Fade", "Relax"])),
        ron!(r#"TriggerWave("t:wave", {count})"#, count in 1..4),
    ];
    ron!(r#"({trigger}, who: "crypt", input: {input})"#, trigger in trigger(), input in input)
}

/// A line that nothing but `condition` sets off.
pub fn watcher(condition: Ron) -> Ron {
    ron!("(when: {condition:?}, {action})", condition in condition, action in aimed(member(), mobs(), damage()))
}

pub fn trigger() -> Ron {
    let condition = one_of(&["tank.health_share < 50%", "ogre.target == healer", "crypt.phase == 'peak'"]);
    prop_oneof![
        2 => ron!("at: {at}", at in number_or_range(0, SECONDS)),
        4 => ron!(
            "every: {every}, from: {from}, until: {until}",
            every in number_or_range(1, 5), from in 0..6, until in 6..=SECONDS,
        ),
        1 => ron!("when: {condition:?}, delay: {delay}", condition in condition, delay in number_or_range(0, 2)),
    ]
    .boxed()
}

fn aimed(who: Ron, on: Ron, effect: Ron) -> Ron {
    ron!("who: {who:?}, on: {on:?}, {effect}", who in who, on in on, effect in effect)
}

fn own(who: Ron, effect: Ron) -> Ron {
    ron!("who: {who:?}, {effect}", who in who, effect in effect)
}

pub fn member() -> Ron {
    one_of(&["tank", "healer", "mage", "party"])
}

pub fn mob() -> Ron {
    one_of(&["ogre", "troll", "wolf", "bandit", "mobs"])
}

pub fn anyone() -> Ron {
    prop_oneof![member(), mob()].boxed()
}

fn mobs() -> Ron {
    one_of(&["ogre", "troll", "bandit", "mobs", "target", "random mobs", "nearest mobs", "weakest mobs"])
}

fn opponents() -> Ron {
    one_of(&["target", "tank", "party", "random enemy", "farthest enemy"])
}

fn allies() -> Ron {
    one_of(&["tank", "party", "weakest ally", "random ally"])
}

fn damage() -> Ron {
    ron!(
        "damage: {amount}{repeat}{extra}",
        amount in number_or_range(0, 25), repeat in repeat(),
        extra in one_of(&[
            "", "", "", ", threat_mult: 2", ", outcome: Miss", ", outcome: Parry", ", outcome: Block", ", outcome: Crit",
        ]),
    )
}

/// No `threat_mult` here is above 1, which the bound on a heal's credits relies on.
fn heal() -> Ron {
    ron!(
        "heal: {amount}{repeat}{extra}",
        amount in number_or_range(1, 30), repeat in repeat(),
        extra in one_of(&["", "", ", threat_mult: 0.5", ", outcome: Crit"]),
    )
}

fn repeat() -> Ron {
    prop_oneof![3 => fixed(""), 1 => ron!(", repeat: (times: {times}, every: {every})", times in 1..4, every in 1..3)]
        .boxed()
}

pub fn table_effect() -> Ron {
    prop_oneof![
        ron!("threat: {amount}", amount in number_or_range(0, 9000)),
        ron!("threat: -{amount}", amount in 1..9000),
        ron!("scale_threat: {ratio}", ratio in one_of(&["0", "0.75", "1.2"])),
        fixed("drop_threat: true"),
        ron!("taunt: {secs}", secs in 0..4),
        ron!("fixate: {secs}", secs in 0..4),
        ron!("fade: (amount: {amount}, secs: {secs})", amount in 1..20_000, secs in 1..5),
    ]
    .boxed()
}

pub fn tag() -> Ron {
    let key = || one_of(&["t:hexed", "aggro:stunned", "aggro:unreachable", "manifold:state.invulnerable"]);
    prop_oneof![
        3 => ron!("tag: (key: {key:?}, secs: {secs})", key in key(), secs in 0..5),
        1 => ron!("tag: {key:?}", key in key()),
        1 => ron!("untag: {key:?}", key in key()),
    ]
    .boxed()
}
