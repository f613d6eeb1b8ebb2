//! What the runs of a variant come to, on their own and against another's.

use std::ops::{Range, RangeInclusive};

use aggro_rules::dice::Between;
use aggro_rules::units::Ratio;
use aggro_sim::fight::{Coverage, Playback};
use aggro_sim::judge::{Failure, Prospect};

use super::load::Variant;
use super::mishaps::Mishaps;
use super::overview::{Figure, Overview};
use super::played::PlayedRun;
use super::rounds::in_rounds;
use super::stats::{Interval, Mean, Values, wilson};
use crate::halt::Halt;
use crate::host::Host;

/// The statistics of one variant over the runs played so far.
#[derive(Clone)]
pub struct Summary {
    pub runs: u64,
    pub expectations: Vec<Verdict>,
    /// The scenario's measures, or else the figures of the overview.
    pub measures: Vec<(String, Values)>,
    /// The figures of the overview, in the order of `measures`. It is empty if there is no overview.
    pub figures: Vec<Figure>,
    pub mishaps: Mishaps,
    /// When its runs end, in seconds.
    pub length: Mean,
    pub(crate) coverage: Coverage,
    /// How the recording was played back in the first run.
    pub playback: Playback,
    /// How many `saw_target` rows of the recording were compared, over all runs.
    pub sightings: u64,
    /// In how many of those rows the simulated target was the recorded one.
    pub agreed: u64,
}

/// One expectation over many runs.
#[derive(Clone)]
pub struct Verdict {
    pub name: String,
    pub runs: u64,
    pub held: u64,
    pub in_runs: Between<Ratio>,
    /// The number of the first run in which the expectation failed, and how it failed.
    pub first_failure: Option<(u64, Failure)>,
}

impl Summary {
    pub(crate) fn new(Variant { encounter, .. }: &Variant, overview: Option<&Overview>) -> Self {
        let figures = overview.map(|overview| overview.figures.clone()).unwrap_or_default();
        let own = encounter.measures.iter().map(|it| (it.name.clone(), Prospect::of(encounter).of_measure(&it.gauge)));
        let measures = own.chain(figures.iter().map(|figure| (figure.name(), figure.bounds(encounter))));
        let expectations = encounter.expectations.iter().map(|expectation| Verdict {
            name: expectation.name.clone(),
            runs: 0,
            held: 0,
            in_runs: expectation.in_runs,
            first_failure: None,
        });
        let measures = measures.map(|(name, bounds)| (name, Values::within(bounds))).collect();
        Self {
            runs: 0,
            expectations: expectations.collect(),
            measures,
            figures,
            mishaps: Mishaps::default(),
            length: Mean::default(),
            coverage: Coverage::new(encounter),
            playback: Playback::default(),
            sightings: 0,
            agreed: 0,
        }
    }

    /// Plays all the runs of one variant, without an overview.
    pub fn of(host: &Host, variant: &Variant) -> Result<Self, Halt> {
        let mut summary = Self::new(variant, None);
        summary.play(host, variant, variant.runs.clone())?;
        Ok(summary)
    }

    /// Plays the runs of these numbers and adds them. Being cancelled before the last has finished is an error.
    pub(crate) fn play(&mut self, host: &Host, variant: &Variant, numbers: Range<u64>) -> Result<(), Halt> {
        self.play_noting(host, variant, numbers, |_, _| {})
    }

    /// As [`Self::play`], and shows each run to `note`, with its number.
    pub(crate) fn play_noting(
        &mut self,
        host: &Host,
        variant: &Variant,
        numbers: Range<u64>,
        mut note: impl FnMut(u64, &PlayedRun),
    ) -> Result<(), Halt> {
        let wanted = self.runs + (numbers.end - numbers.start);
        let play = |number| PlayedRun::quickly(host, variant, number, None, None);
        in_rounds(host, numbers, play, |number, played| {
            self.add(number, &played);
            note(number, &played);
            host.progress.advance(1);
            Ok(())
        })?;
        if self.runs == wanted { Ok(()) } else { Err(Halt::Interrupted) }
    }

