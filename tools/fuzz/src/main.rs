//! Fuzzes the target that `AGGRO_FUZZ_TARGET` names. Start it with `tools/fuzz/run`.

#![no_main]

#[path = "../../../crates/runner/tests/hostile/targets.rs"]
mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("AGGRO_FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|(name, _)| *name == wanted).expect("AGGRO_FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
