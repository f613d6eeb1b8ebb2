use insta_cmd::assert_cmd_snapshot;

use crate::{RIP, Sandbox};

const STORED: &str = "snapshots/rip__threat.snap";

fn accepted() -> Sandbox {
    let sandbox = Sandbox::with(&[("rip.ron", RIP)]);
    assert!(sandbox.exits(1, "test rip.ron").contains("There is no snapshot snapshots/rip__threat.snap"));
    sandbox.exits(0, "test rip.ron --accept");
    sandbox.exits(0, "test rip.ron");
    sandbox
}

#[test]
fn a_mismatch_opens_with_the_first_divergence_in_words() {
    let sandbox = accepted();
    sandbox.write("rip.ron", RIP.replace(r#"id: "t:p","#, r#"id: "t:p", initial_threat: 1600,"#));
    assert_cmd_snapshot!(sandbox.aggro("test rip.ron"));
}

#[test]
fn a_switch_between_two_samples_is_found() {
    let said = accepted().exits(1, "test rip.ron --set script.bolt.at=1.5");
    assert!(said.contains("At 1.50 s, ogre's target is now mage; in the snapshot it was tank."), "{said}");
}

#[test]
fn a_trace_without_rows_has_no_snapshot() {
    assert!(!accepted().path("snapshots/rip__intensity.snap").exists());
}

#[test]
fn a_snapshot_keeps_the_columns_it_was_stored_with() {
    let sandbox = accepted();
    let older: Vec<_> =
        sandbox.read(STORED).lines().map(|line| line.rsplit_once(',').map_or(line, |cut| cut.0).to_owned()).collect();
    sandbox.write(STORED, format!("\u{feff}{}", older.join("\r\n")));
    sandbox.exits(0, "test rip.ron");
    sandbox.write("rip.ron", RIP.replace("damage: 2", "damage: 3"));
    sandbox.exits(0, "test rip.ron --accept");
    assert!(sandbox.read(STORED).ends_with(",mage,3000\n"));
}

#[test]
fn a_damaged_snapshot_is_named_with_its_line() {
    let sandbox = accepted();
    sandbox.write(STORED, sandbox.read(STORED).replace("\n20,", "\n<<<<<<< HEAD\n20,"));
    assert!(sandbox.exits(2, "test rip.ron").contains("line 7 is not a row of the trace"));
}

#[test]
fn accepting_refuses_whatever_is_not_the_scenario_as_written() {
    for flag in ["--set length=2", "--data .", "--seed 2", "--run 1"] {
        let sandbox = Sandbox::with(&[("rip.ron", RIP)]);
        sandbox.exits(2, &format!("test rip.ron --accept {flag}"));
        assert!(!sandbox.path("snapshots").exists());
    }
}

#[test]
fn stems_that_could_collide_fail() {
    let sandbox = Sandbox::with(&[("a/rip.ron", RIP), ("b/Rip.ron", RIP), ("c/big__rip.ron", RIP)]);
    assert_cmd_snapshot!(sandbox.aggro("test . --accept"));
    sandbox.exits(0, "test . --no-snapshots");
}

#[test]
fn an_orphan_is_a_warning_and_stays() {
    let sandbox = accepted();
    sandbox.write("snapshots/old__threat.snap", "");
    assert!(sandbox.exits(0, "test . --accept").contains("snapshots/old__threat.snap belongs to no scenario"));
    assert!(sandbox.path("snapshots/old__threat.snap").exists());
}

#[test]
fn a_folder_without_scenarios_does_not_pass() {
    assert!(Sandbox::with(&[("data/tags/t.ron", "")]).exits(2, "test .").contains("there is no scenario"));
}

#[test]
fn white_space_at_the_end_of_a_snapshot_is_ignored_as_insta_ignores_it() {
    let sandbox = accepted();
    sandbox.write(STORED, sandbox.read(STORED).trim_end().to_owned() + "  \n\n");
    sandbox.exits(0, "test rip.ron");
}

#[test]
fn a_missing_snapshot_points_to_the_folder_that_aggro_is_run_in() {
    let (sandbox, hint) = (accepted(), "If you have stored some, run it there.");
    sandbox.write("other.ron", RIP);
    assert!(sandbox.exits(1, "test other.ron").contains(hint));
    assert!(!sandbox.exits(1, "test other.ron --snapshots elsewhere").contains(hint));
    assert!(!sandbox.exits(1, "test rip.ron --set script.bolt.at=1.5").contains(hint));
}
