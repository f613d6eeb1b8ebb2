//! Several variants at once, and other readings of the rules.

use serde_json::{Value, json};

use crate::Sandbox;

const SCENARIO: &str = r#"(length: 1, params: {"blow": 10, "blows": 1},
    party: {"tank": ()},
    script: [(at: 0, on: "tank", damage: "blow * blows")],
    expect: [(name: "lives", at_end: "tank.health > 0"), (name: "barely", at_end: "tank.health < 70", only: ["hard"]),
             (name: "plain", at_end: "tank.health >= 90", only: ["base"])],
    measure: {"left": (at_end: "tank.health")},
    variants: {"hard": {"params.blow": 40}, "rush": {"params.blows": 2}, "soft": {"params.blow": 5}},
)"#;

fn sandbox() -> Sandbox {
    Sandbox::with(&[("s.ron", SCENARIO)])
}

fn column(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn variants_apply_in_order_and_only_names_either() {
    let played = |name: &str| {
        let variant = sandbox().json(&format!("run s.ron --variant {name}"))["variants"][0].take();
        json!([variant["measures"][0]["mean"], column(&variant["expectations"], "/name")])
    };
    assert_eq!(played("hard+rush"), json!([20.0, ["lives", "barely"]]));
    assert_eq!(played("hard+soft"), json!([95.0, ["lives", "barely"]]));
    assert_eq!(played("base+rush"), json!([80.0, ["lives"]]));
    assert!(sandbox().exits(2, "run s.ron --variant hard+rsh").contains("no variant `rsh`"));
}

#[test]
fn a_combination_can_be_explained_tested_and_have_snapshots() {
    let sandbox = Sandbox::with(&[
        ("s.ron", &SCENARIO.replace("script:", r#"creatures: {"rat": (profile: None)}, script:"#)),
        ("t.ron", "(length: 1)"),
    ]);
    assert!(sandbox.exits(0, "explain s.ron --variant hard+rush --at 1 --actor tank").contains("20 of 100 health"));
    assert!(sandbox.exits(0, "test . --variant hard+rush --accept").contains("s__hard+rush__threat"));
    assert_eq!(sandbox.messages("orphan-snapshot", "test . --accept"), [] as [&str; 0]);
}

#[test]
fn variants_are_an_axis_of_a_sweep() {
    let sandbox = sandbox();
    let rows = sandbox
        .json(r#"sweep s.ron --out o --vary 'variant=["base", "hard"]' --vary 'variant=["base", "rush"]'"#)["rows"]
        .take();
    assert_eq!(column(&rows, "/measures/0/mean"), json!([90.0, 80.0, 60.0, 20.0]));
    let header = sandbox.read("o/sweep.csv").lines().next().unwrap().to_owned();
    assert!(
        header.starts_with("variant,variant_2,") && header.contains("barely") && header.contains("plain"),
        "{header}"
    );
    assert!(sandbox.exits(2, r#"sweep s.ron --vary 'variant=["hrad"]'"#).contains("did you mean `hard`"));
}

#[test]
fn with_all_variants_a_value_must_suit_each() {
    let command = "tune s.ron --vary party.tank.health=1..200:1";
    assert_eq!(sandbox().json(command)["ranges"], json!([{"low": 100.0, "high": 200.0}]));
    let document = sandbox().json(&format!("{command} --all-variants"));
    assert_eq!(document["ranges"], json!([{"low": 100.0, "high": 109.0}]));
    assert_eq!(column(&document["answer"]["variants"], "/name"), json!(["base", "hard", "rush", "soft"]));
}

#[test]
fn readings_lists_the_verdicts_that_flip() {
    // Only an overheal could give the healer the ogre.
    let scenario = r#"(length: 2, party: {"tank": (pos: (1, 0)), "healer": (pos: (20, 0))},
        creatures: {"ogre": (profile: "aggro:threat/standard", moves: Stay)},
        script: [(at: 1, who: "healer", on: "tank", heal: 50)],
        expect: [(name: "holds", always: "ogre.target == tank"), (name: "lives", at_end: "tank.health > 0")])"#;
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    insta_cmd::assert_cmd_snapshot!(sandbox.aggro("diff s.ron --readings"));
    let readings = sandbox.json("diff s.ron --readings --set rules.overheal_counts=true")["readings"].take();
    let flipped = readings.as_array().unwrap().iter().filter(|reading| reading["mended"] != json!([]));
    assert_eq!(flipped.map(|reading| &reading["set"]).collect::<Vec<_>>(), ["rules.overheal_counts=false"]);
    assert!(sandbox.exits(1, "diff s.ron --readings --set tick_rate=200").contains("does not load with tick_rate=400"));
}
