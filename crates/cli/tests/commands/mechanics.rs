//! What the commands say of params, vars, reactions and ranked selectors. The conformance cases check how those play.

use insta_cmd::assert_cmd_snapshot;

use crate::Sandbox;

/// The ogre smashes whoever is second in threat, which is the mage. That sets off each of the mage's reactions in its own way.
const FIGHT: &str = r#"Scenario(
    length: 4,
    params: {"price": 30},
    vars: {"smashes": ()},
    define: [ThreatProfile(id: "t:p", positional: (rate_per_sec: 0))],
    party: {
        "tank": (pos: (1, 0)),
        "rogue": (pos: (2, 0)),
        "mage": (pos: (3, 0), range: 9, vars: {"mana": (start: 40, per_sec: 2)},
            does: {"bolt": (damage: 1, cost: {"mana": "price"})},
            upon: {
                "ward": (event: Damaged, cooldown: 9, shield: (amount: 4)),
                "panic": (event: Damaged, when: "self.health < 10", heal: 5),
                "thanks": (event: Healed, on: "other", heal: 1),
            }),
    },
    creatures: {"ogre": (profile: "t:p", moves: Stay, does: {
        "smash": (on: (among: "enemies", where: "rank(self, it) >= 2", by: "threat(self, it)"), range: 5, damage: 10,
                  first_after: 1, cooldown: 2, add: {"smashes": 1}),
    })},
    script: [(at: 0, who: "tank", on: "ogre", threat: 50000)],
    expect: [(at_end: "smashes == 2 and mage.health == 84")],
)"#;

fn fight() -> Sandbox {
    Sandbox::with(&[("s.ron", FIGHT)])
}

#[test]
fn explain_tells_of_reactions_costs_and_those_passed_over() {
    assert_cmd_snapshot!(fight().aggro("explain s.ron --at 3.5 --actor mage"));
}

#[test]
fn explain_gives_the_same_as_json() {
    let document = fight().json("explain s.ron --at 3.5 --actor mage");
    let (mage, ogre) = (&document["members"][0], &document["subjects"][0]);
    let facts = [&document["vars"], &mage["vars"], &mage["abilities"], &mage["reactions"], &ogre["rankings"]];
    insta::assert_snapshot!(facts.map(ToString::to_string).join("\n"));
}

#[test]
fn explain_shows_the_top_of_a_raids_table_and_whoever_is_asked_about() {
    let raid = r#"(length: 1, rules: (everyone_fits: true), party: {"m": (count: 40, pos: (1, 0))},
                   creatures: {"ogre": (profile: "aggro:threat/standard")})"#;
    let sandbox = Sandbox::with(&[("s.ron", raid)]);
    let said = sandbox.exits(0, "explain s.ron --at 1");
    assert!(said.contains("  m#16 ") && !said.contains("  m#40 ") && said.contains("and 24 more"), "{said}");
    let said = sandbox.exits(0, "explain s.ron --at 1 --actor m#40");
    assert!(said.contains("  m#40 ") && said.contains("and 23 more"), "{said}");
}

#[test]
fn the_traces_have_reactions_vars_and_absorbed_damage() {
    let sandbox = fight();
    sandbox.exits(0, "run s.ron --out o --set sample=2");
    insta::assert_snapshot!(sandbox.read("o/events.csv") + &sandbox.read("o/vars.csv"));
}

#[test]
fn there_is_no_vars_csv_without_vars() {
    let sandbox = Sandbox::with(&[("s.ron", crate::RIP)]);
    sandbox.exits(0, "run s.ron --out o");
    assert!(sandbox.path("o/events.csv").exists() && !sandbox.path("o/vars.csv").exists());
}

#[test]
fn a_reaction_that_never_fired_is_warned_of_with_the_reason() {
    let said = fight().messages("never-happened", "test s.ron --no-snapshots --runs 2");
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn each_lint_has_its_mistake() {
    assert_eq!(fight().codes("s.ron"), [] as [&str; 0]);
    for (code, change) in [
        ("unread-var", r#"vars.spare=(start: 1)"#),
        ("unread-param", "params.spare=1"),
        ("unpayable-cost", "party.mage.vars.mana=(start: 0, max: 29, per_sec: 2)"),
        ("unpayable-cost", "party.mage.vars.mana=(start: 29, per_sec: 0)"),
        ("no-effect", "party.mage.upon.ward.shield.secs=0"),
        ("table-too-small", "party.rogue.count=11"),
    ] {
        assert_eq!(fight().codes(&format!("s.ron --set '{change}'")), [code], "{change}");
    }
}

#[test]
fn both_messages_about_a_small_table_name_the_way_out() {
    assert!(fight().exits(0, "check s.ron --set party.rogue.count=11").contains("everyone_fits"));
    assert!(fight().exits(2, "check s.ron --set t:p.max_entries=40").contains("everyone_fits"));
    assert_eq!(fight().codes("s.ron --set party.rogue.count=11 --set rules.everyone_fits=true"), [] as [&str; 0]);
}

#[test]
fn a_param_can_be_varied_and_a_circle_of_them_is_refused() {
    let rows = fight()
        .json(r#"sweep s.ron --vary params.price=10..30:20 --set 'measure.bolts=(at_end: "mage.damage_dealt")'"#);
    let bolts = rows["rows"].as_array().unwrap().iter().map(|row| row["measures"][0]["mean"].as_f64().unwrap());
    assert_eq!(bolts.collect::<Vec<_>>(), [4.0, 1.0]);
    let said = fight().exits(2, r#"check s.ron --set 'params.price="tax + 1"' --set 'params.tax="price / 2"'"#);
    assert!(said.contains("price") && said.contains("tax") && said.contains("circle"), "{said}");
}

#[test]
fn a_chain_that_would_not_end_is_refused_by_name() {
    for reaction in [
        r#"(event: Appeared, spawn: (like: "t:rat"), leave: true)"#,
        r#"(event: Appeared, spawn: (like: "t:rat", count: 2))"#,
        r#"(event: Appeared, damage: 1000, then: (spawn: (like: "t:rat")))"#,
        r#"(event: Appeared, delay: 0.05, spawn: (like: "t:rat", count: 9))"#,
    ] {
        let scenario = format!(
            r#"(length: 9, define: [Archetype(id: "t:rat", profile: None, upon: {{"breed": {reaction}}})],
                party: {{"tank": ()}}, script: [(at: 1, spawn: (like: "t:rat", pos: (9, 9)))])"#
        );
        let said = Sandbox::with(&[("s.ron", &scenario)]).exits(2, "test s.ron --no-snapshots");
        assert!(said.contains("`breed`"), "{said}");
    }
}
