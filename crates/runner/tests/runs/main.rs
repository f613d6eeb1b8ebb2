//! Properties of whole runs, checked on generated scenario files.

mod determinism;
mod directors;
mod explanations;
mod exporting;
mod game_master;
mod generator;
mod hosts;
mod journey;
mod mechanics;
mod probing;
mod prospects;
mod saving;
mod skipping;
mod switching;
mod tables;
mod tokens;
mod walking;

use std::fmt::Display;
use std::path::Path;

use aggro_data::files::Memory;
use aggro_runner::host::Host;
use aggro_runner::play::load::{self, Settings};
use aggro_sim::Run;
use aggro_sim::encounter::Encounter;
use aggro_sim::event::Watch;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult};

/// The same cases on every run, so a failure needs no file to be reproduced.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn load(scenario: &impl Display) -> Encounter {
    let files = generator::files_of(&scenario.to_string()).into_iter();
    let host = Host::reading(files.fold(Memory::default(), |files, (name, text)| files.with(name, text)));
    let loaded = load::load(&host, Path::new(generator::SCENARIO_FILE), &Settings::default());
    let errors: Vec<_> =
        loaded.diagnostics.iter().filter(|found| found.is_error()).map(|found| &found.message).collect();
    loaded.value.unwrap_or_else(|| panic!("the generated scenario is refused: {errors:?}")).variants.remove(0).encounter
}

fn check_each_tick(scenario: &impl Display, mut check: impl FnMut(&Run) -> TestCaseResult) -> TestCaseResult {
    let encounter = load(scenario);
    let mut run = Run::new(&encounter, 0, Watch::Everything);
    while !run.is_over() {
        run.step().unwrap();
        check(&run).map_err(|error| TestCaseError::fail(format!("tick {}: {error}", run.fight().now().get())))?;
    }
    Ok(())
}
