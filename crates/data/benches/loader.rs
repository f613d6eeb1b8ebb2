//! What loading costs: reading a scenario, and building it again as a sweep does for each combination.

use std::path::PathBuf;
use std::sync::Arc;

use aggro_data::files::Disk;
use aggro_data::{BASE, Document, Lints};
use divan::Bencher;

const SCENARIOS: [&str; 3] = ["boss", "dungeon", "horde"];

fn main() {
    divan::main();
}

fn open(name: &str) -> Document {
    Document::open(
        Arc::new(Disk),
        &PathBuf::from(format!("{}/../../tools/bench/{name}.ron", env!("CARGO_MANIFEST_DIR"))),
        &[],
    )
}

fn build(document: &Document) -> impl Sized + use<> {
    document.build(BASE, &[], Lints::Used).value.expect("the benchmark's scenario loads")
}

#[divan::bench(args = SCENARIOS)]
fn read_and_build(name: &str) -> impl Sized + use<> {
    build(&open(name))
}

#[divan::bench(args = SCENARIOS)]
fn build_again(bencher: Bencher, name: &str) {
    let document = open(name);
    bencher.bench_local(|| build(&document));
}
