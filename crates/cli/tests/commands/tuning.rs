use serde_json::json;

use crate::{RIP, Sandbox};

/// `RIP` in three ticks, with one more thing to hold at the end.
fn rip_and(condition: &str) -> Sandbox {
    let more = format!("tick_rate: 1, expect: [(at_end: \"{condition}\"), ");
    Sandbox::with(&[("s.ron", &RIP.replace("expect: [", &more))])
}

/// The mage needs above 130 % of the tank's 1000, which is above 13 damage at a tenth of the threat.
#[test]
fn a_threshold_is_found_where_it_is_on_paper() {
    let document = rip_and("true").json("tune s.ron --set party.mage.threat_mult=0.1 --vary script.bolt.damage=1..50");
    assert_eq!(document["ranges"], json!([{"low": 13.01, "high": 50.0}]));
    assert_eq!(document["set"], json!(["script.bolt.damage=13.01"]));
}

#[test]
fn both_parts_of_a_range_with_a_hole_are_found() {
    let sandbox = rip_and("mage.damage_dealt <= 20 or mage.damage_dealt >= 35");
    let document = sandbox.json("tune s.ron --vary script.bolt.damage=5..50");
    assert_eq!(document["ranges"], json!([{"low": 5.0, "high": 20.0}, {"low": 35.0, "high": 50.0}]));
}

#[test]
fn two_paths_give_the_nearest_passing_point() {
    let sandbox = rip_and("mage.damage_dealt >= 7 and tank.health <= 60");
    let document = sandbox.json("tune s.ron --vary script.bolt.damage=1..20 --vary party.tank.health=10..100");
    assert_eq!(document["set"], json!(["script.bolt.damage=7", "party.tank.health=60"]));
}

#[test]
fn when_nothing_passes_the_closest_is_named() {
    let said = rip_and("mage.damage_dealt > 50").exits(1, "tune s.ron --vary script.bolt.damage=1..2");
    assert!(
        said.contains("Nothing that was tried meets every expectation.\nThe closest was script.bolt.damage=2:"),
        "{said}"
    );
}

#[test]
fn the_last_line_makes_the_scenario_pass() {
    let sandbox = rip_and("mage.damage_dealt >= 7 and tank.health <= 60");
    sandbox.exits(1, "run s.ron");
    let said = sandbox.exits(0, "tune s.ron --vary script.bolt.damage=1..20 --vary party.tank.health=10..100");
    sandbox.exits(0, &format!("run s.ron {}", said.lines().last().unwrap()));
}
