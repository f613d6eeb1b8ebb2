//! Paths to one copy of a `count`, and the lines of `also`.

use crate::{Sandbox, passes};

const MAGES: &str = r#"length: 2, party: {"mage": (count: 3, health: 10), "tank": ()},"#;

fn mages(fields: &str) -> Sandbox {
    Sandbox::with(&[("s.ron", &format!("({MAGES} {fields})"))])
}

#[test]
fn a_path_changes_one_copy_and_leaves_the_order_and_the_group() {
    passes(&format!(
        r#"({MAGES} set: {{"party.mage#2.health": 25}}, expect: [
            (at_end: "mage#1.health == 10 and mage#2.health == 25 and mage#3.health == 10"),
            (at_end: "sum(mage, it.health) == 45 and count(party, true) == 4"),
        ])"#
    ));
}

#[test]
fn of_a_path_to_a_copy_and_one_to_all_the_later_wins() {
    let sandbox = mages(r#"set: {"party.mage#2.health": 25}, measure: {"all": (at_end: "sum(mage, it.health)")}"#);
    let total = |flags| sandbox.json(&format!("run s.ron {flags}"))["variants"][0]["measures"][0]["mean"].clone();
    assert_eq!(total("--set party.mage.health=7"), 21.0);
    assert_eq!(total("--set party.mage.health=7 --set party.mage#3.health=1"), 15.0);
    assert_eq!(total("--set party.mage.count=1"), 10.0);
}

#[test]
fn a_copy_that_does_not_exist_is_refused() {
    let sandbox = mages("");
    for (path, cause) in [
        ("party.mage#4.health=1", "`mage` has a `count` of 3"),
        ("party.mage#0.health=1", "numbered from 1"),
        ("party.tank#1.health=1", "`tank` has no `count`"),
        ("party.mage#2=None", "lower the `count`"),
        ("party.mage#2.count=5", "is a copy"),
    ] {
        let said = sandbox.exits(2, &format!("check s.ron --set {path}"));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn the_lines_of_also_follow_the_script_and_those_of_the_parent() {
    let line = |digit| format!(r#"[(name: "l{digit}", at: 1, set: {{"order": "order * 10 + {digit}"}})]"#);
    let parent = format!(r#"({MAGES} vars: {{"order": ()}}, also: {}, script: {})"#, line(2), line(1));
    let child = format!(r#"(extends: "parent.ron", also: {}, measure: {{"order": (at_end: "order")}})"#, line(3));
    let sandbox = Sandbox::with(&[("parent.ron", &parent), ("s.ron", &child)]);
    let order = |flags| sandbox.json(&format!("run s.ron {flags}"))["variants"][0]["measures"][0]["mean"].clone();
    assert_eq!(order(""), 123.0);
    assert_eq!(order("--set also.l2.enabled=false"), 13.0);
}
