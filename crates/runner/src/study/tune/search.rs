//! Tries values, with no more runs than each verdict needs. A *place* is the index of a value on an axis: the value is
//! `from + place * step`.

use std::collections::BTreeMap;

use aggro_data::{Code, Decimal, Diagnostic};
use aggro_sim::encounter::RowKind;

use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::{Variant, too_many_runs};
use crate::play::{Summary, Verdict, wilson};
use crate::study::space::{AxisValues, Space};

/// A point is first played this many times. The count then doubles until the verdict is clear.
const FIRST_RUNS: u64 = 32;
/// A verdict is taken early when an interval this much wider than the 95 % one is clear of `in_runs`.
const CAUTION: f64 = 1.5;
/// With several runs, an edge is located only to one part in this many of the range, since noise hides anything finer.
const NOISY_STEPS: u64 = 256;

/// One `--vary` range, divided into places.
pub(super) struct SearchAxis {
    from: Decimal,
    to: Decimal,
    step: Decimal,
    /// The value that the scenario has now, if it is a number.
    pub(super) present: Option<Decimal>,
    /// The highest place.
    pub(super) last: u64,
    /// The place at or just below the present value, or the middle place if there is no present value.
    pub(super) home: u64,
    /// The search stops narrowing at this many places.
    pub(super) resolution: u64,
}

impl SearchAxis {
    /// Returns `count` evenly spaced places from end to end, or all if there are fewer, and also `home`.
    pub(super) fn spaced(&self, count: u64) -> Vec<u64> {
        let gaps = (count - 1).min(self.last).max(1);
        let mut places: Vec<_> =
            (0..=gaps).map(|gap| (u128::from(self.last) * u128::from(gap) / u128::from(gaps)) as u64).collect();
        places.push(self.home);
        places.sort_unstable();
        places.dedup();
        places
    }
}

/// Values that were tried.
#[derive(Clone)]
pub struct Point {
    pub values: Vec<String>,
    pub summary: Summary,
}

