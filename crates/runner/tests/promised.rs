//! What later releases must keep of the promised items, beyond their signatures.

use aggro_runner::{Error, Outcome, Scenario};

/// A private field of an internal type could take these away unnoticed.
#[test]
fn they_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + std::fmt::Debug + 'static>() {}
    shareable::<(Scenario, Outcome, Error)>();
}

#[test]
fn an_error_is_one_plain_line_for_each_fault() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s.ron");
    std::fs::write(&path, r#"(length: 1, party: {"a\n\u{1b}[2J": ()})"#).unwrap();
    let said = Scenario::load(&path).unwrap_err().to_string();
    assert!(said.ends_with(r"s.ron:1: `a\n\u{1b}[2J` cannot be a name"), "{said:?}");
}
