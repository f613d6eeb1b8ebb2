use insta_cmd::assert_cmd_snapshot;

use crate::{Sandbox, passes};

fn modded(patch: &str) -> Sandbox {
    Sandbox::with(&[
        ("game/threat_profiles/boss.ron", "ThreatProfile(\n    id: \"t:boss\",\n    switch: (ranged_ratio: 1.5),\n)"),
        ("mod/threat_profiles/boss.update.ron", patch),
    ])
}

#[test]
fn show_says_where_each_field_was_set() {
    let sandbox = modded(r#"(id: "t:boss", switch: (melee_ratio: 1.2))"#);
    assert_cmd_snapshot!(sandbox.aggro("show t:boss --data game --data mod --set t:boss.leash.radius=30"));
}

#[test]
fn what_show_prints_loads_again() {
    let sandbox = Sandbox::with(&[("game/directors/d.ron", r#"(id: "t:d", population: (peak: ()))"#)]);
    sandbox.write("copy/directors/d.ron", sandbox.exits(0, "show t:d --data game"));
    let values = |folder| {
        let fields = sandbox.json(&format!("show t:d --data {folder}"))["records"][0]["fields"].clone();
        fields
            .as_array()
            .unwrap()
            .iter()
            .map(|field| format!("{} {}", field["path"], field["value"]))
            .collect::<Vec<_>>()
    };
    assert!(values("game").contains(&r#""population.peak.target_alive" "Fixed(0)""#.to_owned()));
    assert_eq!(values("copy"), values("game"));
}

#[test]
fn an_error_in_a_patched_value_points_at_the_patch() {
    assert_cmd_snapshot!(modded("(\n    id: \"t:boss\",\n    switch: (melee_ratio: 0.9),\n)").aggro("check game mod"));
}

#[test]
fn a_later_layer_does_not_hide_an_error() {
    let sandbox = modded(r#"(id: "t:boss", heal_factor: 9)"#);
    assert_eq!(sandbox.codes("game mod --set t:boss.heal_factor=1"), ["out-of-range"]);
}

#[test]
fn patching_what_nothing_defines_is_an_error() {
    assert_eq!(modded(r#"(id: "t:bos", heal_factor: 1)"#).codes("game mod"), ["DATA010"]);
}

#[test]
fn a_misspelt_registry_folder_is_a_warning() {
    let sandbox = Sandbox::with(&[("mod/threat_profile/p.ron", ""), ("s.ron", r#"(length: 1, data: ["mod"])"#)]);
    assert!(sandbox.exits(0, "check s.ron").contains("did you mean to call it `threat_profiles`?"));
}

#[test]
fn a_key_in_two_registries_needs_its_folder() {
    let text = r#"(length: 1, define: [Tag(id: "t:x"), ThreatProfile(id: "t:x")])"#;
    let sandbox = Sandbox::with(&[("s.ron", text)]);
    assert_eq!(sandbox.codes("s.ron --set t:x.speed=2"), ["bad-path"]);
    sandbox.exits(0, "check s.ron --set tags/t:x.speed=2");
}

#[test]
fn a_path_reaches_the_duration_of_a_bare_tag_and_takes_the_longest_key() {
    passes(
        r#"(length: 2, define: [Tag(id: "t:a"), Tag(id: "t:a.b")], party: {"tank": ()},
        set: {"script.0.tag.secs": 1, "t:a.b.max_stacks": 2},
        script: [(every: 0.5, until: 0.5, who: "tank", tag: "t:a.b")],
        expect: [(at: 1.45, that: "stacks(tank, 't:a.b') == 2"), (at: 1.5, that: "stacks(tank, 't:a.b') == 0")])"#,
    );
}

#[test]
fn none_clears_an_inherited_script_and_its_questions() {
    let heir = r#"(extends: "rip.ron", script: None, expect: None, measure: None)"#;
    let variant = Sandbox::with(&[("rip.ron", crate::RIP), ("s.ron", heir)]).json("run s.ron")["variants"][0].clone();
    let lengths = ["story", "expectations", "measures"].map(|field| variant[field].as_array().unwrap().len());
    assert_eq!(lengths, [1, 0, 0]);
}

#[test]
fn an_heirs_paths_apply_after_its_parents_and_in_their_written_order() {
    let paths = r#"{"party.*.health": 7, "party.a.health": 8}"#;
    let parent = r#"(length: 1, party: {"a": (), "b": ()}, expect: [(at_end: "a.health == 8 and b.health == 7")],
        set: {"party.a.health": 5}, variants: {"v": {"party.a.health": 5}})"#;
    let heir = format!(r#"(extends: "parent.ron", set: {paths}, variants: {{"v": {paths}}})"#);
    Sandbox::with(&[("parent.ron", parent), ("s.ron", &heir)]).exits(0, "run s.ron");
}

#[test]
fn a_path_through_a_counted_name_reaches_those_who_joined_its_group() {
    passes(
        r#"(length: 1, party: {"tank": (groups: ["mage"]), "mage": (count: 2)}, set: {"party.mage.health": 7},
        expect: [(at_end: "tank.health == 7 and all(mage, it.health == 7)")])"#,
    );
}

#[test]
fn a_flag_may_not_cancel_the_field_that_is_being_compared() {
    let sandbox = Sandbox::with(&[("rip.ron", crate::RIP)]);
    assert!(sandbox.exits(2, "sweep rip.ron --vary seed=1..3:1 --seed 7").contains("--seed would cancel"));
    assert!(sandbox.exits(2, "diff rip.ron --with-set runs=5 --runs 2").contains("--runs would cancel"));
}

#[test]
fn a_path_reaches_an_item_of_a_default() {
    passes(
        r#"(length: 1, party: {"tank": ()}, set: {"party.tank.pos.1": 3},
        expect: [(at_end: "tank.x == 0 and tank.y == 3")])"#,
    );
}

#[test]
fn none_through_a_group_removes_an_ability_from_those_who_have_it() {
    let scenario = r#"(length: 0, define: [Archetype(id: "t:mage", does: {"zap": (on: "ogre", damage: 1)})],
        party: {
            "tank": (groups: ["front"], does: {"hit": (on: "ogre", damage: 2)}),
            "rogue": (groups: ["front", "dps"], does: {"zap": (on: "ogre", damage: 4)}),
            "mage": (groups: ["dps"], like: "t:mage"),
            "idler": (groups: ["dps"]),
        },
        creatures: {"ogre": (profile: None)})"#;
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    for (group, taken) in [("*", 2), ("dps", 2), ("front", 3)] {
        let expect = format!(r#"expect=[(at_end: "ogre.damage_taken == {taken}")]"#);
        sandbox.exits(0, &format!("run s.ron --set 'party.{group}.does.zap=None' --set '{expect}'"));
    }
    for path in ["party.*.does.zip", "party.dps.does.hit", "party.tank.does.zap"] {
        assert_eq!(sandbox.codes(&format!("s.ron --set '{path}=None'")), ["unknown-name"], "{path}");
    }
}
