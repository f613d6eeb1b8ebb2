//! Every combination of some values, each over the scenario's runs and on the same dice.

use std::ops::Range;
use std::path::{Path, PathBuf};

use aggro_data::{Code, Decimal, Diagnostic};

use super::space::{Axis, AxisValues, Space};
use crate::halt::Halt;
use crate::host::Host;
use crate::observe::warnings::Warning;
use crate::play::load::too_many_runs;
use crate::play::{Summary, in_rounds};
use crate::store::SWEEP_FILE;
use crate::store::drafts::CsvDraft;
use crate::store::outline::{Legend, MAX_COMBINATIONS, Outline, Questions, SweepRow};
use crate::store::parts::{PartRow, PartSet};

/// A sweep that has been planned, and can be played whole or in shards.
pub struct Sweep<'a> {
    pub(super) space: &'a Space,
    pub outline: Outline,
}

impl<'a> Sweep<'a> {
    /// Plans a sweep. It loads the first and the last combination, so that a bad end of an axis or an exceeded limit is
    /// an error before anything is played.
    pub fn plan(space: &'a Space) -> Result<Self, Halt> {
        let outline = Outline {
            paths: space.axes.iter().map(|axis| axis.path.clone()).collect(),
            sizes: space.axes.iter().map(size).collect::<Result<_, _>>()?,
            ..Outline::default()
        };
        let combinations = outline.combinations();
        if combinations > MAX_COMBINATIONS {
            let error = Diagnostic::error(Code::Limit, None, "this goes past the limit of 10^6 sweep combinations");
            return Err(Halt::refusal(error.help("take larger steps, or let `aggro tune` search")));
        }
        let mut sweep = Self { space, outline };
        let corners = [0, combinations - 1].map(|index| space.at(&sweep.values(index)));
        let corners = corners.into_iter().collect::<Result<Vec<_>, _>>()?;
        sweep.outline = Outline {
            about: corners[0].about.clone(),
            runs: corners[0].run_count(),
            questions: Questions::of(corners.iter().map(|corner| &corner.encounter)),
            legend: Legend::of(&corners[0].encounter),
            ..sweep.outline
        };
        // `runs` may itself be varied, so the total is estimated from the mean of the first and the last combination.
        let total =
            corners.iter().map(|corner| u128::from(corner.run_count())).sum::<u128>() * u128::from(combinations) / 2;
        too_many_runs(total).map_or(Ok(sweep), |error| Err(Halt::refusal(error)))
    }

    /// Returns the value of each axis in combination `index`. The last axis changes fastest.
    pub(super) fn values(&self, mut index: u64) -> Vec<String> {
        let mut values = vec![String::new(); self.space.axes.len()];
        for ((value, axis), size) in values.iter_mut().zip(&self.space.axes).zip(&self.outline.sizes).rev() {
            *value = match &axis.values {
                AxisValues::List(items) => items[(index % size) as usize].clone(),
                AxisValues::Range { from, step, .. } => {
                    (from + step.unwrap_or_default() * Decimal::from(index % size)).normalize().to_string()
                }
            };
            index /= size;
        }
        values
    }

    /// Plays every combination into `sweep.csv`. There may be a million rows, so the result does not hold them: `take`
    /// is shown each in order. If the host is cancelled, the file has the rows that had finished.
    pub fn play(
        &self,
        host: &Host,
        out: &Path,
        mut take: impl FnMut(&SweepRow, &Summary),
    ) -> Result<SweepResult, Halt> {
        let mut file = SweepCsv::new(&self.outline, out)?;
        self.play_some(host, 0..self.outline.combinations(), |row, summary| {
            take(&row, &summary);
            file.add(&row)
        })?;
        file.keep(self.space.file.display().to_string(), self.warnings())
    }

    pub fn warnings(&self) -> Vec<Warning> {
        [self.space.warnings.clone(), self.outline.warnings()].concat()
    }

    /// Hands over the combinations with these indices in order, until the host is cancelled.
    pub(super) fn play_some(
        &self,
        host: &Host,
        indices: Range<u64>,
        mut take: impl FnMut(SweepRow, Summary) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let _progress = host.show_progress(Some((indices.end - indices.start) * self.outline.runs));
        let work = |index| {
            let values = self.values(index);
            let summary = Summary::of(host, &self.space.at(&values)?)?;
            let answers = self.outline.answers(&summary);
            Ok((SweepRow { values, runs: summary.runs, passed: summary.passed(), answers }, summary))
        };
        in_rounds(host, indices, work, |_, (row, summary)| take(row, summary))
    }
}

/// As [`Sweep::play`], for a sweep whose rows were played as shards.
pub fn merge(whole: &PartSet, out: &Path, mut take: impl FnMut(PartRow)) -> Result<SweepResult, Halt> {
    let header = whole.header();
    let mut file = SweepCsv::new(&header.outline, out)?;
    whole.rows(|stored| {
        file.add(&stored.row)?;
        take(stored);
        Ok(())
    })?;
    file.keep(header.scenario.clone(), header.outline.warnings())
}

/// The result of a whole sweep, apart from its rows. `sweep` and `merge` both give this, and so the same output.
pub struct SweepResult {
    /// The scenario's path, as it was typed.
    pub scenario: String,
    /// The folder of `sweep.csv`.
    pub out: PathBuf,
    /// How many combinations were played.
    pub finished: u64,
    pub warnings: Vec<Warning>,
}

struct SweepCsv {
    out: PathBuf,
    draft: CsvDraft,
    rows: u64,
}

impl SweepCsv {
    fn new(outline: &Outline, out: &Path) -> Result<Self, Halt> {
        Ok(Self { out: out.to_owned(), draft: CsvDraft::new(out.join(SWEEP_FILE), outline.header())?, rows: 0 })
    }

    fn add(&mut self, row: &SweepRow) -> Result<(), Halt> {
        self.rows += 1;
        self.draft.row(row.cells())
    }

    /// A sweep without a single row leaves an earlier file alone.
    fn keep(self, scenario: String, warnings: Vec<Warning>) -> Result<SweepResult, Halt> {
        if self.rows > 0 {
            self.draft.finish()?.keep()?;
        }
        Ok(SweepResult { scenario, out: self.out, finished: self.rows, warnings })
    }
}

/// How many values an axis has.
fn size(axis: &Axis) -> Result<u64, Halt> {
    match axis.values {
        AxisValues::List(ref items) => Ok(items.len() as u64),
        AxisValues::Range { from, to, step: Some(step) } => {
            let steps = (to - from).checked_div(step).and_then(|steps| u64::try_from(steps.floor()).ok());
            Ok(steps.unwrap_or(u64::MAX).saturating_add(1))
        }
        AxisValues::Range { from, to, .. } => {
            let error = Diagnostic::error(Code::Usage, None, format!("the range of `{}` needs a step", axis.path));
            Err(Halt::refusal(error.help(format!("write {from}..{to}:STEP"))))
        }
    }
}
