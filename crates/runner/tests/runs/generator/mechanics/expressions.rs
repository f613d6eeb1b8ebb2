//! The expressions and selectors that only these scenarios can have.

use proptest::prelude::*;

use super::super::{Ron, fixed, one_of, questions};

/// None of these reads the clock, unless a var has a `per_sec`.
const CONDITIONS: &[&str] = &[
    "phase == 1",
    "casting(ogre)",
    "casting(tank, 'mend')",
    "tank.shield > 0",
    "hits(party, mobs) > 3",
    "falls(creatures) > 0",
    "distance(healer, 'door') < 5",
    "sees(troll, 'door')",
    "troll.moving",
    "stacks(tank, 't:bomb') > 1",
];
const NUMBERS: &[&str] = &[
    "damage(mobs, party) - healing(party, tank, 'mend')",
    "appeared(ghoul) * gap",
    "if(phase > 0, floor(tank.x), path_length(tank, 'door'))",
    "sum(party, it.shield)",
];
const BY_THE_CLOCK: &[&str] = &["heat > 6", "tank.mana < 4", "rank(ogre, tank) == 2", "remaining(tank, 't:bomb') > 1"];

pub(super) fn condition() -> Ron {
    prop_oneof![1 => one_of(BY_THE_CLOCK), 6 => one_of(CONDITIONS), 3 => questions::condition()].boxed()
}

pub(super) fn about_it() -> Ron {
    prop_oneof![2 => one_of(&["it.health_share > 50%", "sees(self, it)", "it.mana > 2", "it != self.target"]), 1 => condition()].boxed()
}

pub(super) fn measure() -> Ron {
    ron!("({gauge}: {of:?})", gauge in one_of(&["seconds", "first", "times"]), of in one_of(BY_THE_CLOCK))
}

/// Measures them all over the whole run, for the reason that `questions` gives.
pub(super) fn measures_of_all() -> Ron {
    let gauges = CONDITIONS.iter().map(|of| ("seconds", of)).chain(NUMBERS.iter().map(|of| ("mean", of)));
    let all: String = gauges
        .enumerate()
        .map(|(index, (gauge, of))| format!(r#""measure.every{index}": ({gauge}: {of:?}), "#))
        .collect();
    // They keep every tick awake, so most scenarios go without.
    prop_oneof![4 => fixed(""), 1 => Just(all).boxed()].boxed()
}

/// `may_rank` is whether `self` may be a creature, so that it can have a table.
pub(super) fn ranked(among: &'static str, may_rank: bool) -> Ron {
    let by = if may_rank { r#""0 - rank(ogre, tank) * it.x""# } else { r#""0 - distance(self, it)""# };
    ron!(
        "(among: {among:?}, where: {condition}, by: {by}, take: {take})",
        among in Just(among), take in 1..4,
        condition in prop_oneof![fixed("None"), ron!("{it:?}", it in about_it())],
        by in prop_oneof![one_of(&["None", r#""random""#, r#""it.health""#, r#""it.mana""#]), fixed(by)],
    )
}

/// Any selector for an actor, with its quotes or brackets.
pub(super) fn selector() -> Ron {
    prop_oneof![
        4 => ron!("{words:?}", words in one_of(&["self", "target", "nearest enemy", "all enemies", "random ally", "weakest ally", "tank", "mobs"])),
        1 => ranked("enemies", true),
        1 => ranked("allies", false),
        1 => ron!(r#"["ghoul", {first}, "farthest enemy"]"#, first in ranked("party", true)),
    ]
    .boxed()
}
