//! The runs that have failed with other values. Bad dice are bad for most values, so playing those runs first soon shows
//! that a value fails.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use aggro_data::order::Order;

use crate::play::PlayedRun;
use crate::play::load::Variant;

/// Only so many of a batch's runs are remembered.
const REMEMBERED: u64 = 20_000;

/// For each expectation of one variant, how often each run has failed it.
#[derive(Clone, Default)]
pub(super) struct Suspects(BTreeMap<String, BTreeMap<u64, u32>>);

impl Suspects {
    pub(super) fn note(&mut self, variant: &Variant, number: u64, played: &PlayedRun) {
        let outcomes = variant.encounter.expectations.iter().zip(&played.failures);
        for (expectation, _) in
            outcomes.filter(|(_, failure)| failure.is_some() && number - variant.runs.start < REMEMBERED)
        {
            *self.0.entry(expectation.name.clone()).or_default().entry(number).or_default() += 1;
        }
    }

    /// The runs from `first` on that have failed this expectation, those that have most often first.
    pub(super) fn of(&self, expectation: &str, first: u64) -> Vec<u64> {
        let mut runs: Vec<_> = self.0.get(expectation).into_iter().flat_map(|runs| runs.range(first..)).collect();
        runs.order_by_key(|&(_, &failures)| Reverse(failures));
        runs.into_iter().map(|(&number, _)| number).collect()
    }
}
