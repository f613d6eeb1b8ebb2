//! `--variant` over several scenarios.

use crate::{RIP, Sandbox};

fn only_some_have_it() -> Sandbox {
    let late = RIP.replace("length: 3,", r#"length: 3, variants: {"late": {"script.bolt.at": 2.5}},"#);
    Sandbox::with(&[("a.ron", RIP), ("b.ron", &late), ("heir.ron", r#"(extends: "b.ron")"#)])
}

#[test]
fn scenarios_without_the_variant_are_passed_over_unless_all_are() {
    let sandbox = only_some_have_it();
    for command in ["check .", "test . --no-snapshots", "diff . --with-set seed=2"] {
        let said = sandbox.exits(0, &format!("{command} --variant late"));
        assert!(said.contains("Passed over 1 scenario without") && !said.contains("a.ron"), "{said}");
        let said = sandbox.exits(2, &format!("{command} --variant lat"));
        assert!(said.contains("none of the 3 scenarios") && said.contains("did you mean `late`?"), "{said}");
    }
    assert!(sandbox.exits(2, "check a.ron --variant late").contains("has no variant `late`"));
}

#[test]
fn a_scenario_whose_variants_cannot_be_read_is_not_passed_over() {
    let sandbox = only_some_have_it();
    for broken in ["(length: ", r#"(length: 1, variants: ["late"])"#] {
        sandbox.write("a.ron", broken);
        assert!(sandbox.exits(2, "check . --variant late").contains("a.ron"));
    }
}

#[test]
fn the_offered_command_accepts_only_the_variant_that_was_tested() {
    assert!(only_some_have_it().exits(1, "test . --variant late").contains("aggro test . --variant late --accept"));
}

#[test]
fn many_variants_fit_a_screen_and_what_failed_is_told() {
    let variant = |damage| format!(r#""d{damage}": {{"script.bolt.damage": {damage}}},"#);
    let variants = format!("length: 3, variants: {{{}}},", (1..=12).map(variant).collect::<String>());
    let said = Sandbox::with(&[("s.ron", &crate::RIP.replace("length: 3,", &variants))]).exits(1, "run s.ron --runs 5");
    assert!(said.lines().count() < 40 && said.contains("d12") && said.contains("d1\nFAIL  rips"), "{said}");
}
