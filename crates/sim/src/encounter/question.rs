//! What a scenario asks about its runs: expectations, measures and plots.

use aggro_rules::dice::Between;
use aggro_rules::units::{Ratio, Ticks};

use crate::expr::{Cond, Num};

#[derive(Debug)]
pub struct Expectation {
    /// Its `name`, or else its path, such as `expect.2`.
    pub name: String,
    pub is_named: bool,
    /// What it asks, as it was written.
    pub text: String,
    pub test: Test,
    pub window: Window,
    /// The band that the share of passing runs must lie in.
    pub in_runs: Between<Ratio>,
}

#[derive(Debug)]
pub enum Test {
    /// Also stands for `at`, with a window of one tick, and for `never`, with the opposite condition.
    Always(Cond),
    Eventually(Cond),
    AtEnd(Cond),
    After {
        cause: Cond,
        within: Ticks,
        then: Cond,
        holds_for: Ticks,
    },
}

#[derive(Debug)]
pub struct Measure {
    pub name: String,
    pub gauge: Gauge,
    pub window: Window,
    pub when: Option<Cond>,
    /// Whether an expectation reads it.
    pub decides_verdict: bool,
}

/// One number against another, for a batch to draw. The run itself never reads it.
#[derive(Debug)]
pub struct Plot {
    pub name: String,
    pub y: Num,
    /// `None` for the time.
    pub x: Option<Num>,
    /// `x` and `y` as they were written.
    pub texts: [String; 2],
}

/// How a measure sums up the ticks that count.
#[derive(Debug)]
pub enum Gauge {
    AtEnd(Num),
    Max(Num),
    Min(Num),
    Mean(Num),
    First(Cond),
    Share(Cond),
    Seconds(Cond),
    Longest(Cond),
    Times(Cond),
}

/// The ticks that a question is about. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub from: Ticks,
    pub until: Ticks,
}

impl Window {
    pub const WHOLE: Self = Self { from: Ticks::ZERO, until: Ticks::NEVER };

    #[inline]
    pub fn contains(self, tick: Ticks) -> bool {
        self.from <= tick && tick <= self.until
    }
}
