//! What users stored with a release opens, whole, in every later one.
//!
//! `tests/stored/N` holds files as they were written in format N. They are never edited: a change that breaks one of
//! these tests needs a migration, and a new folder for the new format.

use std::path::Path;

use crate::Sandbox;

fn stored_in_format(number: u32) -> Sandbox {
    let (sandbox, folder) = (Sandbox::with(&[]), format!("{}/tests/stored/{number}", env!("CARGO_MANIFEST_DIR")));
    for entry in walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let name = entry.path().strip_prefix(&folder).ok().and_then(Path::to_str).unwrap();
        sandbox.write(name, std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

#[test]
fn scenarios_data_recordings_and_snapshots_of_format_1_still_agree() {
    assert!(stored_in_format(1).exits(0, "test .").contains("4 passed"));
}

#[test]
fn the_parts_of_a_sweep_of_format_1_still_merge() {
    let sandbox = stored_in_format(1);
    sandbox.exits(0, "merge parts --out merged");
    assert_eq!(sandbox.read("merged/sweep.csv"), sandbox.read("parts/expected.csv"));
}

#[test]
fn mechanics_sheets_maps_and_plots_of_format_2_still_agree() {
    let sandbox = stored_in_format(2);
    assert!(sandbox.exits(0, "test encounters team").contains(" passed, 0 failed"));
    sandbox.exits(0, "run team/den.ron");
    assert_eq!(sandbox.read("out/den/plots.csv"), sandbox.read("expected/plots.csv"));
    sandbox.exits(0, "export team/data --format json --out exported");
    assert_eq!(sandbox.read("exported/archetypes.json"), sandbox.read("expected/archetypes.json"));
}

#[test]
fn an_exploit_of_format_2_still_shows_its_sign() {
    let sandbox = stored_in_format(2);
    sandbox.exits(1, "run probe/free_kill.ron --runs 3 --out played");
    assert_eq!(sandbox.read("played/runs.csv"), sandbox.read("expected/runs.csv"));
}

#[test]
fn the_parts_of_a_sweep_over_variants_of_format_2_still_merge() {
    let sandbox = stored_in_format(2);
    sandbox.exits(0, "merge parts --out merged");
    assert_eq!(sandbox.read("merged/sweep.csv"), sandbox.read("expected/sweep.csv"));
}

#[test]
fn a_table_log_of_format_1_still_resumes() {
    let sandbox = stored_in_format(1);
    sandbox.write("typed", "show\n");
    let typed = std::fs::File::open(sandbox.path("typed")).unwrap();
    let said = String::from_utf8(sandbox.aggro("table table.log").stdin(typed).output().unwrap().stdout).unwrap();
    assert!(["dale 40", "mira 10", "strong aggro on dale"].iter().all(|part| said.contains(part)), "{said}");
}
