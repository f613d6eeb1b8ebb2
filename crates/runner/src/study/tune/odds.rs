//! The chance that a batch on other dice passes, given the runs that have been played.

use crate::play::Verdict;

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
