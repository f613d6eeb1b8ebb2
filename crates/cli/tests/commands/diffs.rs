use insta_cmd::assert_cmd_snapshot;
use serde_json::json;

use crate::{RIP, Sandbox};

/// Two scenarios with a profile each, and a mod under which the mage of one needs 2500.
fn modded() -> Sandbox {
    Sandbox::with(&[
        ("fights/rip.ron", RIP),
        ("fights/other.ron", &RIP.replace("t:p", "t:other").replace("\"bolt\"", "\"arrow\"")),
        ("mod/threat_profiles/p.update.ron", r#"(id: "t:p", switch: (ranged_ratio: 2.5))"#),
    ])
}

#[test]
fn a_mod_that_breaks_an_expectation_fails() {
    assert_cmd_snapshot!(modded().aggro("diff fights/rip.ron --with mod"));
}

#[test]
fn with_set_changes_one_value() {
    let (sandbox, command) = (modded(), "diff fights/rip.ron --with-set script.bolt.at=2.5");
    sandbox.exits(0, command);
    let effect = &sandbox.json(command)["scenarios"][0];
    assert_eq!([&effect["broke"], &effect["moved"]], [&json!([]), &json!(["ripped_at"])]);
    assert_eq!(effect["divergence"]["time"], 2.0);
    assert_eq!([&effect["before"]["measures"][0]["mean"], &effect["after"]["measures"][0]["mean"]], [2.0, 2.5]);
}

#[test]
fn with_set_shows_what_the_scenario_had_before() {
    let sandbox = modded();
    for (flags, before) in [
        ("--with-set script.bolt.at=2.5", json!("2")),
        ("--set script.0.at=1.5 --with-set script.bolt.at=2.5", json!("1.5")),
        ("--set party.*.start=1 --with-set party.*.start=2", json!("1")),
        ("--with-set 'party.*.pos=(3, 0)'", json!(null)),
    ] {
        let fields = sandbox.json(&format!("diff fights {flags}"))["fields"].take();
        assert_eq!((fields.as_array().unwrap().len(), &fields[0]["before"]), (1, &before), "{flags}");
    }
    assert!(sandbox.exits(0, "diff fights --with-set script.bolt.at=2.5").contains("script.bolt.at   2 → 2.5"));
}

#[test]
fn a_patch_is_passed_over_where_its_id_is_not_loaded() {
    for change in ["--with mod", "--with-set t:p.switch.ranged_ratio=2.5", "--with-set script.bolt.damage=1"] {
        let said = modded().exits(1, &format!("diff fights {change}")).replace('\\', "/");
        assert!(said.contains("BROKE") && said.contains("No effect on fights/other.ron.\n"), "{said}");
    }
}

#[test]
fn a_with_set_that_no_scenario_has_is_an_error() {
    for (change, name) in [("t:nowhere.switch.ranged_ratio=2", "t:nowhere"), ("party.rogue.start=1", "rogue")] {
        let said = modded().exits(2, &format!("diff fights --with-set {change}"));
        assert!(said.starts_with("error") && said.contains(name), "{said}");
    }
}

#[test]
fn a_value_that_was_not_written_is_shown_as_what_it_was() {
    let sandbox = modded();
    for (flags, shown) in [
        ("--with-set creatures.ogre.facing=90", "0 (default) → 90"),
        ("--with-set 'creatures.ogre.pos=(0, 1)'", "(0, 0) (default) → (0, 1)"),
        ("--with-set creatures.ogre.pos.1=1", "0 (default) → 1"),
        ("--with-set rules.overheal_counts=true", "false (default) → true"),
        ("--with-set script.bolt.enabled=true", "true (default) → true"),
        ("--with-set creatures.ogre.calls_for_help=5", "not set → 5"),
        ("--with-set 'party.tank.does.hit=(damage: 0, cast: 9)'", "not set → (damage"),
        ("--set party.tank.speed=2 --with-set party.*.speed=3", "2 or 4 (default) → 3"),
        ("--set creatures.ogre.profile=None --with-set 'creatures.ogre.profile=\"t:p\"'", "None → \"t:p\""),
    ] {
        let said = sandbox.exits(0, &format!("diff fights/rip.ron {flags} --report"));
        assert!(said.contains(&format!("   {shown}")), "{said}");
        assert!(
            sandbox.read("out/diff/report.html").contains(&format!("<span>{} → ", shown.split(" →").next().unwrap()))
        );
    }
    assert!(sandbox.json("diff fights/rip.ron --with-set creatures.ogre.facing=90")["fields"][0]["before"].is_null());
}
