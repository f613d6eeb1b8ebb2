use insta_cmd::assert_cmd_snapshot;

use crate::{RIP, Sandbox};

#[test]
fn a_run_tells_its_story_and_writes_four_traces() {
    let sandbox = Sandbox::with(&[("rip.ron", RIP)]);
    assert_cmd_snapshot!(sandbox.aggro("run rip.ron"));
    let traces = ["threat", "intensity", "actors", "events"].map(|name| sandbox.read(&format!("out/rip/{name}.csv")));
    insta::assert_snapshot!(traces.join("\n"));
}

#[test]
fn json_is_one_document() {
    assert_cmd_snapshot!(Sandbox::with(&[("rip.ron", RIP)]).aggro("run rip.ron --json --set script.bolt.damage=1"));
}

#[test]
fn a_variant_has_a_folder_of_its_own() {
    let text = RIP.replace("length: 3,", r#"length: 3, variants: {"late": {"script.bolt.at": 2.5}},"#);
    let sandbox = Sandbox::with(&[("rip.ron", &text)]);
    sandbox.exits(0, "run rip.ron --out o");
    assert!(sandbox.read("o/threat.csv").contains("\n40,2.000,ogre,engaged,mage,"));
    assert!(sandbox.read("o/late/threat.csv").contains("\n50,2.500,ogre,engaged,mage,"));
    assert!(sandbox.exits(2, "run rip.ron --variant lat").contains("the choices are base, late"));
}

#[test]
fn the_printed_command_explains_the_first_failing_run() {
    let sandbox = Sandbox::with(&[("my rip.ron", RIP)]);
    let said = sandbox.exits(1, "run 'my rip.ron' --runs 50 --seed 8 --set 'script.bolt.damage=(1, 9)'");
    let again = said.lines().find(|line| line.contains("first failure")).unwrap().split_once("aggro ").unwrap().1;
    assert!(again.contains("'my rip.ron' --set 'script.bolt.damage=(1, 9)' --seed 8"), "{again}");
    let explained = sandbox.exits(0, again);
    assert!(again.contains(" --run ") && explained.contains("needs 301 more"), "{explained}");
}

#[test]
fn a_creature_has_no_rows_after_the_tick_it_went_down() {
    let sandbox = Sandbox::with(&[("rip.ron", RIP)]);
    sandbox.exits(1, "run rip.ron --set 'script.bolt=(at: 1.5, damage: 100)'");
    assert!(sandbox.read("out/rip/threat.csv").ends_with("\n30,1.500,ogre,down,,,,,\n"));
}

#[test]
fn a_limit_passed_in_mid_run_names_the_run_and_leaves_earlier_traces() {
    let sandbox = Sandbox::with(&[("rip.ron", RIP)]);
    sandbox.exits(0, "run rip.ron");
    let before = sandbox.read("out/rip/threat.csv");
    let flood = RIP.replace("define: [", r#"define: [Archetype(id: "t:rat", profile: None), "#);
    sandbox.write("rip.ron", flood.replace("script: [", r#"script: [(at: 0, spawn: (like: "t:rat", count: 20000)), "#));
    assert!(sandbox.exits(2, "run rip.ron").contains("run 0 of `base` goes past the limit of 20,000 creatures"));
    assert_eq!(sandbox.read("out/rip/threat.csv"), before);
    assert_eq!(sandbox.path("out/rip").read_dir().unwrap().count(), 4);
}

#[test]
fn a_users_text_cannot_steer_the_terminal() {
    let sandbox = Sandbox::with(&[("rip.ron", &RIP.replace("The mage", r"\u{1b}[2J"))]);
    let output = sandbox.aggro("run rip.ron").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(output.stdout.starts_with(br"\u{1b}[2J rips"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::with(&[("rip.ron", RIP)]).aggro("run rip.ron").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_downed_creature_gets_no_row_when_it_leaves() {
    let text = r#"(length: 2, party: {"a": ()}, creatures: {"rat": (profile: None)},
        script: [(at: 0.5, on: "rat", damage: 500), (at: 1, who: "rat", leave: true)])"#;
    let sandbox = Sandbox::with(&[("s.ron", text)]);
    sandbox.exits(0, "run s.ron");
    for trace in ["threat", "actors"] {
        let rows = sandbox.read(&format!("out/s/{trace}.csv"));
        assert!(rows.lines().rfind(|row| row.contains(",rat,")).unwrap().starts_with("10,0.500,rat,down"));
    }
}

#[test]
fn a_single_run_leaves_the_files_of_an_earlier_batch_and_says_so() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    assert!(!sandbox.exits(0, "run s.ron --runs 3 --report").contains("not of this run"));
    let batch = sandbox.read("out/s/runs.csv");
    let said = sandbox.exits(0, "run s.ron");
    assert!(said.contains("not of this run: out/s/runs.csv and out/s/report.html"), "{said}");
    assert_eq!(sandbox.read("out/s/runs.csv"), batch);
}

#[test]
fn a_line_that_an_error_quotes_cannot_steer_the_terminal() {
    let sandbox = Sandbox::with(&[("s.ron", "(length: 1, about: \"\u{9b}2J \u{1b}[2J \u{202e}\", lenght: 2)")]);
    let output = sandbox.aggro("check s.ron").env("CLICOLOR_FORCE", "1").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.contains("about") && !said.contains(['\u{9b}', '\u{202e}']) && !said.contains("\u{1b}[2J"),
        "{said:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_printed_command_gives_a_shell_the_value_that_was_set() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let setting = "about=\n\t\"it's $HOME, caf\u{e9} \\\\ 1\"";
    let output = sandbox.aggro("run s.ron --set script.bolt.damage=0 --set").arg(setting).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    let arguments = said.lines().find_map(|line| line.split_once("aggro explain")).unwrap().1;
    let read = std::process::Command::new("bash").args(["-c", &format!("printf '<%s>' {arguments}")]).output().unwrap();
    assert!(String::from_utf8(read.stdout).unwrap().contains(&format!("<{setting}>")), "{arguments}");
}
