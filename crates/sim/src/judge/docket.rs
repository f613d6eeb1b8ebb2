//! The questions whose answer a later tick could still change, and which of them are due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use aggro_rules::units::Ticks;

use super::interest::Interest;
use crate::fight::Fight;

/// Questions go by their index among the checks, or among the meters.
#[derive(Clone)]
pub(super) struct Docket {
    open: Vec<(usize, Interest)>,
    /// What any of the open questions is waiting for.
    interest: Interest,
    /// Those that wait for nothing but a tick, the earliest on top. They cost nothing until then.
    adjourned: BinaryHeap<Reverse<(Ticks, usize)>>,
}

impl Docket {
    /// All the questions are due at once.
    pub(super) fn new(questions: impl Iterator<Item = usize>) -> Self {
        let open = questions.map(|index| (index, Interest::AT_ONCE)).collect();
        Self { open, interest: Interest::AT_ONCE, adjourned: BinaryHeap::new() }
    }

    /// Makes every question due.
    pub(super) fn wake(&mut self) {
        let adjourned = self.adjourned.iter().map(|&Reverse((_, index))| index);
        *self = Self::new(self.open.iter().map(|&(index, _)| index).chain(adjourned));
    }

    /// Calls `observe` for each question that is due, and closes those for which it returns `None`. Returns what the
    /// others are waiting for.
    #[inline(always)]
    pub(super) fn hear(&mut self, fight: &Fight, mut observe: impl FnMut(usize) -> Option<Interest>) -> Interest {
        let mut place = self.open.len();
        if self.interest.is_due(fight) {
            (place, self.interest) = (0, Interest::NONE);
        }
        while self.next_hearing() <= fight.now()
            && let Some(Reverse((_, index))) = self.adjourned.pop()
        {
            self.open.push((index, Interest::AT_ONCE));
        }
        while let Some((index, interest)) = self.open.get_mut(place) {
            let index = *index;
            match if interest.is_due(fight) { observe(index) } else { Some(*interest) } {
                Some(next @ Interest { reads: Some(_), .. }) => {
                    (*interest, self.interest, place) = (next, self.interest.or(next), place + 1);
                }
                next => {
                    self.open.swap_remove(place);
                    self.adjourned.extend(next.map(|next| Reverse((next.until, index))));
                }
            }
        }
        self.interest.or(Interest::at(self.next_hearing()))
    }

    #[inline(always)]
    fn next_hearing(&self) -> Ticks {
        self.adjourned.peek().map_or(Ticks::NEVER, |&Reverse((tick, _))| tick)
    }
}