    pub(crate) fn add(&mut self, run: u64, played: &PlayedRun) {
        if self.runs == 0 {
            self.playback = played.playback;
        }
        self.runs += 1;
        self.sightings += played.playback.sightings;
        self.agreed += played.playback.agreed;
        self.mishaps.add(run, &played.mishaps);
        self.length.add(played.length);
        self.coverage.add(&played.coverage);
        for (verdict, failure) in self.expectations.iter_mut().zip(&played.failures) {
            verdict.runs += 1;
            verdict.held += u64::from(failure.is_none());
            verdict.first_failure = verdict.first_failure.or(failure.map(|failure| (run, failure)));
        }
        for ((_, values), value) in self.measures.iter_mut().zip(&played.values) {
            if let Some(value) = *value {
                values.add(value);
            }
        }
    }

    pub fn passed(&self) -> bool {
        self.expectations.iter().all(Verdict::passed)
    }

    /// The share of sightings in which our target was the game's.
    pub fn agreement(&self) -> Option<f64> {
        (self.sightings > 0).then(|| self.agreed as f64 / self.sightings as f64)
    }

    /// The expectations whose verdict is another than `before`, each with whether it passes now.
    pub(crate) fn turned_since(&self, before: &Self) -> Vec<(String, bool)> {
        let has_turned = |now: &&Verdict| before.verdict(&now.name).is_some_and(|old| old.passed() != now.passed());
        self.expectations.iter().filter(has_turned).map(|now| (now.name.clone(), now.passed())).collect()
    }

    pub fn verdict(&self, name: &str) -> Option<&Verdict> {
        self.expectations.iter().find(|verdict| verdict.name == name)
    }

    pub fn values(&self, name: &str) -> Option<&Values> {
        self.measures.iter().find(|(known, _)| known == name).map(|(_, values)| values)
    }
}

impl Verdict {
    /// Whether the pass rate lies within `in_runs`. It compares integers, so that rounding cannot turn a near miss into
    /// a pass.
    pub fn passed(&self) -> bool {
        self.needed_of(self.runs).contains(&self.held)
    }

    /// In how many of so many `runs` the expectation must hold.
    pub(crate) fn needed_of(&self, runs: u64) -> RangeInclusive<u64> {
        let part = |share: Ratio| share.ten_thousandths().unsigned_abs() * runs;
        part(self.in_runs.min()).div_ceil(10_000)..=part(self.in_runs.max()) / 10_000
    }

    pub fn rate(&self) -> f64 {
        self.held as f64 / self.runs as f64
    }

    pub fn interval(&self) -> Interval {
        wilson(self.held, self.runs, 1.0)
    }

    /// `in_runs`, as rates.
    pub(crate) fn band(&self) -> Interval {
        let rate = |share: Ratio| share.ten_thousandths() as f64 / 10_000.0;
        Interval { low: rate(self.in_runs.min()), high: rate(self.in_runs.max()) }
    }

    /// Whether the interval straddles an end of `in_runs`, so that other dice could give the other verdict.
    pub fn is_in_doubt(&self) -> bool {
        self.runs > 1 && self.interval().straddles(self.band())
    }

    /// Whether the pass rate is worth printing. After a single run the verdict implies it, unless the expectation held
    /// and failed anyway, because `in_runs` asks for less than 100 %.
    pub fn has_rate_to_tell(&self) -> bool {
        self.runs > 1 || (self.held > 0 && !self.passed())
    }

    /// The first failure, unless the expectation clearly passed.
    pub fn failure_to_tell(&self) -> Option<(u64, Failure)> {
        self.first_failure.filter(|_| !self.passed() || self.is_in_doubt())
    }

    /// How far the pass rate lies outside `in_runs`, or 0 if it is inside.
    pub fn shortfall(&self) -> f64 {
        (self.band().low - self.rate()).max(self.rate() - self.band().high).max(0.0)
    }
}
