//! The totals that a scenario's expressions have asked for so far, each once.

use std::collections::BTreeMap;

use aggro_sim::encounter::{Counter, CounterId, IdVec};

use crate::order::Gather;

#[derive(Default)]
pub(crate) struct Counters(BTreeMap<Counter, CounterId>);

impl Counters {
    pub(super) fn id_of(&mut self, counter: Counter) -> CounterId {
        let next = CounterId::new(self.0.len());
        *self.0.entry(counter).or_insert(next)
    }

    pub(crate) fn into_list(self) -> IdVec<CounterId, Counter> {
        let by_id: BTreeMap<_, _> = self.0.into_iter().map(|(counter, id)| (id, counter)).gather();
        by_id.into_values().collect()
    }
}
