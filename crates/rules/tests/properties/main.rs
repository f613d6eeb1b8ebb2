//! Properties of threat tables and directors, checked through the public API on generated histories.

mod decay;
mod encounter;
mod field;
mod fight;
mod limits;
mod pacing;
mod spawning;
mod switching;
mod time;

use aggro_rules::Member;
use aggro_rules::units::{Distance, TickRate, Ticks};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Small, so that generated steps often concern the same member.
const PARTY: u16 = 4;

/// The same cases on every run, so a failure needs no file to be reproduced.
fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn party() -> impl Iterator<Item = Member> {
    (0..PARTY).map(Member::new)
}

fn member() -> impl Strategy<Value = Member> {
    (0..PARTY).prop_map(Member::new)
}

/// Low rates, so that a few ticks span seconds and rates leave remainders.
fn tick_rate() -> impl Strategy<Value = TickRate> {
    (1..=7u16).prop_map(|rate| TickRate::new(rate).unwrap())
}

fn ticks(most: u64) -> impl Strategy<Value = Ticks> {
    (0..=most).prop_map(Ticks::new)
}

/// A few whole blocks, so that members often stand exactly on an edge.
fn distance() -> impl Strategy<Value = Distance> {
    (0..6).prop_map(Distance::blocks)
}
