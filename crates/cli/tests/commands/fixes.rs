//! `aggro tune` without `--vary`, on scenarios whose answers can be worked out on paper.

use crate::Sandbox;

/// Each listed change as `path=after`, in their order.
#[track_caller]
fn listed(scenario: &str, field: &str, options: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    let document = sandbox.json(&format!("tune s.ron {options}"));
    let changes = document[field].as_array().unwrap_or_else(|| panic!("{document:#}"));
    let settings: Vec<_> = changes.iter().map(|change| change["set"].as_str().unwrap().to_owned()).collect();
    for setting in &settings {
        sandbox.exits(i32::from(field == "risks"), &format!("test s.ron --no-snapshots --set {setting}"));
    }
    settings
}

/// The tank has 1000 from the pull and 9000 from its blow. The mage's 15,000 is above 130 % of that.
const MARGIN: &str = r#"(length: 3,
    define: [ThreatProfile(id: "t:p", positional: (front_arc_deg: 0, radius: 0, rate_per_sec: 0))],
    party: {"tank": (pos: (1, 0)), "mage": (pos: (20, 0))},
    creatures: {"ogre": (profile: "t:p", moves: Stay)},
    script: [(name: "blow", at: 0, who: "tank", on: "ogre", damage: 9), (name: "bolt", at: 2, who: "mage", on: "ogre", damage: 15)],
    expect: [(name: "holds", always: "ogre.target == tank and mage.damage_dealt <= 15"), (at_end: "mage.damage_dealt > 0 and ogre.entries == 2")],
)"#;

#[test]
fn it_finds_every_way_to_keep_a_margin_with_the_smallest_change_first() {
    let expected = [
        "party.mage.power=0.8666",
        "party.mage.threat_mult=0.8666",
        "script.bolt.damage=13",
        "t:p.switch.ranged_ratio=1.5",
        "party.tank.power=1.171",
        "party.tank.threat_mult=1.171",
        "script.blow.damage=10.54",
        "t:p.initial_threat=2540",
    ];
    let found = listed(MARGIN, "fixes", "");
    let parts = |setting: &str| {
        setting.split_once('=').map(|(path, value)| (path.to_owned(), value.parse::<f64>().unwrap())).unwrap()
    };
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (path, value) in expected.map(parts) {
        assert!(
            found.iter().map(|it| parts(it)).any(|it| it.0 == path && (it.1 / value - 1.0).abs() < 0.002),
            "{path} {found:?}"
        );
    }
    assert!(found[3].starts_with("t:p.switch") && found[7].starts_with("t:p.initial"), "{found:?}");
}

/// Eleven blows of 10 fall by 10 s. The dummy must be hurt, but not too much, so only a window of values will do.
const WINDOW: &str = r#"(length: 10, params: {"blow": 10},
    party: {"dummy": (health: 500)},
    script: [(name: "beat", every: 1, on: "dummy", damage: "blow")],
    expect: [(name: "hurt", at_end: "dummy.health <= 236"), (name: "spared", at_end: "dummy.health >= 230")],
)"#;

#[test]
fn it_finds_a_narrow_window_between_two_expectations() {
    assert_eq!(listed(WINDOW, "fixes", ""), ["party.dummy.health=346", "params.blow=24"]);
}

#[test]
fn it_finds_the_changes_that_a_tag_and_a_count_allow() {
    let scenario = r#"(length: 1, params: {"rats": 4},
        define: [Tag(id: "t:armour", damage_taken: 0.5), Tag(id: "t:unused", damage_taken: 0.5)],
        party: {"tank": (tags: ["t:armour"])},
        creatures: {"rat": (count: "rats", profile: None, moves: Stay)},
        script: [(name: "bite", at: 0.5, who: "rat", on: "tank", damage: 60)],
        expect: [(at_end: "tank.health >= 10")])"#;
    let found = listed(scenario, "fixes", "--among params --among t: --among party.tank.h --among script.bite.d");
    assert_eq!(
        found,
        ["params.rats=3", "t:armour.damage_taken=0.375", "script.bite.damage=45", "party.tank.health=130"]
    );
}

