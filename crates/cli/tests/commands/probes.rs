//! `aggro probe`, and its record in a scenario.

use serde_json::json;

use crate::Sandbox;

/// The idol cannot move, and the archer outranges it. Where she starts, 40 shots take 39 s, and cost her 160 health.
const IDOL: &str = r#"Scenario(
    about: "An idol <b>burns</b> whoever stands near.",
    length: 60,
    party: {"archer": (pos: (10, 0), health: 500, range: 20, moves: Stay, does: {"shot": (damage: 10, takes: 1)})},
    creatures: {"idol": (profile: None, health: 400, speed: 0, range: 12, does: {"burn": (damage: 4, takes: 1)})},
    stop_when: "idol.state == 'down'",
)"#;

const PROBE: &str = "probe s.ron --tries 60 --runs 5";

/// `fields` are added to the scenario.
fn idol(fields: &str) -> Sandbox {
    Sandbox::with(&[("s.ron", &IDOL.replace("length: 60,", &format!("length: 60, {fields}")))])
}

#[test]
fn an_exploit_is_written_as_a_scenario_that_fails_until_the_hole_is_closed() {
    let sandbox = idol("");
    let said = sandbox.exits(1, PROBE);
    assert!(said.contains("Honest play: wins 5 of 5 runs, and takes 156 damage."), "{said}");
    assert!(said.contains("EXPLOIT  free-kill: the party wins 5 of 5 runs"), "{said}");
    assert!(said.contains("out of range") && said.contains("creatures.idol.range = 12 (s.ron:5)"), "{said}");
    sandbox.exits(1, "run out/s/probe/free_kill.ron");
    sandbox.exits(0, "run out/s/probe/free_kill.ron --set creatures.idol.range=20");
    assert!(sandbox.exits(0, &format!("{PROBE} --set creatures.idol.range=25")).contains("Finding none is no proof"));
}

#[test]
fn the_json_has_the_figures_of_honest_play_and_of_each_exploit() {
    let document = idol("").json(PROBE);
    assert_eq!(document["honest"], json!({"wins": 1.0, "damage_taken": 156.0, "spawned": 0.0}));
    let exploit = &document["exploits"][0];
    assert_eq!([&exploit["sign"], &exploit["file"]], ["free-kill", "out/s/probe/free_kill.ron"]);
    assert!(exploit["damage_taken"].as_f64().unwrap() <= 39.0 && exploit["wins"] == 1.0);
    assert_eq!((&document["status"], &document["tries"]), (&json!("failed"), &json!(60)));
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let sandbox = idol(r#"set: {"party.archer.does.shot.damage": (8, 12), "party.archer.count": 2},"#);
    let answer =
        |jobs| (sandbox.exits(1, &format!("{PROBE} --jobs {jobs}")), sandbox.read("out/s/probe/free_kill.ron"));
    assert_eq!(answer(1), answer(5));
}

#[test]
fn the_written_file_plays_the_variant_and_the_flags_that_were_probed() {
    let sandbox = idol(r#"variants: {"short": {"creatures.idol.range": 12}}, set: {"creatures.idol.range": 30},"#);
    assert!(sandbox.exits(0, PROBE).contains("It played only the variant base, and left out short."));
    sandbox.exits(1, &format!("{PROBE} --variant short --set creatures.idol.health=300 --seed 7"));
    let written = sandbox.read("out/s/probe/free_kill.ron");
    assert!(written.contains("seed: 7,") && written.contains(r#""creatures.idol.health": 300"#), "{written}");
    sandbox.exits(1, "run out/s/probe/free_kill.ron");
    assert_eq!(sandbox.json(PROBE)["stale_files"][0], "out/s/probe/free_kill.ron");
}

#[test]
fn the_record_allows_signs_adds_cheats_and_sets_the_win() {
    let allowed = idol(r#"probe: (allow: ["free-kill", "sidelined"]),"#).exits(0, PROBE);
    assert!(allowed.contains("Every sign is allowed") && !allowed.contains("No exploit"), "{allowed}");
    let cheats = r#"probe: (allow: ["free-kill", "sidelined"], cheats: {"far_off": "distance(archer, idol) > 15"}),"#;
    assert_eq!(idol(cheats).json(PROBE)["exploits"][0]["file"], "out/s/probe/far_off.ron");
    let hopeless = idol(r#"probe: (win: "time < 5"),"#);
    assert_eq!(hopeless.messages("nothing-wins", PROBE).len(), 1);
    assert!(hopeless.exits(0, PROBE).contains("No way of playing won"));
}

#[test]
fn a_fixed_member_plays_as_written() {
    let pair = r#"set: {"party.archer.count": 2, "creatures.idol.does.burn.on": "all enemies"},"#;
    idol(pair).exits(1, PROBE);
    idol(&format!(r#"{pair} probe: (fixed: ["archer#2"]),"#)).exits(0, PROBE);
}

#[test]
fn a_scenario_with_nothing_to_play_with_or_to_judge_is_refused() {
    for (fields, cause) in [
        (r#"set: {"party.archer.does.shot": None},"#, "no member has an ability"),
        (r#"probe: (fixed: ["party"]),"#, "every member is `fixed`"),
        (r#"set: {"creatures.idol.does.burn": None},"#, "the party takes no damage"),
    ] {
        assert!(idol(fields).exits(2, PROBE).contains(cause), "{fields}");
    }
}

#[test]
fn mistakes_in_the_record_are_found_by_check() {
    for (record, code) in [
        (r#"allow: ["free_kil"]"#, "unknown-name"),
        (r#"fixed: ["idol"]"#, "wrong-type"),
        (r#"fixed: ["archr"]"#, "unknown-name"),
        (r#"win: "idle.state == 'down'""#, "unknown-name"),
        (r#"cheats: {"sidelined": "true"}"#, "repeated"),
        (r#"cheats: {"../up": "true"}"#, "bad-name"),
    ] {
        assert_eq!(idol(&format!("probe: ({record}),")).codes("s.ron"), [code], "{record}");
    }
}

#[test]
fn the_report_draws_both_ways_of_playing() {
    let sandbox = idol("");
    sandbox.exits(1, &format!("{PROBE} --report"));
    let page = sandbox.read("out/s/report.html");
    assert!(page.contains("Honest play") && page.contains("The exploit") && page.contains("<polyline"));
    assert!(page.contains("&lt;b&gt;burns") && !page.contains("<b>burns"));
}
