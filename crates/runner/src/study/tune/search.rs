//! The ranges of a search, divided into places. A *place* is the index of a value on an axis: the value is
//! `from + place * step`.

use std::collections::BTreeSet;

use aggro_data::order::Order;
use aggro_data::{Code, Decimal, Diagnostic};
use aggro_sim::encounter::RowKind;

use super::trials::{Point, Trials};
use crate::halt::Halt;
use crate::study::space::{AxisValues, Space};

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
        places.order();
        places.dedup();
        places
    }
}

/// The state of a search: its axes, and every point that has been tried.
pub(super) struct Search<'a> {
    pub(super) trials: Trials<'a>,
    pub(super) axes: Vec<SearchAxis>,
    tried: BTreeSet<Vec<u64>>,
    /// Whether the scenario has several runs, so that a verdict depends on chance.
    pub(super) is_noisy: bool,
    /// Whether the recording has `saw_target` rows. The search then also looks for the best agreement with them.
    pub(super) is_fitting: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(trials: Trials<'a>) -> Result<Self, Halt> {
        let (space, variants) = (&trials.space, trials.load(&[])?);
        let refuse = |message: String, help| Halt::refusal(Diagnostic::error(Code::Usage, None, message).help(help));
        let is_fitting = variants[0].encounter.recording.rows.iter().any(|row| row.kind == RowKind::Sighting);
        if variants.iter().all(|variant| variant.encounter.expectations.is_empty()) && !is_fitting {
            return Err(nothing_to_meet());
        }
        let is_noisy = variants.iter().any(|variant| variant.run_count() > 1);
        let mut axes = Vec::new();
        for axis in &space.axes {
            let AxisValues::Range { from, to, step } = axis.values else {
                let help = match axis.is_of_variants() {
                    true => "to have every variant pass, add --all-variants",
                    false => "write A..B, or use `aggro sweep` for a list",
                };
                return Err(refuse(format!("`tune` needs a range for `{}`", axis.path), help));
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
            let is_count = || axis.path.starts_with("params.") && is_whole_only(|value| look_up(value).is_ok(), from);
            let step = step.unwrap_or_else(|| if is_count() { Decimal::ONE } else { found.grain });
            let place = |value: Decimal| {
                (value - from).checked_div(step).and_then(|place| u64::try_from(place.round_dp(6).floor()).ok())
            };
            let last = place(to)
                .ok_or_else(|| refuse(format!("the range of `{}` has too many steps", axis.path), "narrow it"))?;
            let home = found.present.and_then(|present| place(present.clamp(from, to))).unwrap_or(last / 2);
            let resolution = if is_noisy { (last / NOISY_STEPS).max(1) } else { 1 };
            axes.push(SearchAxis { from, to, step, present: found.present, last, home, resolution });
        }
        Ok(Self { trials, axes, tried: BTreeSet::new(), is_noisy, is_fitting })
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

    /// The values at `places`, which from now on count as tried.
    pub(super) fn visit(&mut self, places: &[u64]) -> Vec<String> {
        self.tried.insert(places.to_vec());
        self.values(places)
    }

    pub(super) fn passes(&mut self, places: &[u64]) -> Result<bool, Halt> {
        let values = self.visit(places);
        self.trials.passes(&values)
    }

    pub(super) fn passes_in_full(&mut self, places: &[u64]) -> Result<bool, Halt> {
        let values = self.visit(places);
        self.trials.passes_in_full(&values)
    }

    pub(super) fn confirm(&mut self, places: &[u64]) -> Result<Option<Point>, Halt> {
        let values = self.visit(places);
        self.trials.confirm(&values)
    }

    /// Those that loaded, in the order of their values.
    pub(super) fn points(&self) -> impl Iterator<Item = (&Vec<u64>, &Point)> {
        self.tried.iter().filter_map(|places| Some((places, self.trials.point(&self.values(places))?)))
    }

    /// Returns the tried point that came closest to passing: the one with the least shortfall. Ties go to the best
    /// agreement with the recording, then to the latest failure if there is one run, then to the nearest to the present
    /// values.
    pub(super) fn closest(&self) -> Option<Vec<u64>> {
        let score = |(places, point): &(&Vec<u64>, &Point)| {
            let failed = point.verdicts().filter(|verdict| !verdict.passed());
            let survived =
                failed.filter_map(|verdict| verdict.first_failure).map(|(_, failure)| failure.at.get()).min();
            [
                point.shortfall(),
                f64::from(!point.passed()),
                -point.summary().agreement().unwrap_or(0.0),
                -(survived.filter(|_| !self.is_noisy).unwrap_or(0) as f64),
                self.remoteness(places),
            ]
        };
        let closest = self
            .points()
            .min_by(|one, other| score(one).partial_cmp(&score(other)).unwrap_or(std::cmp::Ordering::Equal));
        closest.map(|(places, _)| places.clone())
    }

    /// Returns the widest gap between two tried values on the first axis, or `None` if every place was tried.
    pub(super) fn widest_gap(&self) -> Option<String> {
        let places: Vec<_> = self.points().map(|(places, _)| places[0]).collect();
        let widest = places.windows(2).map(|pair| pair[1] - pair[0]).max().filter(|&widest| widest > 1)?;
        Some((self.axes[0].step * Decimal::from(widest)).round_dp(6).normalize().to_string())
    }
}

pub(super) fn nothing_to_meet() -> Halt {
    Halt::usage("the scenario has no expectation to meet", "say what you intend in `expect`")
}

/// A param may be any number, unless it stands for a `count` or the like. That shows only in what `loads`.
pub(super) fn is_whole_only(loads: impl Fn(Decimal) -> bool, value: Decimal) -> bool {
    let half = Decimal::new(5, 1);
    value.is_integer() && !loads(value + half) && !loads(value - half)
}
