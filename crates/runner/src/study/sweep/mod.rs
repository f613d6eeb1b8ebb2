//! Every combination of some values, each over the scenario's runs and on the same dice.

mod grid;
pub mod shard;
mod survey;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use serde_json::Value;

use aggro_data::order::Gather;

use self::grid::Grid;
use super::space::Space;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::Variant;
use crate::play::{Summary, in_rounds};
use crate::store::SWEEP_FILE;
use crate::store::destination::{Destination, Placement, result_path};
use crate::store::drafts::{CsvDraft, Drafts, Written};
use crate::store::outline::{Outline, Particulars, SweepRow};
use crate::store::parts::{PartRow, PartSet};

/// A sweep that has been planned, and can be played whole or in shards.
pub struct Sweep<'a> {
    space: &'a Space,
    grid: Grid<'a>,
    pub outline: Outline,
    total_runs: u64,
}

/// What one combination came to, or why it could not be played.
pub type Combination<'a> = Result<(&'a Variant, &'a Summary), &'a Halt>;

/// Gives the `summary` and the `caveats` of a [`PartRow`]. `merge` has no scenario, so a row must hold its own words.
pub trait Describe: Fn(Combination) -> (Value, Vec<Value>) + Sync {}

impl<F: Fn(Combination) -> (Value, Vec<Value>) + Sync> Describe for F {}

impl<'a> Sweep<'a> {
    /// It is an error if no combination is valid, or if they have too many runs in all.
    pub fn plan(host: &Host, space: &'a Space) -> Result<Self, Halt> {
        let grid = Grid::of(&space.axes)?;
        let (outline, total_runs) = survey::outline(host, space, &grid)?;
        Ok(Self { space, grid, outline, total_runs })
    }

    /// Plays every combination into a draft of `sweep.csv`. There may be a million rows, so the result does not hold
    /// them: `take` is given each in order. If the host is cancelled, the file has the rows that had finished.
    pub fn play(
        &self,
        host: &Host,
        out: &Destination,
        describe: impl Describe,
        mut take: impl FnMut(PartRow),
    ) -> Result<(SweepResult, Vec<Written>), Halt> {
        let mut file = SweepCsv::new(&self.outline, out, &survey::input_files(self.space, &self.grid).concat())?;
        self.play_some(host, 0..self.outline.combinations(), describe, |played| {
            file.add(&played.row)?;
            take(played);
            Ok(())
        })?;
        file.finish(self.particulars())
    }

    fn particulars(&self) -> Particulars {
        let Space { file, settings, .. } = self.space;
        Particulars {
            scenario: file.display().to_string(),
            aggro: env!("CARGO_PKG_VERSION").to_owned(),
            flags: flags(self.space),
            seed: self.space.at(&[]).ok().map(|variant| variant.encounter.seed),
            data: settings.data.iter().map(|folder| folder.display().to_string()).collect(),
        }
    }

    /// Hands over the combinations with these numbers in order, until the host is cancelled.
    fn play_some(
        &self,
        host: &Host,
        numbers: Range<u64>,
        describe: impl Describe,
        mut take: impl FnMut(PartRow) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let share = (numbers.end - numbers.start) * self.total_runs / self.outline.combinations();
        let _progress = host.show_progress(Some(share));
        let work = |number| {
            let values = self.grid.values(number);
            let played = self.space.at(&values).and_then(|variant| Ok((Summary::of(host, &variant)?, variant)));
            let (runs, passed, answers) = match &played {
                Ok((summary, _)) => (summary.runs, summary.passed(), self.outline.answers(summary)),
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                Err(_) => (0, false, vec![None; self.outline.questions.count()]),
            };
            let (summary, caveats) = describe(played.as_ref().map(|(summary, variant)| (variant, summary)));
            Ok(PartRow { row: SweepRow { values, runs, passed, answers }, summary, caveats })
        };
        in_rounds(host, numbers, work, |_, played| take(played))
    }
}

/// The values of each flag that was given and that can change a result.
fn flags(Space { settings, axes, variant, .. }: &Space) -> BTreeMap<String, Vec<String>> {
    let number = |number: Option<u64>| number.iter().map(u64::to_string).collect();
    let flags: [(_, Vec<_>); 6] = [
        ("--set", settings.overrides.iter().map(|setting| setting.text.clone()).collect()),
        ("--vary", axes.iter().map(ToString::to_string).collect()),
        ("--variant", vec![variant.clone()]),
        ("--seed", number(settings.seed)),
        ("--runs", number(settings.runs)),
        ("--run", number(settings.only_run)),
    ];
    flags.into_iter().filter(|(_, values)| !values.is_empty()).map(|(flag, values)| (flag.to_owned(), values)).gather()
}

/// As [`Sweep::play`], for a sweep whose rows were played as shards.
pub fn merge(
    whole: &PartSet,
    out: &Destination,
    mut take: impl FnMut(PartRow),
) -> Result<(SweepResult, Vec<Written>), Halt> {
    let header = whole.header();
    let mut file = SweepCsv::new(&header.outline, out, &whole.paths())?;
    whole.rows(|stored| {
        file.add(&stored.row)?;
        take(stored);
        Ok(())
    })?;
    file.finish(header.particulars())
}

/// The result of a whole sweep, apart from its rows. `sweep` and `merge` both give this, and so the same output.
pub struct SweepResult {
    pub particulars: Particulars,
    /// Where the rows go; `None` if not one combination was played, which leaves an earlier file alone.
    pub file: Option<PathBuf>,
    pub placement: Placement,
    /// How many combinations were finished, valid or not.
    pub finished: u64,
}

struct SweepCsv<'a> {
    out: &'a Destination,
    draft: CsvDraft,
    combinations: u64,
    rows: u64,
    has_results: bool,
}

impl<'a> SweepCsv<'a> {
    fn new(outline: &Outline, out: &'a Destination, inputs: &[PathBuf]) -> Result<Self, Halt> {
        let path = out.folder.join(SWEEP_FILE);
        out.spare(inputs, [path.clone()])?;
        let draft = CsvDraft::new(Drafts::in_folder(&out.folder)?.begin(path)?, outline.header())?;
        Ok(Self { out, draft, combinations: outline.combinations(), rows: 0, has_results: false })
    }

    fn add(&mut self, row: &SweepRow) -> Result<(), Halt> {
        self.rows += 1;
        self.has_results |= !row.is_invalid();
        self.draft.row(row.cells())
    }

    fn finish(self, particulars: Particulars) -> Result<(SweepResult, Vec<Written>), Halt> {
        let (is_whole, mut file) = (self.rows == self.combinations, self.draft.finish()?);
        let usual = file.path.clone();
        file.path = result_path(&usual, is_whole);
        let written = Vec::from_iter(self.has_results.then_some(file));
        let placement = self.out.place(&written, &[usual], self.has_results, is_whole);
        let file = written.first().map(|file| file.path.clone());
        Ok((SweepResult { particulars, file, placement, finished: self.rows }, written))
    }
}
