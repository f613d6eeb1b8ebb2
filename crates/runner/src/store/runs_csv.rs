//! `runs.csv`: a row for each run of each variant.

use crate::halt::Halt;
use crate::play::PlayedRun;
use crate::play::load::Variant;
use crate::store::drafts::{CsvDraft, Draft, Written};
use crate::store::questions::Questions;

pub(crate) struct RunsCsv {
    file: CsvDraft,
    /// For each variant: its name, and where it has each column's expectation and measure.
    variants: Vec<(String, [Vec<Option<usize>>; 2])>,
}

impl RunsCsv {
    pub(crate) fn new(file: Draft, variants: &[&Variant]) -> Result<Self, Halt> {
        let questions = Questions::of(variants.iter().map(|variant| &variant.encounter));
        let file = CsvDraft::new(file, questions.header(&["variant", "run"]))?;
        Ok(Self {
            file,
            variants: variants
                .iter()
                .map(|variant| (variant.name.clone(), questions.places_in(&variant.encounter)))
                .collect(),
        })
    }

    /// `results` has an item for each variant, which is `None` if the variant has no such run.
    pub(crate) fn add(&mut self, run: u64, results: &[Option<PlayedRun>]) -> Result<(), Halt> {
        let mut played = results.iter().enumerate().filter_map(|(variant, played)| Some((variant, played.as_ref()?)));
        played.try_for_each(|(variant, played)| self.add_row(variant, run, played))
    }

    fn add_row(&mut self, variant: usize, run: u64, played: &PlayedRun) -> Result<(), Halt> {
        let (name, [expectations, measures]) = &self.variants[variant];
        let verdicts =
            expectations.iter().map(|place| place.map(|at| u8::from(played.failures[at].is_none()).to_string()));
        let values = measures.iter().map(|place| place.and_then(|at| played.values[at]).map(|value| value.to_string()));
        self.file.row(
            [name.clone(), run.to_string()].into_iter().chain(verdicts.chain(values).map(Option::unwrap_or_default)),
        )
    }

    pub(crate) fn finish(self) -> Result<Written, Halt> {
        self.file.finish()
    }
}
