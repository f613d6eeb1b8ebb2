//! The limits that are enforced or named in more than one place, each with its words.

use aggro_sim::encounter::Amount;
use aggro_sim::fight::Limit;

pub struct Cap<T> {
    pub max: T,
    /// What a message says of whatever exceeds it.
    pub exceeded: &'static str,
}

pub const MEMBERS: Cap<usize> = Cap { max: 256, exceeded: "goes past the limit of 256 party members" };
pub const CREATURES: Cap<usize> =
    Cap { max: Limit::MAX_STANDING as usize, exceeded: "goes past the limit of 20,000 creatures standing at once" };
pub const POINTS: Cap<i64> = Cap { max: Amount::MOST, exceeded: "goes past the limit of 10^9 points" };
pub const ROWS: Cap<usize> = Cap { max: 5_000_000, exceeded: "goes past the limit of 5 million recorded rows" };
pub const SECONDS: Cap<i64> = Cap { max: 86_400, exceeded: "goes past the limit of 24 hours" };
pub const SPAWNED: Cap<u32> =
    Cap { max: Limit::MAX_SPAWNED, exceeded: "goes past the limit of 10^6 creatures spawned in a run" };
pub const RUNS: Cap<u64> = Cap { max: 1_000_000_000, exceeded: "goes past the limit of 10^9 runs in all" };
pub(crate) const NESTING: Cap<usize> = Cap { max: 64, exceeded: "goes past the limit on nesting, which is 64" };

const _: () = assert!(CREATURES.max == 20_000 && SPAWNED.max == 1_000_000, "reword the messages above");
/// Each copy whose formulas read `copy` is built on its own, with all its abilities and reactions.
pub const COPIED_PARTS: Cap<usize> = Cap {
    max: 100_000,
    exceeded: "goes past the limit of 100,000 actors, abilities and reactions that differ by `copy`",
};
pub const SPAWNED_AT_ONCE: Cap<u32> =
    Cap { max: Limit::MAX_SPAWNED_AT_ONCE, exceeded: "goes past the limit of 20,000 spawns on one tick" };
pub const LANDINGS: Cap<u32> = Cap {
    max: Limit::MAX_LANDINGS,
    exceeded: "goes past the limit of 10^6 landings of reactions and `then`s on one tick",
};
pub const DELAYED: Cap<u32> =
    Cap { max: Limit::MAX_DELAYED, exceeded: "goes past the limit of 10^6 delayed reactions waiting at once" };
