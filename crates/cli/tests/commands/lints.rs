use insta_cmd::assert_cmd_snapshot;

use crate::Sandbox;

/// Each line stands right beside what a lint warns of.
const SOUND: &str = r#"Scenario(
    length: 1,
    runs: 2,
    define: [
        ThreatProfile(id: "t:p", aggro_radius: 48),
        Archetype(id: "t:rat", profile: None),
        WaveTable(id: "t:w", entries: {"t:rat": ()}),
        Director(
            id: "t:d",
            intensity: (fade_threshold: 1, sources: [(event: Tagged("roar"), gain: Fixed(1))]),
            population: (peak: (target_alive: Fixed(1), wave_table: "t:w")),
        ),
    ],
    party: {"tank": ()},
    creatures: {"ogre": (profile: "t:p")},
    directors: {"crypt": (def: "t:d")},
    script: [
        (at: 0.05, who: "tank", on: "creatures", threat: -1000, taunt: 1),
        (at: 0, who: "crypt", input: Event("roar")),
        (at: 0, on: "tank", damage: 0),
    ],
    expect: [(at_end: "true", in_runs: 0.5)],
)"#;

const MISTAKES: [(&str, &str); 10] = [
    ("script.2.damage=None", "no-effect"),
    ("t:p.aggro_radius=48.5", "aggro-beyond-leash"),
    ("t:d.intensity.fade_threshold=0", "endless-fade"),
    ("runs=1", "in-runs-of-one"),
    ("t:d.population.peak.wave_table=None", "no-population"),
    ("script.0.at=0.07", "rounded"),
    ("script.0.threat=-999", "threat-in-points"),
    ("script.1.input=Event(\"raor\")", "unheard-event"),
    ("creatures.ogre.profile=None", "useless-taunt"),
    ("t:d.intensity.sources=[]", "no-sources"),
];

#[test]
fn each_lint_warns_of_its_own_mistake_and_not_of_its_neighbour() {
    let sandbox = Sandbox::with(&[("s.ron", SOUND)]);
    assert_eq!(sandbox.codes("s.ron"), [""; 0]);
    for (mistake, code) in MISTAKES {
        assert_eq!(sandbox.codes(&format!("s.ron --set '{mistake}'"))[0], code);
    }
}

#[test]
fn warnings_leave_the_exit_status_alone() {
    let flags = MISTAKES.map(|(mistake, _)| format!("--set '{mistake}'")).join(" ");
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", SOUND)]).aggro(&format!("check s.ron {flags}")));
}

#[test]
fn an_ability_is_shadowed_only_by_one_that_is_always_ready_and_reaches_as_far() {
    let text = r#"(length: 1, party: {"mage": (does: {"zap": (damage: 1), "nuke": (damage: 9)})})"#;
    let sandbox = Sandbox::with(&[("s.ron", text)]);
    assert_eq!(sandbox.codes("s.ron"), ["shadowed-ability"]);
    for change in ["zap.cooldown=1", "nuke.range=3", r#"'zap.when="time > 1"'"#, r#"'nuke.on="all enemies"'"#] {
        assert_eq!(sandbox.codes(&format!("s.ron --set party.mage.does.{change}")), [""; 0], "{change}");
    }
}

#[test]
fn a_spawner_needs_one_point_of_the_route_that_activates_it() {
    let sandbox = Sandbox::with(&[("s.ron", SOUND)]);
    let map = r##"--set 'map=(rows: ["...#S.#X", "......##"])' --set t:d.spawn.min_distance=3"##;
    let warnings = |more: &str| {
        sandbox.exits(0, &format!(r#"check s.ron {map} --set 'directors.crypt.spawners.s=(pos: "S")' {more}"#))
    };
    assert!(warnings("").contains("0 warnings"));
    assert!(warnings(r#"--set 'directors.crypt.spawners.s.pos="X"'"#).contains("has no path"));
    assert!(warnings("--set t:d.spawn.active_radius=4").contains("beyond `active_radius`"));
    assert!(
        warnings("--set t:d.spawn.active_radius=4 --set 'party.tank.moves=Route([(2, 0)])'").contains("0 warnings")
    );
    assert!(warnings("--set t:d.spawn.min_distance=5").contains("nearer than `min_distance`"));
    assert!(
        warnings("--set 'directors.crypt.spawners.s.pos=(4, 1.5)' --set 'party.tank.pos=(0, 1)'").contains("in sight")
    );
    assert!(warnings(r#"--set 'party.tank.moves=Route(["X"])'"#).contains("unreachable-waypoint"));
}

#[test]
fn health_is_not_compared_with_a_percentage() {
    let sandbox = Sandbox::with(&[("s.ron", SOUND)]);
    let arguments = |condition: &str| format!(r#"s.ron --set 'stop_when="{condition}"'"#);
    for mistake in [
        "tank.health < 50%",
        "(50 %) >= ogre.target.health",
        "tank.health != 100%",
        "any(party, it.health < 100% - 30%)",
        "lowest(party, it.health) < 50%",
    ] {
        assert_eq!(sandbox.codes(&arguments(mistake)), ["health-in-percent"], "{mistake}");
    }
    for meant in ["tank.health_share < 50%", "tank.health < 0.5", "tank.health / 500 < 50%", "tank.health < 50% * 500"]
    {
        assert_eq!(sandbox.codes(&arguments(meant)), [""; 0], "{meant}");
    }
    assert!(sandbox.exits(0, &format!("run {}", arguments("tank.health < 50%"))).contains("`.health_share`"));
}
