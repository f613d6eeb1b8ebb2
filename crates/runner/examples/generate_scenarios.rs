//! Writes the random scenarios of the property tests to a folder, for `tools/compare_builds.py`.
//!
//! Usage: `cargo run -p aggro-runner --example generate_scenarios -- FOLDER COUNT`

#[expect(dead_code, unused_imports, reason = "the tests use the rest of the generator")]
#[path = "../tests/runs/generator/mod.rs"]
mod generator;

use std::error::Error;
use std::path::Path;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a folder and a number of scenarios".into());
    };
    let (busy, calm) = (generator::scenario().boxed(), generator::scenario_with_lulls().boxed());
    let elaborate = generator::scenario_with_mechanics().boxed();
    let mut runner = TestRunner::deterministic();
    for number in 0..count.parse::<u32>()? {
        let strategy = [&busy, &calm, &elaborate, &calm, &elaborate][number as usize % 5];
        let scenario = strategy.new_tree(&mut runner).map_err(|reason| reason.to_string())?.current();
        let folder = Path::new(folder).join(number.to_string());
        std::fs::create_dir_all(&folder)?;
        for (name, text) in generator::files_of(&scenario.to_string()) {
            std::fs::write(folder.join(name), text)?;
        }
    }
    Ok(())
}