/// The state of a search: its axes, and every point that has been tried with its results.
pub(super) struct Search<'a> {
    space: &'a Space,
    host: &'a Host,
    pub(super) axes: Vec<SearchAxis>,
    pub(super) points: BTreeMap<Vec<u64>, Point>,
    /// Whether the scenario has several runs, so that a verdict depends on chance.
    pub(super) is_noisy: bool,
    /// Whether the recording has `saw_target` rows. The search then also looks for the best agreement with them.
    pub(super) is_fitting: bool,
    pub(super) runs_played: u64,
    /// The first run number that has not been played. Confirmation starts there, so that it is independent of the
    /// search.
    fresh: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(host: &'a Host, space: &'a Space) -> Result<Self, Halt> {
        let variant = space.without_lints_at(&[])?;
        let refuse = |message: String, help| Halt::refusal(Diagnostic::error(Code::Usage, None, message).help(help));
        let is_fitting = variant.encounter.recording.rows.iter().any(|row| row.kind == RowKind::Sighting);
        if variant.encounter.expectations.is_empty() && !is_fitting {
            return Err(refuse(
                "the scenario has no expectation to meet".to_owned(),
                "say what you intend in `expect`",
            ));
        }
        let is_noisy = variant.run_count() > 1;
        let mut axes = Vec::new();
        for axis in &space.axes {
            let AxisValues::Range { from, to, step } = axis.values else {
                return Err(refuse(
                    format!("`tune` needs a range for `{}`", axis.path),
                    "write A..B, or use `aggro sweep` for a list",
                ));
            };
            let look_up = |value: Decimal| {
                let overrides =
                    [space.settings.overrides.clone(), vec![Space::setting(axis, &format!("{value:.6}"))]].concat();
                space.document.number_at(&space.variant, &overrides)
            };
            // With several paths, one invalid end is allowed, since it may become valid as the other paths change.
            let found = match (look_up(from), look_up(to)) {
                (Ok(found), Ok(_)) => found,
                (Ok(found), _) | (_, Ok(found)) if space.axes.len() > 1 => found,
                (Err(errors), _) | (_, Err(errors)) => return Err(Halt::Refused(errors)),
            };
            let step = step.unwrap_or(found.grain);
            let place = |value: Decimal| {
                (value - from).checked_div(step).and_then(|place| u64::try_from(place.round_dp(6).floor()).ok())
            };
            let last = place(to)
                .ok_or_else(|| refuse(format!("the range of `{}` has too many steps", axis.path), "narrow it"))?;
            let home = found.present.and_then(|present| place(present.clamp(from, to))).unwrap_or(last / 2);
            let resolution = if is_noisy { (last / NOISY_STEPS).max(1) } else { 1 };
            axes.push(SearchAxis { from, to, step, present: found.present, last, home, resolution });
        }
        Ok(Self {
            space,
            host,
            axes,
            points: BTreeMap::new(),
            is_noisy,
            is_fitting,
            runs_played: 0,
            fresh: variant.runs.end,
        })
    }

    pub(super) fn values(&self, places: &[u64]) -> Vec<String> {
        let value = |(axis, &place): (&SearchAxis, &u64)| {
            (axis.from + axis.step * Decimal::from(place)).round_dp(6).min(axis.to).normalize().to_string()
        };
        self.axes.iter().zip(places).map(value).collect()
    }

    /// Returns the squared distance of `places` from the present values, with each range scaled to 1.
    pub(super) fn remoteness(&self, places: &[u64]) -> f64 {
        let parts = self
            .axes
            .iter()
            .zip(places)
            .map(|(axis, place)| place.abs_diff(axis.home) as f64 / axis.last.max(1) as f64);
        parts.map(|part| part * part).sum()
    }

    /// Whether these values pass, playing only until the verdict is clear. Values that fail to load count as failing.
    pub(super) fn passes(&mut self, places: &[u64]) -> Result<bool, Halt> {
        self.play_until(places, |summary| {
            summary.expectations.iter().any(clearly_fails) || summary.expectations.iter().all(clearly_passes)
        })
    }

    /// Plays all the scenario's own runs with these values, and then as many new runs. If both sets pass, it returns
    /// the summary of the new ones.
    pub(super) fn confirm(&mut self, places: &[u64]) -> Result<Option<Summary>, Halt> {
        if !self.passes_in_full(places)? {
            return Ok(None);
        }
        let variant = self.variant_at(places)?;
        let mut summary = Summary::new(&variant, None);
        let start = self.first_unused_run(&variant);
        self.fresh = start + variant.run_count();
        self.play(&variant, &mut summary, start..self.fresh)?;
        Ok(summary.passed().then_some(summary))
    }

    /// Whether `aggro run` would pass with these values.
    pub(super) fn passes_in_full(&mut self, places: &[u64]) -> Result<bool, Halt> {
        self.play_until(places, |_| false)
    }

    pub(super) fn variant_at(&self, places: &[u64]) -> Result<Variant, Halt> {
        self.space.without_lints_at(&self.values(places))
    }

    pub(super) fn first_unused_run(&self, variant: &Variant) -> u64 {
        self.fresh.max(variant.runs.end)
    }

    /// Whether the expectation of this name has both held and failed with the same values.
    pub(super) fn depends_on_dice(&self, expectation: &str) -> bool {
        let mut verdicts = self.points.values().filter_map(|point| point.summary.verdict(expectation));
        verdicts.any(|verdict| (1..verdict.runs).contains(&verdict.held))
    }

    fn play_until(&mut self, places: &[u64], is_clear: impl Fn(&Summary) -> bool) -> Result<bool, Halt> {
        let values = self.values(places);
        let Ok(variant) = self.variant_at(places) else { return Ok(false) };
        let mut summary =
            self.points.remove(places).map_or_else(|| Summary::new(&variant, None), |point| point.summary);
        while summary.runs < variant.run_count() && (summary.runs == 0 || !is_clear(&summary)) {
            let start = variant.runs.start + summary.runs;
            let end = variant.runs.end.min(start + summary.runs.max(FIRST_RUNS));
            self.play(&variant, &mut summary, start..end)?;
        }
        let passed = summary.passed();
        self.points.insert(places.to_vec(), Point { values, summary });
        Ok(passed)
    }

    pub(super) fn play(
        &mut self,
        variant: &Variant,
        summary: &mut Summary,
        runs: std::ops::Range<u64>,
    ) -> Result<(), Halt> {
        self.runs_played += runs.end - runs.start;
        too_many_runs(self.runs_played.into()).map_or(Ok(()), |error| Err(Halt::refusal(error)))?;
        summary.play(self.host, variant, runs)
    }

    /// Returns the tried point that came closest to passing: the one with the least shortfall. Ties go to the best
    /// agreement with the recording, then to the latest failure if there is one run, then to the nearest to the present
    /// values.
    pub(super) fn closest(&self) -> Option<Vec<u64>> {
        let score = |(places, point): &(&Vec<u64>, &Point)| {
            let failed = point.summary.expectations.iter().filter(|verdict| !verdict.passed());
            let survived =
                failed.clone().filter_map(|verdict| verdict.first_failure).map(|(_, failure)| failure.at.get()).min();
            [
                failed.map(Verdict::shortfall).sum(),
                -point.summary.agreement().unwrap_or(0.0),
                -(survived.filter(|_| !self.is_noisy).unwrap_or(0) as f64),
                self.remoteness(places),
            ]
        };
        let closest = self
            .points
            .iter()
            .min_by(|one, other| score(one).partial_cmp(&score(other)).unwrap_or(std::cmp::Ordering::Equal));
        closest.map(|(places, _)| places.clone())
    }

    /// Returns the widest gap between two tried values on the first axis, or `None` if every place was tried.
    pub(super) fn widest_gap(&self) -> Option<String> {
        let places: Vec<_> = self.points.keys().map(|places| places[0]).collect();
        let widest = places.windows(2).map(|pair| pair[1] - pair[0]).max().filter(|&widest| widest > 1)?;
        Some((self.axes[0].step * Decimal::from(widest)).round_dp(6).normalize().to_string())
    }
}

fn clearly_fails(verdict: &Verdict) -> bool {
    let (band, interval) = (verdict.band(), wilson(verdict.held, verdict.runs, CAUTION));
    interval.high < band.low || interval.low > band.high
}

fn clearly_passes(verdict: &Verdict) -> bool {
    let (band, interval) = (verdict.band(), wilson(verdict.held, verdict.runs, CAUTION));
    band.contains(interval.low) && band.contains(interval.high)
}
