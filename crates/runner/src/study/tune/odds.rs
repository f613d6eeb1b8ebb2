//! What the runs that have been played say of those that have not.

use crate::play::{Verdict, wilson};

/// A verdict is taken early when an interval this much wider than the 95 % one is clear of `in_runs`.
const CAUTION: f64 = 1.5;

/// Whether a batch of so many `runs` fails, however the rest of them go.
pub(super) fn certainly_fails(verdict: &Verdict, runs: u64) -> bool {
    let needed = verdict.needed_of(runs);
    verdict.held > *needed.end() || verdict.held + (runs - verdict.runs) < *needed.start()
}

pub(super) fn clearly_fails(verdict: &Verdict) -> bool {
    let (band, interval) = (verdict.band(), wilson(verdict.held, verdict.runs, CAUTION));
    interval.high < band.low || interval.low > band.high
}

/// No number of runs makes it clear that *every* run will hold. So it is enough that all have so far, and whoever
/// relies on that must play the whole batch.
pub(super) fn clearly_passes(verdict: &Verdict) -> bool {
    let (band, interval) = (verdict.band(), wilson(verdict.held, verdict.runs, CAUTION));
    let is_all_or_none = band.low == 1.0 || band.high == 0.0;
    (band.contains(interval.low) && band.contains(interval.high)) || (is_all_or_none && verdict.passed())
}

/// As [`chance_to_pass`], if the rate that was seen is the true one.
pub(super) fn chance_at_this_rate(verdict: &Verdict, runs: u64) -> f64 {
    const MANY: u64 = 1_000_000;
    chance_to_pass(&Verdict { runs: verdict.runs * MANY, held: verdict.held * MANY, ..verdict.clone() }, runs)
}

/// The chance that the expectation passes in a new batch of so many `runs`.
///
/// The true rate is not known, only likely to be near the one that was seen. So the number of runs that will hold
/// follows the beta-binomial distribution, here with Jeffreys' prior of half a run each way.
pub(super) fn chance_to_pass(verdict: &Verdict, runs: u64) -> f64 {
    let (held, failed) = (verdict.held as f64 + 0.5, (verdict.runs - verdict.held) as f64 + 0.5);
    let (count, needed) = (runs as f64, verdict.needed_of(runs));
    // The logarithm of the chance of each number of runs that hold, from 0 up, apart from a common factor.
    let weights = || {
        (0..=runs).scan(0.0, |weight: &mut f64, holding| {
            let (own, k) = (*weight, holding as f64);
            *weight += ((count - k) * (k + held) / ((k + 1.0) * (count - k - 1.0 + failed))).ln();
            Some((holding, own))
        })
    };
    let greatest = weights().map(|(_, weight)| weight).fold(f64::MIN, f64::max);
    let (mut passing, mut all) = (0.0, 0.0);
    for (holding, weight) in weights() {
        let chance = (weight - greatest).exp();
        all += chance;
        passing += if needed.contains(&holding) { chance } else { 0.0 };
    }
    passing / all
}

#[cfg(test)]
mod tests {
    use aggro_rules::dice::Between;
    use aggro_rules::units::Ratio;

    use super::*;

    fn chance(held: u64, seen: u64, percent: [i32; 2], runs: u64) -> f64 {
        let in_runs = Between::new(Ratio::percent(percent[0]), Ratio::percent(percent[1]));
        chance_to_pass(&Verdict { name: String::new(), runs: seen, held, in_runs, first_failure: None }, runs)
    }

    #[test]
    fn chances_match_worked_values() {
        // After 3 of 4, the next run holds with 3.5 / 5, and the one after it with 4.5 / 6.
        assert!((chance(3, 4, [100, 100], 2) - 0.7 * 0.75).abs() < 1e-12);
        // After very many runs the rate is known. A fair coin gives 40 to 60 of 100 with a chance of 96.48 %.
        assert!((chance(5_000_000, 10_000_000, [40, 60], 100) - 0.9648).abs() < 1e-4);
    }
}
