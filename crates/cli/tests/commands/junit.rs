//! `aggro test --junit`. `tools/test_junit.py` has a real reader of the format read such a file.

use crate::{RIP, Sandbox};

#[test]
fn there_is_a_suite_for_each_scenario_and_a_case_for_each_expectation_and_snapshot() {
    let failing =
        RIP.replace("expect: [", r#"expect: [(name: "<b>\"fast\" & loose", at: 1, that: "ogre.target == mage"), "#);
    let sandbox = Sandbox::with(&[("a.ron", RIP), ("b.ron", &failing), ("c.ron", "(length: \"\u{1b}\")")]);
    sandbox.exits(0, "test a.ron --accept");
    sandbox.exits(2, "test . --junit reports/aggro.xml");
    insta::assert_snapshot!(sandbox.read("reports/aggro.xml").replace('\\', "/"));
}

#[test]
fn it_replaces_no_file_that_is_read() {
    let sandbox = Sandbox::with(&[("a.ron", RIP)]);
    sandbox.exits(2, "test a.ron --no-snapshots --junit a.ron");
    assert_eq!(sandbox.read("a.ron"), RIP);
}
