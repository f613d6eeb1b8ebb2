use insta_cmd::assert_cmd_snapshot;

use crate::{RIP, Sandbox};

#[test]
fn all_the_errors_of_a_load_are_reported_together() {
    let text = r#"Scenario(
    length: 3,
    tickrate: 20,
    party: {"tank": (health: 0), "mage": (pos: "door")},
    creatures: {"ogre": (profile: "aggro:threat/standart", moves: chase)},
    script: [
        (at: (2, 1), who: "mage", on: "ogre", damage: [5]),
        (every: 1, who: "mgae", on: "nearst enemy", heal: 5),
        (at: 1, who: "mage", damage: 5),
    ],
    expect: [
        (always: "ogre.target = tank"),
        (never: "threat(tank, ogre) > 0 and tank.state == 'engaged'"),
        (at_end: "true", until: 2),
    ],
)"#;
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", text)]).aggro("check s.ron"));
}

#[test]
fn a_syntax_error_has_its_line() {
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", &RIP.replace("length: 3,", "length: 3"))]).aggro("run s.ron"));
}

#[test]
fn a_bad_set_points_into_the_flag() {
    let flags = "--set party.mag.start=1 --set t:p.switch.melee_ratio=0.9 --set party.tank=(like:t:p) --set length";
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", RIP)]).aggro(&format!("run s.ron {flags}")));
}

#[test]
fn a_missing_file_is_an_error_in_json_too() {
    let document = Sandbox::with(&[]).json("run nowhere.ron");
    assert_eq!((&document["status"], &document["diagnostics"][0]["code"]), (&"error".into(), &"unreadable".into()));
}

#[test]
fn files_that_extend_each_other_are_refused() {
    let sandbox = Sandbox::with(&[("a.ron", r#"(extends: "b.ron")"#), ("b.ron", r#"(extends: "./a.ron")"#)]);
    assert_eq!(sandbox.codes("a.ron"), ["cycle"]);
}

#[test]
fn no_truncated_file_panics() {
    let sandbox = Sandbox::with(&[]);
    for end in "Scenario(".len()..RIP.len() {
        sandbox.write(&format!("s{end}.ron"), &RIP[..end]);
    }
    assert_eq!(sandbox.codes("."), vec!["syntax"; RIP.len() - "Scenario(".len()]);
}

#[test]
fn a_percentage_is_given_as_its_decimal_wherever_it_is_written() {
    let with_block = |block| RIP.replace("pos: (1, 0)", &format!("block: {block}"));
    let sandbox =
        Sandbox::with(&[("s.ron", RIP), ("bare.ron", &with_block("20 %")), ("quoted.ron", &with_block("\"20%\""))]);
    for command in [
        "run bare.ron",
        "run s.ron --set party.tank.block=20%",
        "run s.ron --set 'party.tank=(block: 20%)'",
        "diff s.ron --with-set party.tank.block=20%",
        "sweep s.ron --vary party.tank.block=[0,20%]",
        "tune s.ron --vary party.tank.block=0..20%",
    ] {
        let said = sandbox.exits(2, command);
        assert!(said.contains("0.2 for 20%") && !said.contains("need double quotes"), "{command}: {said}");
    }
    // In quotes it is a formula, in which `%` means what it says.
    sandbox.exits(0, "run quoted.ron");
    assert!(sandbox.exits(2, "run s.ron --set length=30s").contains("have no unit: write 30"));
    sandbox.exits(0, "run s.ron --set 'stop_when=tank.health_share < 20%'");
}

#[test]
fn a_path_that_skips_a_step_is_offered_whole() {
    let tank = r#"groups: ["front", "seed"], does: {"hit": (damage: 1), "speed": (damage: 1, range: 3)}"#;
    let sandbox = Sandbox::with(&[("s.ron", &RIP.replace("pos: (1, 0)", tank))]);
    for (written, meant) in [
        ("tank.health", "party.tank.health"),
        ("front.health", "party.front.health"),
        ("ogre.health", "creatures.ogre.health"),
        ("bolt.at", "script.bolt.at"),
        ("party.tank.hit.damage", "party.tank.does.hit.damage"),
    ] {
        let said = sandbox.exits(2, &format!("check s.ron --set {written}=2"));
        assert!(said.contains(&format!("did you mean `{meant}`?")) && said.contains("1 error,"), "{said}");
    }
    sandbox.exits(0, "check s.ron --set seed=2 --set party.tank.speed=2");
}

#[test]
fn a_missing_file_is_told_in_plain_words_with_the_one_that_is_meant() {
    let sandbox = Sandbox::with(&[
        ("dragon.ron", RIP),
        ("f/cave.ron", RIP),
        ("e.ron", r#"(extends: "dragon")"#),
        ("log.txt", ""),
    ]);
    for (command, meant) in [
        ("run dragon", Some("dragon.ron")),
        ("test dargon.ron", Some("dragon.ron")),
        ("check dargon", Some("dragon.ron")),
        ("run e.ron", Some("dragon.ron")),
        ("run f/cave", Some("f/cave.ron")),
        ("import log --out o", Some("log.txt")),
        ("merge nowhere --out o", None),
        ("run dragon.ron --data nowhere", None),
        ("table nowhere/board", None),
    ] {
        let said = sandbox.exits(2, command).replace('\\', "/");
        assert!(said.contains("there is no such file or folder"), "{command}: {said}");
        assert_eq!(said.split("did you mean `").nth(1).and_then(|rest| rest.split('`').next()), meant, "{command}");
    }
}

#[test]
fn a_data_file_is_not_taken_for_a_faulty_scenario() {
    let sandbox = Sandbox::with(&[
        ("mod/archetypes/big/ogre.update.ron", r#"(id: "t:ogre", health: 5)"#),
        ("loose.ron", r#"[Tag(id: "t:a"), Tag(id: "t:b")]"#),
        ("stray.ron", r#"(id: "t:fight", length: 1)"#),
    ]);
    for (command, help) in
        [("run mod/archetypes/big/ogre.update.ron", "the folder mod "), ("explain loose.ron --at 0", "`define`")]
    {
        let said = sandbox.exits(2, command);
        assert!(said.contains("is a data file") && said.contains(help) && !said.contains("length"), "{said}");
    }
    assert_eq!(sandbox.codes("stray.ron"), ["unknown-field"]);
}

#[test]
fn show_says_where_it_looks_for_a_key() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    for (key, offer) in [("t:p", "the choices are"), ("aggro:stuned", "did you mean `aggro:stunned`?")] {
        let said = sandbox.exits(2, &format!("show {key}"));
        assert!(said.contains("--data") && said.contains("`define`") && said.contains(offer), "{said}");
    }
}
