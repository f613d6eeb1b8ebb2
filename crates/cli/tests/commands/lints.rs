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
