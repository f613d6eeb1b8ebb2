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

/// A blow of 0 to 99 must leave the tank standing in 80 % of 100 runs, so its health is its rate in per cent.
const GAMBLE: &str = r#"(length: 0, runs: 100, party: {"tank": (health: 1)},
    script: [(name: "blow", at: 0, on: "tank", damage: (0, 99))],
    expect: [(at_end: "tank.health > 0", in_runs: 0.8)])"#;

/// By the binomial distribution, a rate of 85 % passes in 93 batches of 100, and one of 86 % in 96.
#[test]
fn the_answer_has_a_margin_and_the_edge_is_given_apart() {
    let sandbox = Sandbox::with(&[("s.ron", GAMBLE)]);
    for seed in 0..5 {
        let document = sandbox.json(&format!("tune s.ron --seed {seed} --vary party.tank.health=1..100:1"));
        let [edge, answer] = ["edge", "answer"].map(|it| document[it]["values"][0].as_str().unwrap().parse().unwrap());
        assert!((86..=93).contains(&answer) && (75..=answer).contains(&edge), "{edge} and {answer}");
        assert!(document["safe"] == true && document["answer"]["runs"].as_u64() <= Some(800));
    }
}

#[test]
fn an_edge_with_nothing_beyond_it_stays_the_answer_with_a_warning() {
    let said = Sandbox::with(&[("s.ron", GAMBLE)]).exits(0, "tune s.ron --vary party.tank.health=5..85:40");
    assert!(said.contains("\n--set party.tank.health=85\n") && said.contains("warning[near-the-edge]"), "{said}");
}

#[test]
fn the_variants_that_were_left_out_are_played_with_the_answer() {
    let variants = r#"variants: {"soft": {"script.blow.damage": 5}, "hard": {"script.blow.damage": 500}}, party"#;
    let sandbox = Sandbox::with(&[("s.ron", &GAMBLE.replace("party", variants))]);
    let tune = "tune s.ron --vary party.tank.health=50..100:50";
    let expected = json!([{"name": "soft", "passed": true}, {"name": "hard", "passed": false}]);
    assert_eq!(sandbox.json(tune)["left_out"], expected);
    assert_eq!(sandbox.messages("fails-variant", tune), ["with the answer, the variant hard fails `expect.0`"]);
}
