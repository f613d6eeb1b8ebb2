//! The entries of an actor's `does`.

use proptest::prelude::*;

use super::{Ron, journey, number_or_range, one_of, script};

/// The only ability that takes a token, of the only pool.
pub const TOKEN_ABILITY: &str = "smash";
/// The longest `cast` or `takes`, plus the longest `lag`.
pub const LONGEST_BUSY_SECS: u64 = 3;

pub fn of_a_member() -> Ron {
    ron!(
        r#""mend": (heal: {heal}, on: "weakest ally", when: "it.health_share < 70%", range: 10, {a}),
            "trick": ({trick}, on: "nearest mobs", range: 8, {b}), "strike": ({strike}, {deeds}, on: "nearest mobs", {c})"#,
        heal in number_or_range(1, 20), trick in script::table_effect(), strike in blow(),
        deeds in journey::deeds(),
        a in timing(1), b in timing(4), c in timing(0),
    )
}

pub fn of_a_creature() -> Ron {
    ron!(
        r#""{name}": ({smash}, token: "t:pool", range: 8, {a}),
            "curse": ({curse}, on: {on:?}, when: {when:?}, range: 6, {b}), "bite": ({bite}, {c})"#,
        name in Just(TOKEN_ABILITY), smash in blow(), bite in blow(),
        curse in prop_oneof![script::tag(), script::table_effect(), journey::deeds()],
        on in one_of(&["target", "random enemy", "all enemies"]),
        when in one_of(&["true", "not self.moving", "it.health_share > 50%"]),
        a in timing(0), b in timing(4), c in timing(1),
    )
}

fn blow() -> Ron {
    ron!(
        "damage: {amount}, miss: 0.{miss}, crit: 0.{crit}, arc: {arc}",
        amount in number_or_range(0, 6), miss in 0..4, crit in 0..4, arc in one_of(&["360", "90"]),
    )
}

fn timing(least_cooldown: u32) -> Ron {
    ron!(
        "cast: {cast}, takes: {takes}, cooldown: {cooldown}",
        cast in one_of(&["0", "0", "0.5", "2"]), takes in number_or_range(0, 2),
        cooldown in number_or_range(least_cooldown, least_cooldown + 3),
    )
}
