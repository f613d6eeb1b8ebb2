//! `aggro tune --write`: where a value goes. That the files then play as the `--set` did is a property in
//! `aggro-runner`'s tests.

use crate::Sandbox;

const FILES: [(&str, &str); 5] = [
    (
        "s.ron",
        r#"Scenario(
    extends: "parent.ron",
    party: {"tank": (like: "t:hero", speed: 3 /* brisk */), "mage": (like: "t:hero", groups: ["dps"]), "rogue": (like: "t:thief", groups: ["dps"])},
    set: {
        "party.mage.start": 1,
        "party.dps.start": Some(2) // together
    },
    variants: {"hard": {"party.tank.health": 50}, "easy": {}},
)"#,
    ),
    ("parent.ron", r#"(length: 1, data: ["data"], params: {"gap": 1}, expect: [(at_end: "tank.health > gap")])"#),
    (
        "data/archetypes/a.ron",
        "[\n\t(id: \"t:hero\", health: 80, lag: (1, 2)),\n\t(id: \"t:thief\", like: \"t:hero\"),\n]\n",
    ),
    ("data/archetypes/b.update.ron", r#"(id: "t:hero", health: 90)"#),
    ("data/archetypes/c.sheet.csv", "id;block;does.bite.damage;reach;# note\nt:wolf;15%;8..12,5;;x\nt:cub;0,5\n"),
];

/// The lines that saving this value adds, each after the name of its file.
#[track_caller]
fn saving(path: &str, value: &str, options: &str) -> String {
    let sandbox = Sandbox::with(&FILES);
    sandbox.exits(0, &format!("tune s.ron --write --vary {path}={value}..{value} {options}"));
    let changed = FILES.iter().flat_map(|(name, old)| {
        let new = sandbox.read(name);
        Vec::from_iter(
            new.lines()
                .filter(|line| !old.lines().any(|old| old == *line))
                .map(|line| format!("{name}: {}", line.trim())),
        )
    });
    changed.collect::<Vec<_>>().join("\n  ")
}

#[test]
fn each_value_goes_where_it_belongs() {
    let cases = [
        ("t:hero.health", "70", ""),
        ("t:hero.lag.1", "2.5", ""),
        ("t:hero.power", "2", ""),
        ("t:thief.health", "70", ""),
        ("t:thief.lag.0", "0.5", ""),
        ("t:wolf.block", "0.2", ""),
        ("t:wolf.does.bite.damage.1", "13.125", ""),
        ("t:wolf.reach", "2.5", ""),
        ("t:cub.reach", "3", ""),
        ("t:cub.power", "3", ""),
        ("aggro:stunned.speed", "0.5", ""),
        ("party.tank.speed", "5", ""),
        ("party.tank.health", "70", ""),
        ("party.dps.start", "3", ""),
        ("party.mage.start", "3", ""),
        ("params.gap", "2", ""),
        ("party.tank.health", "70", "--variant hard"),
        ("party.tank.speed", "5", "--variant hard+easy"),
    ];
    let results =
        cases.map(|(path, value, options)| format!("{path}={value} {options}\n  {}", saving(path, value, options)));
    insta::assert_snapshot!(results.join("\n"));
}

#[test]
fn it_prints_the_diff_and_what_it_did_not_save() {
    let command = "tune s.ron --write --set params.gap=95 --vary t:hero.health=1..200:10 --set t:hero.health=1";
    insta_cmd::assert_cmd_snapshot!(Sandbox::with(&FILES).aggro(command));
}

#[test]
fn without_vary_it_saves_the_first_fix() {
    let sandbox = Sandbox::with(&FILES);
    sandbox.write("parent.ron", FILES[1].1.replace("> gap", "> 99 + gap"));
    sandbox.exits(1, "test s.ron --variant base --no-snapshots");
    assert!(sandbox.exits(0, "tune s.ron --write").contains("Saved party.tank.health=100.0"));
    sandbox.exits(0, "test s.ron --variant base --no-snapshots");
}

#[test]
fn it_writes_all_the_files_or_none() {
    let sandbox = Sandbox::with(&FILES);
    let mut permissions = sandbox.path("s.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("s.ron"), permissions).unwrap();
    let said = sandbox.exits(2, "tune s.ron --write --vary t:hero.health=70..70 --vary params.gap=2..2");
    assert!(said.contains("Nothing was saved") && said.contains("--set t:hero.health=70"), "{said}");
    FILES.iter().for_each(|(name, old)| assert_eq!(sandbox.read(name), *old));
}

#[test]
fn a_value_that_a_variant_would_override_is_not_saved_for_all_variants() {
    let said = Sandbox::with(&FILES).exits(2, "tune s.ron --write --all-variants --vary party.tank.health=70..70");
    assert!(said.contains("the variant hard sets that value itself"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let sandbox = Sandbox::with(&FILES);
    let long = format!("// {}\n{}", "-".repeat(5000), FILES[0].1);
    sandbox.write("s.ron", &long);
    let script =
        r#"trap '' XFSZ; ulimit -f 2; "$0" tune s.ron --write --vary t:hero.health=70..70 --vary params.gap=2..2"#;
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_aggro")]).current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!([sandbox.read("s.ron"), sandbox.read(FILES[3].0)], [&long, FILES[3].1]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3);
}
