//! What runs came to.

use std::collections::BTreeMap;

use super::gauges::Gauge;
use super::tactic::Subject;

/// The share of its runs that a tactic must win, and in which a cheat must hold.
pub(super) const USUALLY: f64 = 0.8;

/// One run.
#[derive(PartialEq)]
pub(super) struct Outcome {
    pub(super) figures: BTreeMap<Gauge, f64>,
    /// Whether it reached the scenario's `length` with a creature standing.
    pub(super) is_undecided: bool,
    /// Whether the members kept to the ground on which they may walk.
    pub(super) is_fair: bool,
    /// The next three are shares, and the best that the party had while anyone stood. This one is of the declared
    /// creatures' health.
    pub(super) worn_down: f64,
    /// Of the way to where honest play ends.
    pub(super) travelled: f64,
    /// Of the scenario's `length`.
    pub(super) survived: f64,
    /// What it cost to play: the actors in the fight, summed over the ticks that were played.
    pub(super) work: u64,
}

impl Outcome {
    pub(super) fn figure(&self, gauge: &Gauge) -> f64 {
        self.figures.get(gauge).copied().unwrap_or(0.0)
    }
}

/// Several runs of one way of playing.
pub struct Tally {
    pub runs: u64,
    pub wins: u64,
    pub(super) is_fair: bool,
    sums: BTreeMap<Gauge, f64>,
    progress: f64,
}

impl Default for Tally {
    fn default() -> Self {
        Self { runs: 0, wins: 0, is_fair: true, sums: BTreeMap::new(), progress: 0.0 }
    }
}

impl Tally {
    pub(super) fn add(&mut self, run: &Outcome, is_won: bool, progress: f64) {
        self.runs += 1;
        self.wins += u64::from(is_won);
        self.is_fair &= run.is_fair;
        self.progress += progress;
        run.figures.iter().for_each(|(gauge, value)| *self.sums.entry(gauge.clone()).or_default() += value);
    }

    pub fn mean(&self, gauge: &Gauge) -> f64 {
        self.per_run(self.sums.get(gauge).copied().unwrap_or(0.0))
    }

    pub fn share_won(&self) -> f64 {
        self.per_run(self.wins as f64)
    }

    /// By all directors together.
    pub fn spawned(&self) -> f64 {
        let of_directors = self.sums.iter().filter(|(gauge, _)| matches!(gauge, Gauge::Spawned(_)));
        self.per_run(of_directors.fold(0.0, |sum, (_, spawned)| sum + spawned))
    }

    pub(super) fn progress(&self) -> f64 {
        self.per_run(self.progress)
    }

    pub(super) fn usually_wins(&self) -> bool {
        self.runs > 0 && self.may_usually_win(self.runs)
    }

    /// Whether winning all that are left of so many runs would be enough.
    pub(super) fn may_usually_win(&self, runs: u64) -> bool {
        (runs - (self.runs - self.wins)) as f64 / runs as f64 >= USUALLY
    }

    /// Whether these creatures dealt a tenth or more of the damage that the party took.
    pub(super) fn fears(&self, creatures: &Subject) -> bool {
        let dealt = self.mean(&Gauge::DamageFrom(creatures.clone()));
        dealt > 0.0 && 10.0 * dealt >= self.mean(&Gauge::DamageTaken)
    }

    fn per_run(&self, sum: f64) -> f64 {
        sum / self.runs.max(1) as f64
    }
}
