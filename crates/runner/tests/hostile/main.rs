//! Every parser, given a few mutations of a valid input. `tools/fuzz` searches the same targets for longer.

mod targets;

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

const TRAPS: &[&str] =
    &["", "0", "-", ".", ",", "\"", "(", ")", "[", "#", "\n", "\r", "é", "\u{a0}", "1e308", "99999999999999999999"];

/// Up to three short stretches are each replaced by a trap or by any byte.
fn mutations(seed: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let insert = prop_oneof![3 => select(TRAPS).prop_map(Vec::from), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec((any::<Index>(), 0..3_usize, insert), 0..=3).prop_map(move |edits| {
        let mut bytes = seed.clone();
        for (at, length, insert) in edits {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), insert);
        }
        bytes
    })
}

#[test]
fn no_mutation_of_a_seed_trips_its_parser() {
    for (name, target) in targets::TARGETS {
        let seed = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hostile/seeds").join(name)).unwrap();
        let config =
            ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
        let outcome = TestRunner::new(config).run(&mutations(seed), |bytes| {
            target(&bytes);
            Ok(())
        });
        outcome.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn a_value_is_printed_as_it_must_be_written() {
    for value in [r"'\''", r"'\\'", "r#None", "r#Some(1)", "r#1", "r#a-b(r#c.d: r#true)", "Stay"] {
        assert_eq!(aggro_data::read_list(&format!("[{value}]")).unwrap(), [value]);
    }
}

#[test]
fn a_bracket_in_a_comment_does_not_end_an_attribute() {
    assert_eq!(aggro_data::read_list("#![enable(/* ] */ implicit_some)] [1]").unwrap(), ["1"]);
}
