use serde_json::json;

use crate::{RIP, Sandbox};

const SWEEP: &str = "sweep s.ron --vary script.bolt.damage=1..3:1 --vary script.bolt.at=[1,2]";
const SECOND: &str = "parts/sweep-2-of-2.aggro-part";

/// A scenario that reads a file of every kind.
const FILES: [(&str, &str); 9] = [
    ("s.ron", r#"(extends: "base.ron", variants: {"long": {"length": 2}})"#),
    (
        "base.ron",
        r#"(length: 1, data: ["data"], map: (file: "m.tmx"), recording: "r.csv",
        party: {"tank": (pos: "door")}, creatures: {"ogre": (profile: "t:p", pos: (1.5, 0.5))})"#,
    ),
    ("data/threat_profiles/p.ron", "(id: \"t:p\",\nmax_entries: 4)"),
    ("mod/threat_profiles/p.update.ron", r#"(id: "t:p", max_entries: 5)"#),
    (
        "m.tmx",
        r#"<map width="2" height="1" tilewidth="16" tileheight="16"><layer name="walls" width="2" height="1">
        <data encoding="csv">0,0</data></layer><objectgroup><object template="door.tx" x="4" y="4"/></objectgroup></map>"#,
    ),
    ("door.tx", r#"<template><object name="door" width="2" height="2"/></template>"#),
    ("r.csv", "time,who,effect,on,value\n0.5,tank,damage,ogre,4\n"),
    ("second.csv", "time,who,effect,on,value\n0.5,tank,damage,ogre,4\n"),
    ("third.csv", "time,who,effect,on,value\n0.5,tank,damage,ogre,4\n"),
];
const OF_FILES: &str = "sweep s.ron --vary party.tank.health=[5,6] --out parts";

fn in_two_parts() -> Sandbox {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    for shard in ["1/2", "2/2"] {
        sandbox.exits(0, &format!("{SWEEP} --shard {shard} --out parts"));
    }
    sandbox
}

#[track_caller]
fn refused(sandbox: &Sandbox, parts: &str, complaint: &str) -> String {
    let said = sandbox.exits(2, &format!("merge {parts} --out whole --report")).replace('\\', "/");
    assert!(said.contains(complaint) && said.contains("help:"), "{complaint}: {said}");
    assert!(!sandbox.path("whole").exists());
    said
}

#[test]
fn merged_parts_are_what_one_machine_writes_and_prints() {
    let dice = RIP.replace("damage: 2", "damage: (0.1, 2.3)").replace("length: 3", "length: 3, runs: 7");
    let dice = dice.replace("measure: {", r#"measure: {"dealt": (at_end: "mage.damage_dealt / 7"), "#);
    let one_path = r#"sweep s.ron --vary 'about=["=1+1", "a, \"b\"\n", "<b>"]'"#;
    let two_paths = "sweep s.ron --vary seed=1..3:1 --vary script.bolt.at=[1,2,9]";
    for (sweep, shards) in [(one_path, 2), (two_paths, 1), (two_paths, 4), (two_paths, 11)] {
        let sandbox = Sandbox::with(&[("s.ron", &dice)]);
        let written = || ["whole/sweep.csv", "whole/report.html"].map(|path| sandbox.read(path));
        let stdout = |command: &str| sandbox.aggro(&format!("{command} --out whole --report")).output().unwrap().stdout;
        sandbox.exits(0, sweep);
        let (document, prose, files) = (sandbox.json(sweep), stdout(sweep), written());
        std::fs::remove_dir_all(sandbox.path("whole")).unwrap();

        for number in 1..=shards {
            sandbox.exits(0, &format!("{sweep} --shard {number}/{shards} --out parts --jobs {number}"));
        }
        assert_eq!(sandbox.path("parts").read_dir().unwrap().count(), shards);
        assert!(!sandbox.path("parts/sweep.csv").exists());
        std::fs::remove_file(sandbox.path("s.ron")).unwrap();
        assert_eq!((stdout("merge parts"), written()), (prose, files), "{shards} shards");
        let merged = sandbox.json("merge parts --out whole");
        assert_eq!([&merged["paths"], &merged["rows"]], [&document["paths"], &document["rows"]]);
    }
}

#[test]
fn parts_are_files_or_folders_under_any_name_and_in_any_order() {
    let sandbox = in_two_parts();
    std::fs::rename(sandbox.path(SECOND), sandbox.path("from_anna.txt")).unwrap();
    sandbox.write("parts/._sweep-1-of-2.aggro-part", "left by macOS");
    sandbox.exits(0, "merge from_anna.txt parts --out parts");
    sandbox.exits(0, SWEEP);
    assert_eq!(sandbox.read("parts/sweep.csv"), sandbox.read("out/s/sweep.csv"));
}

#[test]
fn a_part_of_format_1_can_still_be_merged() {
    let sandbox = Sandbox::with(&[("old", include_str!("stored/format_1.aggro-part"))]);
    sandbox.exits(0, "merge old --out . --report");
    assert_eq!(sandbox.read("sweep.csv"), "script.bolt.damage,rips,ripped_at\n1,0,\n2,1,2\n");
}

#[test]
fn a_bad_shard_says_the_way_out() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    for (shard, way_out) in [
        ("0/4", "1/4 to 4/4"),
        ("5/4", "1/4 to 4/4"),
        ("0/0", "such as 2/8"),
        ("3", "such as 2/8"),
        ("a/b", "such as 2/8"),
        ("1/99999999999", "such as 2/8"),
        ("1/2 --report", "give it to `aggro merge`"),
    ] {
        let said = sandbox.exits(2, &format!("{SWEEP} --shard {shard}"));
        assert!(said.contains(way_out) && !sandbox.path("out").exists(), "{said}");
    }
}

#[test]
fn missing_and_repeated_parts_are_refused() {
    let sandbox = in_two_parts();
    refused(&sandbox, SECOND, "shard 1/2 is missing");
    refused(&sandbox, &format!("parts {SECOND}"), "shard 2/2 is given twice");
    refused(&sandbox, "parts nowhere", "cannot read nowhere");
    refused(&sandbox, ".", "there is no part in .");
    sandbox.exits(0, &format!("{SWEEP} --shard 2/4000000000 --out many"));
    refused(&sandbox, "many", "shards 1/4000000000, 3/4000000000,");
}

#[test]
fn parts_with_other_flags_are_refused() {
    let sandbox = Sandbox::with(&FILES);
    sandbox.exits(0, &format!("{OF_FILES} --shard 1/2"));
    for (flags, complaint) in [
        ("--seed 3", "the first has no --seed, and the second has `--seed 3`"),
        ("--runs 3", "`--runs 3`"),
        ("--run 3", "`--run 3`"),
        ("--set length=2", "`--set length=2`"),
        ("--vary length=[2]", "--vary length=[2]`"),
        ("--variant long", "`--variant long`"),
        ("--data mod", "only the second read p.update.ron"),
    ] {
        sandbox.exits(0, &format!("{OF_FILES} --shard 2/2 {flags}"));
        refused(&sandbox, "parts", complaint);
    }
    sandbox.exits(0, &format!("{OF_FILES} --shard 2/2"));
    sandbox.exits(0, &format!("{OF_FILES} --shard 2/3"));
    refused(&sandbox, "parts", "one of 2 shards, and the second one of 3");
}

#[test]
fn a_change_to_any_file_that_any_combination_reads_is_refused() {
    let sandbox = Sandbox::with(&FILES);
    let sweep = format!(r#"{OF_FILES} --data mod --vary 'recording=["r.csv", "second.csv", "third.csv"]'"#);
    let listed = sandbox.json(&format!("{sweep} --shard 1/2"));
    assert_eq!(listed["input_files"].as_array().unwrap().len(), FILES.len(), "{listed}");
    assert_eq!(listed["data_folders"], json!(["data", "mod"]));
    for (path, text) in FILES {
        sandbox.write(path, format!("{text}\n\n"));
        sandbox.exits(0, &format!("{sweep} --shard 2/2"));
        refused(&sandbox, "parts", &format!("the contents of {} differ", path.rsplit('/').next().unwrap()));
        sandbox.write(path, text);
    }
}

#[test]
fn a_part_from_another_version_is_refused() {
    let sandbox = Sandbox::with(&[("s.ron", RIP), ("old", include_str!("stored/format_1.aggro-part"))]);
    sandbox.exits(0, "sweep s.ron --vary script.bolt.damage=1..2:1 --shard 1/1");
    refused(&sandbox, "old out/s", "the first has aggro 0.0.1");
}

#[test]
fn the_same_text_in_another_registry_is_another_input() {
    let sandbox =
        Sandbox::with(&[("s.ron", RIP), ("a/tags/x.ron", r#"(id: "t:x")"#), ("b/archetypes/x.ron", r#"(id: "t:x")"#)]);
    sandbox.exits(0, &format!("{SWEEP} --shard 1/2 --data a"));
    sandbox.exits(0, &format!("{SWEEP} --shard 2/2 --data b"));
    refused(&sandbox, "out/s", "from other folders");
}

#[test]
fn where_the_files_lie_and_how_their_lines_end_do_not_matter() {
    let (here, there) = (Sandbox::with(&FILES), Sandbox::with(&[]));
    FILES.iter().for_each(|(path, text)| there.write(&format!("game/{path}"), text.replace('\n', "\r\n")));
    here.exits(0, "sweep s.ron --vary seed=1..2:1 --data mod --shard 1/2");
    let mut command = there.aggro("sweep game/s.ron --vary seed=1.0..2:1 --variant base --shard 2/2 --data");
    assert!(command.arg(there.path("game/mod")).arg("--out").arg(here.path("far")).output().unwrap().status.success());
    here.exits(0, "merge far out/s --out whole");
}

#[test]
fn a_damaged_part_is_refused_by_name() {
    let sandbox = in_two_parts();
    let part = sandbox.read(SECOND);
    let lines: Vec<_> = part.split_inclusive('\n').collect();
    for (text, cause) in [
        (String::new(), "is empty"),
        (RIP.to_owned(), "does not start as a part"),
        (part.replace("_format\":1", "_format\":2"), "is a part of format 2"),
        (part[..100].to_owned(), "is cut short"),
        (part[..part.len() - 5].to_owned(), "is cut short"),
        (lines[..3].concat(), "is cut short"),
        (lines[..lines.len() - 1].concat(), "is cut short"),
        ([&lines[..2], &lines[3..]].concat().concat(), "was changed"),
        (part.replace("\"passed\":true", "\"passed\":false"), "was changed"),
        (part.replace("\"number\":2", "\"number\":1"), "was changed"),
        (part.replace("\"number\":2", "\"number\":0"), "was changed"),
        (part.replace("\"sizes\":[3,2]", "\"sizes\":[0,2]"), "was changed"),
        (part.repeat(2), "was changed"),
    ] {
        sandbox.write(SECOND, text);
        refused(&sandbox, "parts", &format!("{SECOND} {cause}"));
    }
}

#[test]
fn a_part_survives_being_copied_as_text() {
    let sandbox = in_two_parts();
    let windows = format!("\u{feff}{}\r\n", sandbox.read(SECOND).replace('\n', "\r\n"));
    for bytes in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()] {
        sandbox.write(SECOND, bytes);
        sandbox.exits(0, "merge parts --out whole");
    }
}

#[test]
fn a_refused_merge_still_lists_the_sound_parts() {
    let sandbox = in_two_parts();
    sandbox.write(SECOND, "");
    let part = sandbox.json(&format!("{SWEEP} --shard 1/2 --out parts"))["part"].take();
    let document = sandbox.json("merge parts --out whole");
    assert_eq!([&document["status"], &document["parts"]], [&json!("error"), &json!([part])]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_shard_writes_no_part() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let mut command = sandbox.aggro(&format!("{SWEEP} --runs 100000000 --jobs 1 --shard 1/2 --out parts"));
    let mut shard = command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null()).spawn().unwrap();
    while !sandbox.path("parts").exists() && shard.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", shard.id())]).status().unwrap();
    assert_eq!(shard.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.path("parts").read_dir().unwrap().count(), 0);
}

#[test]
fn a_warning_without_a_line_is_given_once_by_a_sweep_and_by_its_merge() {
    let sandbox = Sandbox::with(&[("s.ron", RIP), ("empty/notes.txt", "")]);
    let sweep = "sweep s.ron --data empty --vary script.bolt.at=1..2:1";
    assert_eq!(sandbox.exits(0, &format!("{sweep} --report --out one")).matches("holds no data").count(), 1);
    sandbox.exits(0, &format!("{sweep} --shard 1/1 --out parts"));
    assert_eq!(sandbox.exits(0, "merge parts --report --out many").matches("holds no data").count(), 1);
    assert!(sandbox.read("one/report.html") == sandbox.read("many/report.html"));
}
