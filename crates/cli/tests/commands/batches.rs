use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};

use crate::{RIP, Sandbox};

/// One swing that misses one time in ten, and one bolt of 10 to 20.
const DICE: &str = r#"Scenario(
    length: 0.2,
    runs: 100,
    party: {"tank": (pos: (1, 0), does: {"swing": (damage: 1, miss: 0.1)}), "mage": (pos: (20, 0))},
    creatures: {"ogre": (profile: "aggro:threat/standard", moves: Stay)},
    script: [(name: "bolt", at: 0, who: "mage", on: "ogre", damage: (10, 20))],
    expect: [(name: "misses", at_end: "tank.damage_dealt == 0", in_runs: 0.01)],
    measure: {"bolt": (at_end: "mage.damage_dealt")},
)"#;

fn dice_with_a_variant() -> Sandbox {
    let variant = r#"runs: 100, variants: {"more": {"script.bolt.damage": (11, 21)}},"#;
    Sandbox::with(&[("s.ron", &DICE.replace("runs: 100,", variant))])
}

fn covers(estimate: &Value, truth: f64) -> bool {
    let [low, high] = [0, 1].map(|end| estimate["interval"][end].as_f64().unwrap());
    (low..=high).contains(&truth)
}

#[test]
fn no_result_depends_on_the_number_of_jobs() {
    for (command, file) in [
        ("run s.ron", Some("out/s/runs.csv")),
        ("sweep s.ron --vary seed=1..5:1 --runs 30", Some("out/s/sweep.csv")),
        ("tune s.ron --vary party.tank.does.swing.miss=0..1 --runs 10 --set expect.misses.in_runs=0.5", None),
        ("diff s.ron --with-set party.tank.does.swing.miss=0.3", None),
    ] {
        let [one, two, seven] = [1, 2, 7].map(|jobs| {
            let sandbox = dice_with_a_variant();
            (sandbox.exits(0, &format!("{command} --jobs {jobs}")), file.map(|file| sandbox.read(file)))
        });
        assert_eq!(one, two, "{command}");
        assert_eq!(one, seven, "{command}");
    }
}

#[test]
fn a_miss_chance_of_a_tenth_comes_out_as_a_tenth() {
    let document = Sandbox::with(&[("s.ron", DICE)]).json("run s.ron --runs 2000");
    let misses = &document["variants"][0]["expectations"][0];
    assert!(covers(misses, 0.1) && !covers(misses, 0.07) && !covers(misses, 0.13), "{misses}");
}

#[test]
fn about_95_of_100_intervals_cover_the_truth() {
    // For 100 runs at 10 %, the exact coverage of a Wilson interval is 93.6 %.
    let document = Sandbox::with(&[("s.ron", DICE)]).json("sweep s.ron --vary seed=1..100:1");
    let rows = document["rows"].as_array().unwrap();
    let covering = |kind, truth| rows.iter().filter(|row| covers(&row[kind][0], truth)).count();
    assert_eq!((rows.len(), covering("expectations", 0.1), covering("measures", 15.0)), (100, 93, 95));
}

#[test]
fn an_interval_that_straddles_the_needed_share_is_remarked_on() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    // Wilson's interval for n of n starts at n / (n + 1.96²): 83.9 % for 20, and 96.3 % for 100.
    let command = |runs| format!("run s.ron --set expect.rips.in_runs=0.9 --runs {runs}");
    let in_doubt = |runs| sandbox.json(&command(runs))["variants"][0]["expectations"][0]["in_doubt"].clone();
    assert_eq!([in_doubt(20), in_doubt(100)], [true, false]);
    insta::assert_snapshot!(sandbox.exits(0, &command(20)) + &sandbox.exits(0, &command(100)));
}

#[test]
fn variants_are_compared_on_the_same_dice() {
    let document = dice_with_a_variant().json("run s.ron");
    let more = &document["variants"][1];
    assert!(more["measures"][0]["min"].as_f64() < more["measures"][0]["max"].as_f64());
    assert_eq!(more["against_base"]["measures"], json!([{"name": "bolt", "mean": 1.0, "interval": [1.0, 1.0]}]));
    assert_eq!(more["against_base"]["expectations"][0]["mean"], 0.0);
}

