//! What a fight shows to be doubtful reaches every command, in every form, counted over all the runs.

use crate::Sandbox;

const CALM: &str = r#"(length: 10, runs: 3,
    define: [
        ThreatProfile(id: "t:p"),
        Tag(id: "t:stun", acts: false),
        Archetype(id: "t:rat", profile: None, health: 50),
    ],
    party: {"ann": (pos: (1, 0), does: {"jab": (damage: 1)}), "bob": (pos: (-1, 0))},
    creatures: {"ogre": (profile: "t:p", health: 1000, moves: Stay)},
    script: [
        (name: "stun", at: 9, on: "ogre", tag: "t:stun"),
        (name: "roar", at: 5, who: "ogre", on: "ann", damage: 1),
        (name: "rat", at: 1, who: "ogre", spawn: (like: "t:rat")),
        (name: "trap", at: 10, on: "all rat", damage: 50),
    ],
    measure: {"harm": (at_end: "sum(rat, it.damage_taken)")},
    expect: [(at_end: "ann.health > 50")])"#;

/// Each change brings just this warning.
const MISHAPS: [(&str, &str); 6] = [
    ("t:p.max_entries=1", "table-evicts"),
    ("script.stun.at=4", "skipped-line"),
    ("script.trap.at=3", "dropped-total"),
    ("party.ann.range=0.5", "never-happened"),
    ("script.roar.at=5.01", "rounded"),
    ("party.bob=(speed: 0.1, moves: Route([(9, 9)]))", "slow-walk"),
];

const COMMANDS: [&str; 5] = [
    "run s.ron --report --out o",
    "test s.ron --no-snapshots",
    "sweep s.ron --vary party.ann.health=[100,200] --report --out o",
    "tune s.ron --vary party.ann.health=100..200:100 --report --out o",
    "diff s.ron --with-set party.ann.health=200 --report --out o",
];

fn calm() -> Sandbox {
    Sandbox::with(&[("s.ron", CALM)])
}

#[test]
fn each_reaches_the_terminal_the_json_and_the_page_of_every_command() {
    for command in COMMANDS {
        let sandbox = calm();
        assert!(!sandbox.exits(0, command).contains("warning"), "{}", sandbox.exits(0, command));
        for (setting, code) in MISHAPS {
            let command = format!("{command} --set '{setting}'");
            let said = sandbox.exits(0, &command);
            assert!(said.contains(&format!("warning[{code}]")), "{command}\n{said}");
            assert_eq!(sandbox.messages(code, &command).len(), 1, "{command}\n{said}");
            assert!(command.starts_with("test") || sandbox.read("o/report.html").contains(code), "{command}");
        }
    }
}

#[test]
fn a_merged_sweep_has_the_warnings_of_a_whole_one() {
    let (sandbox, sweep) = (calm(), "sweep s.ron --vary t:p.max_entries=[2,1,0] --vary script.stun.at=[4,9.01]");
    sandbox.exits(0, &format!("{sweep} --shard 1/2 --out parts"));
    sandbox.exits(2, &format!("{sweep} --shard 2/2 --out parts"));
    let (whole, merged) = (sandbox.json(sweep), sandbox.json("merge parts --out m"));
    let codes: Vec<_> = merged["diagnostics"].as_array().unwrap().iter().map(|found| &found["code"]).collect();
    assert_eq!(codes, ["out-of-range", "skipped-line", "rounded", "table-too-small", "table-evicts"]);
    assert_eq!((&merged["diagnostics"], &merged["rows"]), (&whole["diagnostics"], &whole["rows"]));
}

