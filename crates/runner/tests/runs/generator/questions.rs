//! Expressions that read each kind of thing, and the expectations and measures that are made of them.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Ron, SECONDS, fixed, one_of};

/// None of these reads the clock.
const CONDITIONS: &[&str] = &[
    "ogre.target == healer",
    "troll.state == 'engaged'",
    "ogre.aggro == 'taunted'",
    "tank.target == troll",
    "distance(tank, ogre) < 3",
    "count(mobs, true) > 4",
    "any(mobs, not reachable(it, tank))",
    "healer.moving",
    "tank.health_share < 50%",
    "listed(ogre, healer)",
    "stacks(ogre, 't:hexed') > 0",
    "uses(tank) > 2",
    "crypt.phase == 'peak'",
    "crypt.waiting_for == 'budget'",
    "sees(tank, ogre)",
    "all(party, it.wounds == 0)",
    "ogre.switches + troll.switches > 1",
];
const NUMBERS: &[&str] = &[
    "tank.x + ogre.y",
    "ogre.target.health",
    "ogre.entries + ogre.evictions",
    "sum(mobs, it.damage_taken)",
    "crypt.alive - crypt.wanted",
    "crypt.spawned",
    "crypt.peaks",
    "path_length(ogre, healer)",
    "highest(party, it.damage_dealt)",
    "lowest(party, it.healing_done)",
    "sum(party, it.downs)",
    "sum(mobs, it.evades)",
    "max(ogre.mismatches, troll.mismatches)",
    "min(abs(tank.x), 3)",
];

pub fn fields() -> Ron {
    let named = |measures: Vec<String>| {
        measures.iter().enumerate().map(|(index, measure)| format!(r#""m{index}": {measure}, "#)).collect::<String>()
    };
    ron!(
        "expect: [{expect}{of_a_measure}], measure: {{{measure}{of_all}}}, stop_when: {stop}",
        expect in vec(ron!("{it}, ", it in expectation()), 0..3).prop_map(|all| all.concat()),
        of_a_measure in one_of(&["", r#"(at_end: "measured('m0') > 1")"#]),
        measure in vec(measure(), 1..4).prop_map(named),
        of_all in prop_oneof![fixed(""), Just(measures_of_all()).boxed()],
        stop in prop_oneof![6 => fixed("None"), 1 => ron!("{stop:?}", stop in condition())],
    )
}

/// Measures every condition and number over the whole run. A late look at one shows only in a fight where it changes
/// while nothing else does, and the few that a scenario draws at random would seldom meet such a fight.
fn measures_of_all() -> String {
    let gauges = CONDITIONS.iter().map(|of| ("seconds", of)).chain(NUMBERS.iter().map(|of| ("mean", of)));
    gauges.enumerate().map(|(index, (gauge, of))| format!(r#""all{index}": ({gauge}: {of:?}), "#)).collect()
}

/// A condition that reads the clock leaves no tick to pass over, so those are few.
pub fn condition() -> Ron {
    let by_the_clock =
        one_of(&["time > 7.3", "threat(ogre, tank) > 4000", "crypt.intensity < 2000", "crypt.budget > 3"]);
    prop_oneof![1 => by_the_clock, 9 => one_of(CONDITIONS)].boxed()
}

fn number() -> Ron {
    let by_the_clock = one_of(&["perceived(troll, tank)", "intensity(crypt, healer)"]);
    prop_oneof![1 => by_the_clock, 9 => one_of(NUMBERS)].boxed()
}

fn window() -> Ron {
    prop_oneof![fixed(""), ron!(", from: {from}.3, until: {until}.7", from in 0..8, until in 8..SECONDS)].boxed()
}

fn expectation() -> Ron {
    prop_oneof![
        1 => ron!("(at: {at}.4, that: {that:?})", at in 0..SECONDS, that in condition()),
        3 => ron!(
            "({kind}: {that:?}{window})",
            kind in one_of(&["always", "never", "eventually"]), that in condition(), window in window(),
        ),
        2 => ron!(
            "(after: {cause:?}, within: {within}.6, then: {then:?}, holds_for: {holds}{window})",
            cause in condition(), within in 0..4, then in condition(), holds in one_of(&["0", "1.3"]), window in window(),
        ),
    ]
    .boxed()
}

fn measure() -> Ron {
    let gauge = prop_oneof![
        ron!("{kind}: {of:?}", kind in one_of(&["at_end", "max", "min", "mean", "mean"]), of in number()),
        ron!("{kind}: {of:?}", kind in one_of(&["first", "share", "seconds", "longest", "times"]), of in condition()),
    ];
    let when = prop_oneof![3 => fixed(""), 1 => ron!(", when: {when:?}", when in condition())];
    ron!("({gauge}{window}{when})", gauge in gauge, window in window(), when in when)
}
