//! No command loses what was there, or lets it pass for new.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{RIP, Sandbox};

/// Starts the command, and waits until it has begun a file in `out/s`.
fn at_work(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut child = sandbox.aggro(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let has_rows = |name: &String| sandbox.path("out/s").join(name).metadata().is_ok_and(|file| file.len() > 1);
    while !drafts(sandbox).iter().any(has_rows) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn drafts(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.path("out/s").read_dir().into_iter().flatten();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with('.')).collect()
}

fn interrupt(child: Child) -> Value {
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    serde_json::from_slice(&output.stdout).unwrap()
}

const ENDLESS_SWEEP: &str = "sweep s.ron --vary script.bolt.damage=1..900000:1";

#[test]
#[cfg_attr(not(unix), ignore = "it sends a Unix signal")]
fn an_interrupted_sweep_goes_beside_a_finished_one() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    sandbox.exits(0, "sweep s.ron --vary script.bolt.damage=[1,2] --report");
    let read = || ["sweep.csv", "report.html"].map(|name| sandbox.read(&format!("out/s/{name}")));
    let whole = read();
    let document = interrupt(at_work(&sandbox, &format!("{ENDLESS_SWEEP} --report --json")));
    assert_eq!(read(), whole);
    assert_eq!(sandbox.read("out/s/sweep.partial.csv").lines().count(), document["rows"].as_array().unwrap().len() + 1);
    assert!(sandbox.read("out/s/report.partial.html").contains("was interrupted"));
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a Unix signal")]
fn one_long_run_stops_at_ctrl_c_with_its_document() {
    let brawl = r#"(length: 86400, party: {"m": (count: 12, health: 1e9, does: {"hit": (damage: 1)})},
        creatures: {"c": (count: 2000, profile: "aggro:threat/standard", health: 1e9, does: {"hit": (damage: 1)})})"#;
    let sandbox = Sandbox::with(&[("s.ron", brawl)]);
    assert_eq!(interrupt(at_work(&sandbox, "run s.ron --json"))["status"], "interrupted");
    assert_eq!(sandbox.path("out/s").read_dir().unwrap().count(), 0);
}

#[test]
fn drafts_are_cleared_once_their_command_is_gone_and_not_before() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let mut sweep = at_work(&sandbox, ENDLESS_SWEEP);
    sandbox.exits(0, "run s.ron");
    let meanwhile = drafts(&sandbox);
    sweep.kill().and_then(|()| sweep.wait()).unwrap();
    assert_eq!(meanwhile.len(), 2);
    sandbox.exits(0, "run s.ron");
    assert_eq!(drafts(&sandbox), [""; 0]);
}

#[test]
fn no_command_replaces_a_file_that_it_reads() {
    let recording = "time,who,on,effect,value\n0,tank,ogre,damage,0\n";
    for (name, command) in [
        ("sweep.csv", "sweep s.ron --vary length=[3]"),
        ("sweep-1-of-1.aggro-part", "sweep s.ron --vary length=[3] --shard 1/1"),
        ("report.html", "run s.ron --report"),
        ("report.html", "tune s.ron --vary length=3..4 --report"),
        ("report.html", "diff s.ron --with-set length=4 --report"),
    ] {
        let scenario = RIP.replace("length: 3,", &format!("length: 3, recording: \"{name}\","));
        let sandbox = Sandbox::with(&[("s.ron", &scenario), (name, recording)]);
        assert!(sandbox.exits(2, &format!("{command} --out .")).contains("is read by this command"), "{command}");
        assert_eq!(sandbox.read(name), recording);
    }
}

#[test]
fn an_invalid_combination_costs_no_other_its_row() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    sandbox.exits(2, "sweep s.ron --vary party.mage.health=[0,5,-1,6]");
    assert_eq!(sandbox.read("out/s/sweep.csv"), "party.mage.health,rips,ripped_at\n0,,\n5,1,2\n-1,,\n6,1,2\n");
}

#[test]
fn a_sweep_has_a_column_for_what_any_combination_asks() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    sandbox.exits(0, r#"sweep s.ron --vary 'expect.0.name=["one","other"]'"#);
    assert!(sandbox.read("out/s/sweep.csv").starts_with("expect.0.name,one,other,ripped_at\n"));
    assert!(sandbox.exits(2, "sweep s.ron --vary runs=[1,600000000,600000001]").contains("limit"));
}

#[test]
fn the_traces_of_a_variant_that_is_gone_are_named() {
    let sandbox = Sandbox::with(&[("s.ron", &RIP.replace("length: 3,", r#"length: 3, variants: {"old": {}},"#))]);
    assert_eq!(sandbox.json("run s.ron")["stale_files"], json!([]));
    sandbox.write("s.ron", RIP);
    assert!(sandbox.exits(0, "run s.ron").contains("not of this run: the traces in out/s/old."));
}

#[test]
fn accepting_spares_the_snapshot_of_a_namesake() {
    let sandbox = Sandbox::with(&[("a/s.ron", RIP), ("b/s.ron", &RIP.replace("damage: 2", "damage: 3"))]);
    sandbox.exits(0, "test a --accept");
    let with_owner = sandbox.read("snapshots/s__threat.snap");
    let without = with_owner.replace("input_file: \"../a/s.ron\"\n", "");
    assert_ne!(with_owner, without);
    for stored in [without, with_owner] {
        sandbox.write("snapshots/s__threat.snap", &stored);
        assert!(sandbox.exits(1, "test b --accept").contains("share its snapshots with"));
        assert_eq!(sandbox.read("snapshots/s__threat.snap"), stored);
    }
    std::fs::remove_dir_all(sandbox.path("a")).unwrap();
    sandbox.exits(0, "test b --accept");
}