#[test]
fn runs_csv_has_a_row_for_each_run_of_each_variant() {
    let text = RIP.replace("length: 3,", r#"length: 3, variants: {"weak": {"script.bolt.damage": 1}},"#);
    let sandbox = Sandbox::with(&[("s.ron", &text)]);
    sandbox.exits(1, "run s.ron");
    assert!(!sandbox.path("out/s/runs.csv").exists());
    sandbox.exits(1, "run s.ron --runs 2");
    let rows = "variant,run,rips,ripped_at\nbase,0,1,2\nweak,0,0,\nbase,1,1,2\nweak,1,0,\n";
    assert_eq!(sandbox.read("out/s/runs.csv"), rows);
}

#[test]
fn a_measure_with_an_expectations_name_has_a_column_of_its_own() {
    let sandbox = Sandbox::with(&[("s.ron", &RIP.replace("ripped_at", "rips"))]);
    sandbox.exits(0, "run s.ron --runs 2");
    assert_eq!(sandbox.read("out/s/runs.csv"), "variant,run,rips,measure.rips\nbase,0,1,2\nbase,1,1,2\n");
}

/// The ogre is on the tank until 2 s, on the mage until it falls at 6 s, and on the tank until the wipe at 9 s.
/// Build-up buys two ghouls. The peak, from 1 to 4 s, wants two brutes and can pay for one. Relax starts at 7 s.
#[test]
fn a_batch_without_measures_gives_an_overview() {
    let scenario = r#"Scenario(
        length: 10,
        runs: 2,
        define: [
            ThreatProfile(id: "t:p", positional: (rate_per_sec: 0)),
            Archetype(id: "t:ghoul", profile: None, speed: 0),
            Archetype(id: "t:brute", profile: None, speed: 0),
            WaveTable(id: "t:cheap", entries: {"t:ghoul": ()}),
            WaveTable(id: "t:heavy", entries: {"t:brute": ()}),
            Director(
                id: "t:d",
                pacing: (sustain_peak_secs: (3, 3), relax_secs: (30, 30)),
                intensity: (decay_per_sec: 0, sources: [(event: Tagged("roar"), gain: Fixed(9000))]),
                budget: (initial: 3, max: 3, refill_per_sec: 0),
                population: (
                    build_up: (target_alive: Fixed(2), wave_table: "t:cheap"),
                    peak: (target_alive: Fixed(4), wave_table: "t:heavy"),
                    fade: (target_alive: Fixed(0), wave_table: "t:cheap"),
                ),
            ),
        ],
        party: {"tank": (pos: (1, 0)), "mage": (pos: (20, 0))},
        creatures: {"ogre": (profile: "t:p", moves: Stay)},
        directors: {"crypt": (def: "t:d", spawners: {"gate": (pos: (0, 20), covered: true)})},
        script: [
            (at: 1, who: "crypt", input: Event("roar")),
            (at: 2, who: "mage", on: "ogre", damage: 2),
            (at: 6, on: "mage", damage: 100),
            (at: 7, who: "crypt", input: SetPhase(Relax)),
            (at: 9, on: "tank", damage: 100),
        ],
    )"#;
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", scenario)]).aggro("run s.ron"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_finished_runs_and_leaves_whole_files() {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let files = || sandbox.path("out/s").read_dir().into_iter().flatten().flatten();
    let mut child = sandbox
        .aggro("run s.ron --runs 10000000 --jobs 2 --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_rows = || files().any(|file| std::fs::read(file.path()).is_ok_and(|text| text.starts_with(b"variant,run")));
    let began = Instant::now();
    while !has_rows() && child.try_wait().unwrap().is_none() && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));

    let runs = serde_json::from_slice::<Value>(&output.stdout).unwrap()["variants"][0]["runs"].as_u64().unwrap();
    assert!((1..10_000_000).contains(&runs));
    let rows: Vec<_> = (0..runs).map(|run| format!("base,{run},1,2\n")).collect();
    assert_eq!(sandbox.read("out/s/runs.csv"), format!("variant,run,rips,ripped_at\n{}", rows.concat()));
    let mut names: Vec<_> = files().map(|file| file.file_name()).collect();
    names.sort();
    assert_eq!(names, ["actors.csv", "events.csv", "intensity.csv", "runs.csv", "threat.csv"]);
}