#[test]
fn if_all_is_well_it_lists_what_would_break_it() {
    let found = listed(&WINDOW.replace("\"blow\": 10", "\"blow\": 24.2"), "risks", "--among params");
    assert!(found[0].starts_with("params.blow=23.99"), "{found:?}");
}

#[test]
fn a_fix_on_dice_passes_on_other_dice() {
    let scenario = r#"(length: 1, runs: 200, party: {"a": (does: {"hit": (damage: 1, miss: 0.5, takes: 9)})},
        creatures: {"b": (profile: None)}, expect: [(at_end: "b.health < 100", in_runs: 0.9)])"#;
    let fix = &listed(scenario, "fixes", "--among party.a.does.hit.miss")[0];
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    (2..12).for_each(|seed| _ = sandbox.exits(0, &format!("test s.ron --no-snapshots --seed {seed} --set {fix}")));
    assert!(fix.starts_with("party.a.does.hit.miss=0.0"), "{fix}");
}

#[test]
fn it_says_what_it_found_and_what_it_did_not() {
    let sandbox = Sandbox::with(&[("s.ron", MARGIN)]);
    insta_cmd::assert_cmd_snapshot!(sandbox.aggro("tune s.ron --among t:p"));
    assert!(sandbox.exits(1, "tune s.ron --among t:p.leash").contains("No single change"));
    assert!(sandbox.exits(2, "tune s.ron --among party.tnak").contains("did you mean `party.tank`"));
    assert_eq!(sandbox.json("tune s.ron --jobs 1"), sandbox.json("tune s.ron --jobs 3"));
}

#[test]
fn a_fix_that_spoils_the_fight_is_warned_of() {
    let sandbox = Sandbox::with(&[(
        "s.ron",
        &MARGIN
            .replace(" and ogre.entries == 2", "")
            .replace("damage: 15", "damage: 9, repeat: (times: 1, every: 0.5)")
            .replace("<= 15", "< 99"),
    )]);
    let said = sandbox.messages("table-too-small", "tune s.ron --among t:p.max_entries");
    assert!(said[0].starts_with("with `t:p.max_entries=1`"), "{said:?}");
}

#[test]
fn a_fix_that_silences_an_actor_is_marked_though_something_else_never_happened() {
    let scenario = r#"(length: 3,
        party: {"tank": (pos: (1, 0), does: {"hit": (damage: 5), "idle": (damage: 1, when: "false")}),
            "mage": (pos: (20, 0), range: 25, does: {"bolt": (damage: 50)})},
        creatures: {"ogre": (profile: "aggro:threat/standard", health: 1000, moves: Stay)},
        expect: [(at_end: "ogre.target == tank")])"#;
    let (sandbox, command) =
        (Sandbox::with(&[("s.ron", scenario)]), "tune s.ron --among party.mage.range --among party.mage.power");
    let said = sandbox.exits(0, command);
    let row = |path: &str| said.lines().find(|line| line.trim_start().starts_with(path)).unwrap();
    assert!(row("party.mage.range").ends_with("but mage never used `bolt`"), "{said}");
    assert!(!row("party.mage.power").contains("but"), "{said}");
    let warnings = sandbox.messages("never-happened", command);
    assert!(warnings.len() == 2 && warnings[1].starts_with("with `party.mage.range="), "{warnings:?}");
}

#[test]
fn a_change_from_zero_that_finds_no_room_in_the_list_is_named() {
    let sandbox = Sandbox::with(&[]);
    sandbox.exits(0, "new demo");
    let said = sandbox.exits(0, "tune demo/boss.ron --set party.mage.start=0 --among party.mage --among party.tank.power --among party.tank.threat_mult --among demo:threat/boss.switch.ranged");
    let (list, closing) = said.split_once("Any change from 0 counts as large.").unwrap();
    assert!(
        !list.contains("party.mage.start") && closing.lines().next().unwrap().contains("party.mage.start"),
        "{said}"
    );
}
