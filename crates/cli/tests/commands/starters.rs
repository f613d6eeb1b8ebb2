use crate::Sandbox;

#[test]
fn every_starter_runs_as_written_without_a_warning() {
    for template in ["boss", "dungeon", "journey"] {
        let sandbox = Sandbox::with(&[]);
        let scenario = sandbox.json(&format!("new demo --template {template}"))["scenario"].clone();
        assert!(!sandbox.exits(0, &format!("run {scenario}")).contains("warning"));
    }
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::with(&[("demo/data/archetypes/cast.ron", "mine")]);
    sandbox.exits(2, "new demo");
    assert_eq!(sandbox.read("demo/data/archetypes/cast.ron"), "mine");
    assert!(!sandbox.path("demo/boss.ron").exists());
}

#[test]
fn completions_know_the_flags() {
    assert!(Sandbox::with(&[]).exits(0, "completions bash").contains("--no-snapshots"));
}
