use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use insta_cmd::assert_cmd_snapshot;

use crate::Sandbox;

const CAST: &str = "pc dale armor 6 weapon 4\npc dora\nnpc wolf motion blind\n";

#[test]
fn every_deed_earns_its_row_of_the_action_table() {
    let deeds = [
        "damage 7",
        "wound",
        "trauma 6",
        "attack 14",
        "heal 9",
        "heal wound 2",
        "heal trauma 4",
        "break 3",
        "special 8",
        "move 3",
        "buff 2",
        "debuff 3",
        "retrieve",
        "+0.5",
        "armor 1",
    ];
    let lines = deeds.map(|deed| format!("DA {deed}\n")).concat();
    assert_cmd_snapshot!(Sandbox::with(&[]).aggro("table").pass_stdin(format!("{CAST}{lines}")));
}

#[test]
fn a_mistyped_line_says_what_was_expected_and_changes_nothing() {
    let mistakes = "d wound\ndale damage 5 attack\ndale damage -5\ndale revive dora\ndael up\nwolf bites\nnpc dale\npc armor 3\nshow\n";
    assert_cmd_snapshot!(Sandbox::with(&[]).aggro("table").pass_stdin(format!("{CAST}{mistakes}")));
}

#[test]
fn quiet_shows_no_number_that_was_not_asked_for() {
    let lines = "dale move 2 behind\nwhy wolf\ndora move 1\nwolf\nwolf\nundo\nshow\nshow dale\n";
    assert_cmd_snapshot!(Sandbox::with(&[]).aggro("table --quiet").pass_stdin(format!("{CAST}{lines}")));
}

#[test]
fn killing_it_loses_no_line_that_it_answered() {
    let sandbox = Sandbox::with(&[]);
    let mut child = sandbox.aggro("table f.log").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(CAST.as_bytes()).unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("f.log"), CAST);
}

#[test]
fn a_log_resumes_however_it_was_saved() {
    let text = format!("\u{feff}# Act two\r\n\r\n{}", CAST.trim_end().replace('\n', "\r\n"));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let sandbox = Sandbox::with(&[("more", "dale +1\nshow dale\n")]);
        sandbox.write("f.log", bytes);
        let resume =
            || sandbox.aggro("table f.log").stdin(std::fs::File::open(sandbox.path("more")).unwrap()).output().unwrap();
        assert!(resume().stdout.ends_with(b"dale 11\n") && resume().stdout.ends_with(b"dale 12\n"));
    }
}

#[test]
fn a_log_with_a_bad_line_is_named_and_left_alone() {
    let text = format!("{CAST}dale atack 3");
    let sandbox = Sandbox::with(&[("f.log", &text)]);
    assert!(sandbox.exits(2, "table f.log").contains("f.log: line 4: expected a deed"));
    assert_eq!(sandbox.read("f.log"), text);
}

#[test]
fn a_very_long_name_can_be_explained() {
    let sandbox = Sandbox::with(&[("log", &format!("pc {}\nnpc wolf\nwhy wolf\n", "a".repeat(70_000)))]);
    let output = sandbox.aggro("table").stdin(std::fs::File::open(sandbox.path("log")).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn it_follows_a_log_that_an_editor_replaced_and_locks_out_a_second_prompt() {
    let sandbox = Sandbox::with(&[]);
    let mut child = sandbox.aggro("table f.log").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    keys.write_all(b"pc dale armor 6\n").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "dale 6");
    assert!(sandbox.exits(2, "table f.log").contains("error[in-use]"));

    sandbox.write("saved", "pc dale armor 9");
    std::fs::rename(sandbox.path("saved"), sandbox.path("f.log")).unwrap();
    keys.write_all(b"dale +1\n").unwrap();
    drop(keys);
    assert_eq!(answers.last().unwrap().unwrap(), "dale 9 → 10");
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.read("f.log"), "pc dale armor 9\ndale +1\n");
    sandbox.exits(0, "table f.log");
}
