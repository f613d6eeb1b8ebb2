//! Each finding, with a case just short of it and one just past.

use crate::Sandbox;

const FIGHT: &str = r#"(length: 130, tick_rate: 4,
    define: [ThreatProfile(id: "t:p", positional: (rate_per_sec: 0), decay: (per_sec_fraction: 0))],
    party: {"ann": (pos: (1, 0)), "bob": (pos: (-1, 0))},
    creatures: {"ogre": (profile: "t:p", moves: Stay)})"#;

/// It is in fade from 1 s, and its ghoul holds it there until the `relief`.
pub const PACED: &str = r#"(length: 100, tick_rate: 4,
    define: [
        Archetype(id: "t:ghoul", profile: None),
        WaveTable(id: "t:w", entries: {"t:ghoul": (cost: 10)}),
        Director(
            id: "t:d",
            intensity: (sources: [(event: Tagged("roar"), gain: Fixed(9000))]),
            pacing: (sustain_peak_secs: 1),
            population: (fade: (target_alive: Fixed(1), wave_table: "t:w")),
        ),
    ],
    party: {"ann": ()},
    directors: {"crypt": (def: "t:d", spawners: {
        "gate": (pos: (20, 0), covered: true),
        "hatch": (pos: (3, 0), covered: true),
    })},
    script: [
        (at: 0, who: "crypt", input: Event("roar")),
        (name: "relief", at: 50, who: "crypt", input: SetPhase(Relax)),
    ])"#;

/// `flags` has an `X`, which is `short` for no finding and `past` for this one.
#[track_caller]
fn check(code: &str, scenario: &str, flags: &str, [short, past]: [&str; 2]) {
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    let found =
        |value| sandbox.json(&format!("run s.ron {}", flags.replace('X', value)))["variants"][0]["findings"].clone();
    assert_eq!(found(short), serde_json::json!([]));
    let found = found(past);
    let [finding] = &found.as_array().unwrap()[..] else { panic!("{found:#}") };
    assert_eq!(finding["code"], code);
    insta::assert_snapshot!(code, format!("{} s: {}", finding["time"], finding["text"].as_str().unwrap()));
}

#[test]
fn a_target_that_ping_pongs() {
    let script = r#"[(every: X, from: 1, until: 40, who: "ogre", on: "target", scale_threat: 0.25), (at: 0, who: "ann", on: "ogre", threat: 1000)]"#;
    check("ping-pong", FIGHT, &format!("--set 'script={script}'"), ["7.75", "7.5"]);
}

#[test]
fn an_evade_loop() {
    check(
        "evade-loop",
        FIGHT,
        r#"--set 'script=[(every: X, from: 1, who: "party", on: "ogre", drop_threat: true)]'"#,
        ["30.25", "30"],
    );
}

#[test]
fn damage_from_out_of_reach() {
    let script =
        r#"[(at: 0, who: "ann", tag: "aggro:unreachable"), (every: 1, until: X, who: "ann", on: "ogre", damage: 1)]"#;
    check("out-of-reach", FIGHT, &format!("--set 'script={script}'"), ["1", "2"]);
}

#[test]
fn a_table_that_evicts() {
    check("table-evicts", FIGHT, "--set t:p.max_entries=X", ["2", "1"]);
}

#[test]
fn a_fade_that_does_not_end() {
    check("long-fade", PACED, "--set script.relief.at=X", ["91", "91.25"]);
}

#[test]
fn a_director_starved_of_budget() {
    check(
        "starved-of-budget",
        PACED,
        "--set 't:d.budget=(initial: 0, refill_per_sec: X)' --set t:d.intensity.decay_per_sec=1 --set length=60",
        ["0.48", "0.47"],
    );
}

#[test]
fn a_director_starved_of_spawners() {
    check(
        "starved-of-spawners",
        PACED,
        "--set length=22 --set t:d.spawn.min_distance=21 --set t:d.intensity.decay_per_sec=1 --set script.relief.at=X",
        ["21", "21.25"],
    );
}

#[test]
fn a_spawn_that_never_makes_contact() {
    check("no-contact", PACED, "--set t:ghoul.speed=X", ["0.14", "0.13"]);
}

#[test]
fn a_healer_out_of_reach() {
    let script = r#"[(at: 0, who: "bob", tag: "aggro:unreachable"), (every: 1, until: X, who: "bob", on: "ann", heal: 1), (at: 0, on: "ann", damage: 50)]"#;
    check("healer-out-of-reach", FIGHT, &format!("--set 'script={script}'"), ["2", "3"]);
}

#[test]
fn a_party_held_on_its_route() {
    let flags = "--set 'party.ann.moves=Advance([(50, 0)])' --set length=X";
    check("held-on-route", FIGHT, flags, ["119.75", "120"]);
}

#[test]
fn a_relaxation_that_gives_no_relief() {
    let flags = "--set script.relief.at=5 --set t:d.pacing.relax_secs=5 --set length=12 --set t:d.intensity.decay_per_sec=0 \
        --set t:d.intensity.peak_threshold=X";
    check("no-relief", PACED, flags, ["9001", "9000"]);
}

#[test]
fn a_long_fade_names_what_really_holds_it() {
    let roars = r#"'script=[(every: 5, who: "crypt", input: Event("roar"))]' --set t:d.population.fade=None"#;
    for (flags, cause) in [
        (roars, "raised again, most of all by the event \"roar\""),
        ("t:d.intensity.decay_per_sec=1 --set script.relief.at=99", "does not fall fast enough"),
    ] {
        let said = Sandbox::with(&[("s.ron", PACED)]).exits(0, &format!("run s.ron --set {flags}"));
        assert!(said.contains(cause), "{said}");
    }
}