#[test]
fn runs_that_are_not_traced_are_counted_too() {
    let scenario = CALM.replace(r#"(name: "stun", at: 9,"#, r#"(name: "stun", at: 4, when: "ann.damage_dealt > 8","#);
    let scenario = scenario.replace("(damage: 1)}", "(damage: (0, 4))}").replace("runs: 3", "runs: 40");
    let stunned = r#"measure: {"stunned": (max: "stacks(ogre, 't:stun')"), "#;
    let scenario = scenario.replace("measure: {", stunned).replace("runs: 40", "runs: 40, seed: 2");
    let sandbox = Sandbox::with(&[("s.ron", &scenario)]);
    sandbox.exits(0, "run s.ron");
    let stunned: Vec<_> = sandbox.read("out/s/runs.csv").lines().skip(1).map(|row| row.ends_with(",1,50")).collect();
    let count = stunned.iter().filter(|&&was| was).count();
    assert!(!stunned[0] && count > 0, "{stunned:?}");
    let [message] = &sandbox.messages("skipped-line", "test s.ron --no-snapshots")[..] else { panic!() };
    assert!(message.ends_with(&format!("(in {count} of 40 runs)")), "{message}");
}

#[test]
fn a_warning_names_the_variants_that_it_is_true_of() {
    let variants = r#"runs: 1, variants: {"far": {"party.ann.range": 0.5}, "fine": {"script.roar.at": 5.01}},"#;
    let sandbox = Sandbox::with(&[("s.ron", &CALM.replace("runs: 3,", variants))]);
    for command in ["run s.ron", "test s.ron --no-snapshots"] {
        assert_eq!(sandbox.messages("never-happened", command), ["in s.ron, ann never used `jab` (in far)"]);
        assert!(sandbox.messages("rounded", command)[0].ends_with("(in fine)"));
    }
}

#[test]
fn a_finding_cites_the_values_that_the_run_used() {
    let said = calm().exits(0, "sweep s.ron --set t:p.max_entries=5 --vary t:p.max_entries=[2,1]");
    assert!(said.contains("max_entries is 1 (--vary") && said.contains("1 of 2 combinations"), "{said}");
}

#[test]
fn a_line_that_nobody_would_miss_is_not_said_to_be_skipped() {
    for line in [
        r#"(at: 9.5, who: "ogre", on: "ann", when: "it.health < 1", damage: 1)"#,
        r#"(every: 1, who: "rat", on: "ann", damage: 1)"#,
    ] {
        let scenario = CALM.replace("script: [", &format!("script: [{line},")).replace("at: 10", "at: 3");
        assert_eq!(Sandbox::with(&[("s.ron", &scenario)]).messages("skipped-line", "run s.ron"), [""; 0], "{line}");
    }
}

/// A step of 0.005 on the diagonal is 0.0035 along each axis, and a step of 0.25 loses next to nothing.
#[test]
fn check_warns_of_slow_walking_only_on_a_slant() {
    let codes = |member: &str| calm().codes(&format!("s.ron --set 'party.bob={member}'"));
    assert_eq!(codes("(speed: 0.1, moves: Route([(9, 10)]))"), ["slow-walk"]);
    assert_eq!(codes("(speed: 0.1, moves: Route([(9, 0)]))"), [""; 0]);
    assert_eq!(codes("(speed: 5, moves: Route([(9, 10)]))"), [""; 0]);
}

#[test]
fn the_exit_status_survives_a_closed_stdout() {
    let sandbox = Sandbox::with(&[("a.ron", CALM), ("z.ron", &CALM.replace("> 50", "< 50"))]);
    for command in ["test . --no-snapshots", "run z.ron", "test . --no-snapshots --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(sandbox.aggro(command).stdout(writer).output().unwrap().status.code(), Some(1), "{command}");
    }
}

#[test]
fn diff_sees_a_fight_that_only_ends_sooner() {
    let sandbox = Sandbox::with(&[("s.ron", r#"(length: 10, party: {"ann": ()})"#)]);
    let said = sandbox.exits(0, "diff s.ron --with-set length=8");
    assert!(said.contains("At 8.00 s, the fight now ends; before, it went on"), "{said}");
    assert_eq!(sandbox.json("diff s.ron --runs 4 --with-set length=8")["scenarios"][0]["other_endings"], 4);
}
