//! Each limit, just exceeded, is refused by name; and output that cannot be written leaves what was there.

use crate::{RIP, Sandbox};

#[test]
fn each_limit_is_refused_by_name() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let nested = |depth| format!(r#"stop_when="{}true{}""#, "(".repeat(depth), ")".repeat(depth));
    let rows = |width| format!(r#"map=(rows: ["{}"])"#, ".".repeat(width));
    let cases = [
        ("length=86400".to_owned(), "length=86400.05".to_owned(), "24 hours"),
        ("tick_rate=240".into(), "tick_rate=241".into(), "at most 240"),
        ("party.more=(count: 254)".into(), "party.more=(count: 255)".into(), "256 party members"),
        (
            "creatures.rat=(profile: None, count: 19999)".into(),
            "creatures.rat=(profile: None, count: 20000)".into(),
            "20,000 creatures",
        ),
        ("party.tank.pos=(-100000, 0)".into(), "party.tank.pos=(-100000.001, 0)".into(), "±100,000 blocks"),
        ("script.bolt.damage=1e9".into(), "script.bolt.damage=1000000000.001".into(), "10^9 points"),
        ("runs=1000000000".into(), "runs=1000000001".into(), "10^9 runs"),
        (nested(64), nested(65), "nesting"),
        (rows(2048), rows(2049), "2048 × 2048"),
    ];
    for (most, more, name) in cases {
        sandbox.exits(0, &format!("check s.ron --set '{most}'"));
        assert!(sandbox.exits(2, &format!("check s.ron --set '{more}'")).contains(name), "{name}");
    }
    sandbox.write("deep.ron", "[".repeat(64) + &"]".repeat(64));
    assert_eq!(sandbox.codes("deep.ron"), ["wrong-type"]);
    assert!(sandbox.exits(2, "run s.ron --runs 1000000001").contains("10^9 runs"));
    for command in ["diff s.ron --with-set seed=2", "tune s.ron --vary script.bolt.at=1..2"] {
        assert!(sandbox.exits(2, &format!("{command} --runs {}", 1_u64 << 63)).contains("10^9 runs"));
    }
    for (text, name) in [
        ("[".repeat(65) + &"]".repeat(65), "nesting"),
        ("(".repeat(9999), "nesting"),
        (RIP.to_owned() + &" ".repeat(16 << 20), "16 MiB"),
    ] {
        sandbox.write("big.ron", text);
        assert!(sandbox.exits(2, "check big.ron").contains(name), "{name}");
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_a_clear_error() {
    let sandbox = Sandbox::with(&[("s.ron", RIP), ("taken", "a file")]);
    assert!(sandbox.exits(2, "run s.ron --out taken").contains("cannot write taken"));
    assert_eq!(sandbox.read("taken"), "a file");
}

/// A limit on the size of files stands in for a full disk: writes fail midway in the same manner.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_earlier_output_and_snapshots_whole() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    sandbox.exits(0, "run s.ron");
    sandbox.exits(0, "test s.ron --accept");
    let stored = || ["out/s/threat.csv", "out/s/events.csv", "snapshots/s__threat.snap"].map(|path| sandbox.read(path));
    let before = stored();
    sandbox.write("s.ron", RIP.replace("length: 3", "length: 200, sample: 0"));
    for command in ["run s.ron", "test s.ron --accept"] {
        let output = aggro_after("trap '' XFSZ; ulimit -f 8", command, &sandbox);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    }
    assert_eq!(stored(), before);
    assert_eq!(["out/s", "snapshots"].map(|folder| sandbox.path(folder).read_dir().unwrap().count()), [4, 1]);
}

#[cfg(unix)]
#[test]
fn many_variants_need_no_more_open_files_than_one() {
    let variants: String = (0..40).map(|number| format!(r#""v{number}": {{}},"#)).collect();
    let sandbox =
        Sandbox::with(&[("s.ron", &RIP.replace("length: 3,", &format!("length: 3, variants: {{{variants}}},")))]);
    for command in ["run s.ron", "test s.ron --accept"] {
        let output = aggro_after("ulimit -n 32", command, &sandbox);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[cfg(unix)]
fn aggro_after(shell_setup: &str, arguments: &str, sandbox: &Sandbox) -> std::process::Output {
    let script = format!("{shell_setup}; \"$0\" {arguments}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_aggro")]).current_dir(sandbox.path("")).output().unwrap()
}
