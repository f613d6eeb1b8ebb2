//! All the runs of a variant, and what they come to.

use aggro_rules::dice::Between;
use aggro_rules::units::Ratio;
use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::expr::Number;
use aggro_sim::fight::Coverage;
use aggro_sim::judge::{Failure, Judgement};
use aggro_sim::world::Fields;

use super::Halt;
use super::load::Variant;

pub struct Summary {
    pub runs: u64,
    pub expectations: Vec<Verdict>,
    pub measures: Vec<Values>,
    pub coverage: Coverage,
}

/// One expectation over many runs.
pub struct Verdict {
    pub runs: u64,
    pub held: u64,
    pub in_runs: Between<Ratio>,
    pub first_failure: Option<(u64, Failure)>,
}

/// One measure over many runs.
#[derive(Default)]
pub struct Values {
    pub count: u64,
    sum: i128,
}

impl Summary {
    pub fn of(variant: &Variant) -> Result<Self, Halt> {
        let encounter = &variant.encounter;
        let verdict = |in_runs| Verdict { runs: 0, held: 0, in_runs, first_failure: None };
        let mut summary = Self {
            runs: 0,
            expectations: encounter.expectations.iter().map(|expectation| verdict(expectation.in_runs)).collect(),
            measures: encounter.measures.iter().map(|_| Values::default()).collect(),
            coverage: Coverage::new(encounter),
        };
        let fields = Fields::default();
        for number in variant.runs.clone() {
            let mut run = Run::sharing(fields.clone(), encounter, number, Watch::Nothing);
            summary.add(number, &run.finish().map_err(|limit| variant.halted(number, limit))?);
            summary.coverage.add(run.fight().coverage());
        }
        Ok(summary)
    }

    fn add(&mut self, run: u64, judgement: &Judgement) {
        self.runs += 1;
        for (verdict, failure) in self.expectations.iter_mut().zip(&judgement.failures) {
            verdict.runs += 1;
            verdict.held += u64::from(failure.is_none());
            verdict.first_failure = verdict.first_failure.or(failure.map(|failure| (run, failure)));
        }
        for (values, value) in self.measures.iter_mut().zip(&judgement.measures) {
            values.count += u64::from(value.is_some());
            values.sum = values.sum.saturating_add(value.map_or(0, Number::ten_thousandths));
        }
    }

    pub fn passed(&self) -> bool {
        self.expectations.iter().all(Verdict::passed)
    }
}

impl Verdict {
    /// Exact: no share is rounded into the band.
    pub fn passed(&self) -> bool {
        let runs_at = |share: Ratio| share.ten_thousandths().unsigned_abs() * self.runs;
        (runs_at(self.in_runs.min())..=runs_at(self.in_runs.max())).contains(&(self.held * 10_000))
    }

    pub fn rate(&self) -> f64 {
        self.held as f64 / self.runs as f64
    }
}

impl Values {
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / (self.count as f64 * 10_000.0))
    }
}
