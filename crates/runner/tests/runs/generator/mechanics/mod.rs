//! Scenarios with vars, reactions, ranked selectors, places that depend on the fight, and all that goes with those.
//!
//! They are laid over a calm scenario through its `set`. Each part is mostly left out, so that many fights still have
//! ticks on which nothing happens.

mod actions;
mod effects;
mod expressions;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Ron, Scenario, fixed, number_or_range, one_of, point, scenario_with_lulls};

/// The tags that the actions here give.
const TAGS: &[&str] = &["t:asleep", "t:bomb", "t:veiled", "t:aloft", "t:tethered", "t:hexed"];

pub fn scenario_with_mechanics() -> impl Strategy<Value = Scenario> {
    (scenario_with_lulls(), tags(), changes(), vec(actions::line(), 1..7)).prop_map(
        |(mut scenario, tags, changes, lines)| {
            scenario.definitions.extend(tags);
            scenario.changes.extend(changes);
            scenario.script.extend(lines);
            scenario
        },
    )
}

fn tags() -> Vec<Ron> {
    let flag = || any::<bool>();
    vec![
        ron!(
            r#"Tag(id: "t:asleep", acts: false, speed: 0, last_resort: {last}, diminishes: (to: [0.5, {then}], resets: {resets}), upon: {{"wake": (event: Damaged, untag: "t:asleep")}})"#,
            last in flag(), then in one_of(&["0", "0.25"]), resets in 0..6,
        ),
        ron!(
            r#"Tag(id: "t:bomb", max_stacks: 3, healing_taken: 0.5, upon: {{"burst": {burst}, "spark": {spark}}})"#,
            burst in actions::reaction(fixed("Expired")), spark in actions::reaction(actions::event()),
        ),
        ron!(r#"Tag(id: "t:veiled", hidden: {hidden}, last_resort: {last}, table_frozen: {frozen}, reachable: {reachable})"#, reachable in prop::bool::weighted(0.8), hidden in flag(), last in flag(), frozen in flag()),
        ron!(r#"Tag(id: "t:aloft", beyond_melee: true, taunt_taken: {taunt}, immune_to: ["t:asleep", "aggro:stunned"])"#, taunt in one_of(&["0", "0.4", "2"])),
        ron!(
            r#"Tag(id: "t:tethered", speed: 0.5, table_frozen: {frozen}, lasts_while: {condition:?})"#,
            frozen in flag(),
            condition in prop_oneof![one_of(&["distance(self, giver) < 6", "giver.state == 'engaged'", "self.health_share > 70%"]), expressions::condition()],
        ),
    ]
}

fn changes() -> Vec<Ron> {
    let sometimes = |path: &'static str, value: Ron| {
        prop_oneof![2 => fixed(""), 1 => ron!("{path:?}: {value},", path in Just(path), value in value)].boxed()
    };
    let reaction = || actions::reaction(actions::event());
    let worn = || ron!("[{tag:?}]", tag in one_of(TAGS));
    vec![
        ron!(r#""params": {{"gap": {gap}, "bite": "gap * 3"}}, "map.places.door": {door},"#, gap in 1..4, door in point(12)),
        ron!(r#""vars": {{"heat": {heat}, "phase": ()}},"#, heat in var()),
        ron!(r#""party.*.vars.mana": {mana}, "creatures.*.vars.mana": {rage},"#, mana in var(), rage in var()),
        fixed(r#""t:ghoul.vars.mana": (start: 5), "party.mage.health": "40 + copy * bite","#),
        sometimes("rules.everyone_fits", fixed("true")),
        sometimes("rules.evade_ends_pulses", fixed("true")),
        sometimes("party.tank.does.special", actions::ability()),
        sometimes("party.mage.does.special", actions::ability()),
        sometimes("party.healer.does.reflex", actions::own_timer()),
        sometimes("creatures.ogre.does.special", actions::ability()),
        sometimes("creatures.bandit.does.special", actions::ability()),
        sometimes("creatures.troll.does.reflex", actions::own_timer()),
        sometimes("creatures.wolf.does.orb", actions::ground_cast()),
        sometimes("party.*.upon.dodge", actions::dodge()),
        sometimes("party.tank.upon.answer", reaction()),
        sometimes("party.mage.upon.answer", reaction()),
        sometimes("creatures.ogre.upon.answer", reaction()),
        sometimes("creatures.*.upon.retort", reaction()),
        sometimes(
            "t:rat.upon.pop",
            one_of(&[
                r#"(event: Downed, damage: 30, splash: 4)"#,
                r#"(event: Appeared, who: "other", heal: 1, on: "other")"#,
            ]),
        ),
        sometimes("t:ghoul.hunts", fixed("false")),
        sometimes("party.healer.tags", worn()),
        sometimes("creatures.troll.tags", worn()),
        sometimes("party.mage.pos", ron!("Around({middle}, 3)", middle in point(6))),
        sometimes("party.mage.focus", expressions::ranked("mobs", false)),
        sometimes("party.tank.focus", fixed(r#"["nearest ghoul", "troll", "random enemy"]"#)),
        sometimes("party.healer.moves", effects::moves()),
        sometimes("creatures.troll.moves", effects::moves()),
        sometimes("measure.new", expressions::measure()),
        expressions::measures_of_all(),
    ]
}

fn var() -> Ron {
    ron!(
        "(start: {start}, min: {min}, max: {max}, per_sec: {rate})",
        start in number_or_range(0, 10), min in one_of(&["0", "-5"]), max in one_of(&["10", "25", "None"]),
        rate in one_of(&["0", "0", "0.7", "3", "-0.3"]),
    )
}
