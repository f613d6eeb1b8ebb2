//! Expectations that cannot fail, and figures that would claim too much.

use serde_json::json;

use crate::{RIP, Sandbox};

fn codes(condition: &str) -> Vec<String> {
    let expect = format!(r#"expect: [(at_end: "{condition}"), "#);
    let measure = r#"measure: {"held": (share: "ogre.target == tank"), "#;
    Sandbox::with(&[("s.ron", &RIP.replace("expect: [", &expect).replace("measure: {", measure))]).codes("s.ron")
}

#[test]
fn an_expectation_that_cannot_fail_is_warned_of() {
    for (condition, code) in [
        ("tank.health_share < 50", "share-above-one"),
        ("50 > lowest(party, it.health_share)", "share-above-one"),
        ("measured('held') <= 95", "share-above-one"),
        ("ogre.mismatches == 0", "always-zero"),
        ("tank.switches < 3", "always-zero"),
        ("all(party, it.evades == 0)", "always-zero"),
        ("tank.damage_taken >= 0", "cannot-fail"),
        ("tank.health_share <= 1 or ogre.switches == 0", "cannot-fail"),
    ] {
        assert_eq!(codes(condition), [code], "{condition}");
    }
}

#[test]
fn its_sound_twin_is_not() {
    for condition in
        ["tank.health_share < 50%", "tank.health_share * 100 < 50", "ogre.switches < 3", "tank.health < 50"]
    {
        assert_eq!(codes(condition), [""; 0], "{condition}");
    }
}

#[test]
fn an_actor_with_an_error_is_not_said_to_lack_a_table() {
    let scenario = r#"(length: 1, party: {"a": ()}, creatures: {"c": (like: "t:no")}, stop_when: "threat(c, a) > 0")"#;
    assert!(!Sandbox::with(&[("s.ron", scenario)]).codes("s.ron").contains(&"always-zero".to_owned()));
}

#[test]
fn no_interval_goes_outside_what_its_measure_can_be() {
    let scenario = r#"(length: 1, runs: 20, party: {"a": ()},
        script: [(at: 0, on: "a", damage: (0, 9))],
        measure: {"rare": (times: "a.damage_taken == 0"), "usual": (share: "a.damage_taken > 0")})"#;
    let measures = Sandbox::with(&[("s.ron", scenario)]).json("run s.ron")["variants"][0]["measures"].take();
    assert_eq!((&measures[0]["max"], &measures[0]["interval"][0]), (&json!(1.0), &json!(0.0)), "{measures:#}");
    assert_eq!((&measures[1]["min"], &measures[1]["interval"][1]), (&json!(0.0), &json!(1.0)), "{measures:#}");
}
