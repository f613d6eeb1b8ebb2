use crate::{RIP, Sandbox, passes};

#[test]
fn arithmetic_and_none_follow_the_manual() {
    let facts = [
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 8 - 2 - 1 == 5 and -2 * -2 == 4",
        "1 / 3 == 0.3333 and -1 / 3 == -0.3333 and 5 / 0 == 0 and 50% == 0.5",
        "abs(-2) == 2 and min(1, 2) == 1 and max(1, 2) == 2",
        "not false and true or false",
        "tank.target == none and tank.target.health + 1 == none and tank.target.moving == none",
        "not (none < 1) and not (none >= 1) and none != 0 and not none and not tank.target in party",
        "highest(nobody, 1) == none and sum(nobody, 1) == 0 and all(nobody, false) and not any(nobody, true)",
        "count(party, any(party, it.x > 0)) == 2 and distance(tank, mage) == 1.4142",
    ];
    let expectations = facts.map(|fact| format!("(at_end: \"{fact}\")")).join(",");
    passes(&format!(
        r#"(length: 0, party: {{"tank": (), "mage": (pos: (1, 1)), "nobody": (count: 0)}}, expect: [{expectations}])"#
    ));
}

#[test]
fn each_kind_of_measure_has_its_worked_value() {
    // The tank has 100 health, 90 from 1 s, 100 from 1.5 s and 80 from 3 s: 10 and 21 hurt ticks of 81.
    passes(
        r#"(length: 4, party: {"tank": ()},
        script: [(at: 1, on: "tank", damage: 10), (at: 1.5, on: "tank", heal: 10), (at: 3, on: "tank", damage: 20)],
        measure: {
            "end": (at_end: "tank.health"), "then": (at_end: "tank.health", until: 1),
            "most": (max: "tank.health", from: 3), "least": (min: "tank.health", when: "time < 2"),
            "mean": (mean: "tank.health"), "first": (first: "tank.health < 90"), "never": (first: "false"),
            "share": (share: "tank.health < 100"), "seconds": (seconds: "tank.health < 100"),
            "longest": (longest: "tank.health < 100"), "times": (times: "tank.health < 100"),
        },
        expect: [
            (at_end: "measured('end') == 80 and measured('then') == 90"),
            (at_end: "measured('most') == 80 and measured('least') == 90 and measured('mean') == 93.5802"),
            (at_end: "measured('first') == 3 and measured('never') == none and measured('share') == 0.3827"),
            (at_end: "measured('seconds') == 1.55 and measured('longest') == 1.05 and measured('times') == 2"),
        ])"#,
    );
}

#[test]
fn a_when_fires_each_time_it_turns_true_after_its_delay() {
    passes(
        r#"(length: 5, party: {"tank": (), "mage": ()},
        script: [
            (every: 2, until: 2, on: "tank", damage: 10),
            (when: "tank.health < 100", delay: 0.5, on: "tank", heal: 10),
            (when: "tank.health < 100", once: true, on: "mage", damage: 1),
        ],
        expect: [(at: 2.45, that: "tank.health == 90"), (at: 2.5, that: "tank.health == 100 and mage.health == 99")])"#,
    );
}

#[test]
fn nothing_passes_by_being_cut_off() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let pending = r#"(after: "time == 0 or time == 2", within: 0, then: "true", holds_for: 1.5)"#;
    let status = |expectation: &str, more: &str| {
        sandbox.json(&format!("run s.ron --set 'expect=[{expectation}]' {more}"))["status"].clone()
    };
    assert_eq!(status(pending, ""), "passed");
    assert_eq!(status(pending, r#"--set 'stop_when="time >= 2.5"'"#), "failed");
    assert_eq!(status(r#"(at: 4, that: "true")"#, ""), "failed");
    assert_eq!(status(r#"(never: "false", from: 4)"#, ""), "failed");
    assert_eq!(status(r#"(always: "true", in_runs: (0.2, 0.8))"#, "--runs 5"), "failed");
}

#[test]
fn in_takes_an_actors_name_as_a_group_of_one() {
    let scenario = r#"(length: 1, define: [Archetype(id: "t:rat", profile: None)],
        party: {"tank": (), "mage": (count: 2)}, script: [(at: 1, spawn: (like: "t:rat"))],
        expect: [
            (always: "tank in tank and not tank in mage and not none in tank and any(party, it in mage)"),
            (at: 0, that: "rat#1 == none and not none in rat#1"),
            (at: 1, that: "any(creatures, it in rat#1)"),
        ])"#;
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    sandbox.exits(0, "run s.ron");
    sandbox.exits(0, "run s.ron --set party.mage.count=None");
    assert_eq!(sandbox.codes(r#"s.ron --set 'stop_when="tank in mage#1.target"'"#), ["wrong-type"]);
}

#[test]
fn a_number_that_is_not_zero_keeps_one_unit_with_a_warning() {
    let sandbox = Sandbox::with(&[("s.ron", r#"(length: 0, expect: [(at_end: "0.00001 == 0.0001")])"#)]);
    assert!(sandbox.exits(0, "run s.ron").contains("rounded from 0.00001 to 0.0001"));
}
