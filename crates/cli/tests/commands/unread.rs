//! No scenario or patch is passed over in silence.

use crate::{RIP, Sandbox};

const PATCH: &str = r#"(id: "t:p", initial_threat: 9000)"#;

#[test]
fn a_scenario_that_test_passes_over_is_named() {
    for path in ["boss.ron.txt", "boss", "boss.RON.TXT", ".old/boss.ron", "data/tags/deep/boss.ron.txt"] {
        let sandbox = Sandbox::with(&[("s.ron", RIP), (path, RIP)]);
        for command in ["test . --no-snapshots", "check .", "diff . --with-set length=2"] {
            assert_eq!(sandbox.messages("unread-file", command), [format!("the scenario ./{path} is not read")]);
        }
    }
}

#[test]
fn a_patch_that_a_mod_does_not_apply_is_named() {
    for path in ["mod/p.update.ron", "mod/threat_profiles/p.update.ron.txt", "mod/mod/threat_profiles/p.update.ron"] {
        let sandbox = Sandbox::with(&[("s.ron", RIP), (path, PATCH)]);
        for command in ["diff s.ron --with mod", "run s.ron --data mod", "explain s.ron --at 0 --data mod"] {
            assert_eq!(sandbox.messages("unread-file", command), [format!("the data file {path} is not read")]);
        }
    }
}

#[test]
fn notes_and_backups_are_not() {
    let sandbox = Sandbox::with(&[("s.ron", RIP), ("s.ron.bak", RIP), ("s.ron~", RIP), ("notes.txt", "(to do)")]);
    assert_eq!(sandbox.codes("."), [""; 0]);
}
