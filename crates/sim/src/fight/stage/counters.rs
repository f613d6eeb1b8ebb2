//! The totals that expressions ask for by name, such as `damage(ogre, party)` (V5).

use super::actor::Actor;
use crate::encounter::{ActionName, Counted, CounterId, Encounter, IdVec, Subject};
use crate::expr::{Number, Operator};

#[derive(Clone)]
pub(super) struct Counters(IdVec<CounterId, Number>);

/// Something that counters may count.
#[derive(Clone, Copy)]
pub(super) struct Deed<'a, 'e> {
    pub(super) from: Option<&'a Actor<'e>>,
    pub(super) to: &'a Actor<'e>,
    pub(super) action: Option<ActionName>,
}

impl Counters {
    pub(super) fn new(encounter: &Encounter) -> Self {
        Self(vec![Number::ZERO; encounter.counters.len()].into())
    }

    pub(super) fn get(&self, id: CounterId) -> Number {
        self.0[id]
    }

    /// `amounts` are what the deed adds to each kind of total.
    #[inline(always)]
    pub(super) fn add(&mut self, encounter: &Encounter, deed: Deed, amounts: &[(Counted, Number)]) {
        for (total, counter) in self.0.iter_mut().zip(&encounter.counters) {
            if counter.action.is_none_or(|name| deed.action == Some(name))
                && let Some(&(_, amount)) = amounts.iter().find(|&&(counted, _)| counted == counter.counted)
                && includes(counter.to, deed.to)
                && counter.from.is_none_or(|subject| deed.from.is_some_and(|from| includes(subject, from)))
            {
                *total = total.apply(Operator::Add, amount);
            }
        }
    }
}

#[inline(always)]
fn includes(subject: Subject, actor: &Actor) -> bool {
    match subject {
        Subject::Actor(name) => actor.name == name,
        Subject::Group(group) => actor.kind.is_in(group),
    }
}
