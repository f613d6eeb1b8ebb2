//! The tags that one actor wears (A4, K1).

use std::ops::Mul;

use aggro_rules::units::{Ratio, Ticks};

use super::handle::Handle;
use crate::encounter::{Mark, Marks, Stimuli, Tag, TagId};

#[derive(Clone, Default)]
pub(in crate::fight) struct WornTags<'e> {
    /// In key order, which is the order in which their multipliers apply.
    worn: Vec<WornTag<'e>>,
    /// What all of them say of their wearer, and what they react to. These are read far more often than tags change.
    marks: Marks,
    stimuli: Stimuli,
    /// One for each tag with `diminishes` that the actor has ever worn.
    tolerances: Vec<Tolerance>,
}

#[derive(Clone, Copy)]
pub(in crate::fight) struct WornTag<'e> {
    pub(in crate::fight) id: TagId,
    pub(in crate::fight) tag: &'e Tag,
    pub(in crate::fight) stacks: u32,
    pub(in crate::fight) until: Ticks,
    pub(in crate::fight) giver: Option<Handle>,
}

/// How far a tag has diminished for one wearer.
#[derive(Clone, Copy)]
struct Tolerance {
    tag: TagId,
    times_given: usize,
    /// When the count starts over; `NEVER` while the tag is worn.
    resets_at: Ticks,
}

impl<'e> WornTags<'e> {
    pub(in crate::fight) fn all(&self) -> &[WornTag<'e>] {
        &self.worn
    }

    #[inline]
    pub(in crate::fight) fn get(&self, tag: TagId) -> Option<&WornTag<'e>> {
        self.worn.iter().find(|worn| worn.id == tag)
    }

    #[inline]
    pub(in crate::fight) fn stacks(&self, tag: TagId) -> u32 {
        self.get(tag).map_or(0, |worn| worn.stacks)
    }

    #[inline]
    pub(in crate::fight) fn has(&self, mark: Mark) -> bool {
        self.marks.contains(mark)
    }

    #[inline]
    pub(super) fn stimuli(&self) -> Stimuli {
        self.stimuli
    }

    pub(super) fn stunning_tag(&self) -> Option<TagId> {
        self.worn.iter().find(|worn| worn.tag.marks.contains(Mark::Stunned)).map(|worn| worn.id)
    }

    #[inline]
    pub(super) fn is_immune_to(&self, tag: TagId) -> bool {
        self.worn.iter().any(|worn| worn.tag.immune_to.contains(&tag))
    }

    /// Multiplies `value` by one multiplier of each tag in turn.
    #[inline(always)]
    pub(in crate::fight) fn scale<T: Mul<Ratio, Output = T>>(
        &self,
        mut value: T,
        multiplier: impl Fn(&Tag) -> Ratio,
    ) -> T {
        for worn in &self.worn {
            if multiplier(worn.tag) != Ratio::ONE {
                value = value * worn.stacked(multiplier(worn.tag));
            }
        }
        value
    }

    /// Whether any one tag's multiplier comes to 0.
    pub(in crate::fight) fn cancels(&self, multiplier: impl Fn(&Tag) -> Ratio) -> bool {
        self.worn.iter().any(|worn| worn.stacked(multiplier(worn.tag)) == Ratio::ZERO)
    }

    /// When the first of these tags runs out.
    pub(super) fn next_end(&self) -> Ticks {
        self.worn.iter().map(|worn| worn.until).min().unwrap_or(Ticks::NEVER)
    }

    /// How long a tag that is about to be given for `time` will last. Unless that is 0, this counts the giving.
    #[inline]
    pub(super) fn diminish(&mut self, id: TagId, tag: &Tag, time: Ticks, now: Ticks) -> Ticks {
        let Some(diminishing) = &tag.diminishes else { return time };
        let place = self.tolerances.iter().position(|tolerance| tolerance.tag == id).unwrap_or_else(|| {
            self.tolerances.push(Tolerance { tag: id, times_given: 0, resets_at: Ticks::NEVER });
            self.tolerances.len() - 1
        });
        let tolerance = &mut self.tolerances[place];
        if now >= tolerance.resets_at {
            tolerance.times_given = 0;
        }
        let share = diminishing.shares.iter().take(tolerance.times_given).next_back();
        let lasts = share.filter(|_| time != Ticks::NEVER).map_or(time, |&share| time * share);
        if lasts > Ticks::ZERO {
            tolerance.times_given += usize::from(time != Ticks::NEVER);
            tolerance.resets_at = Ticks::NEVER;
        }
        lasts
    }

    /// Adds the stacks of `given` to those that are worn, and restarts the one timer that they all share. Returns how
    /// many stacks there were, and how many there now are.
    pub(super) fn add(&mut self, given: WornTag<'e>) -> (u32, u32) {
        let place = self.worn.binary_search_by_key(&given.id, |worn| worn.id).unwrap_or_else(|place| {
            self.worn.insert(place, WornTag { stacks: 0, ..given });
            self.marks = self.marks.with(given.tag.marks);
            self.stimuli = self.stimuli.with(given.tag.upon.stimuli());
            place
        });
        let before = self.worn[place].stacks;
        self.worn[place] = WornTag { stacks: before.saturating_add(given.stacks).min(given.tag.max_stacks), ..given };
        (before, self.worn[place].stacks)
    }

    /// Takes up to `stacks` off the tag at this place of [`Self::all`], and returns how many are left.
    pub(super) fn take(&mut self, place: usize, stacks: u32, now: Ticks) -> u32 {
        let worn = &mut self.worn[place];
        worn.stacks = worn.stacks.saturating_sub(stacks);
        if worn.stacks > 0 {
            return worn.stacks;
        }
        let lost = self.worn.remove(place);
        (self.marks, self.stimuli) = self.worn.iter().fold(Default::default(), |(marks, stimuli), worn| {
            (worn.tag.marks.with(marks), worn.tag.upon.stimuli().with(stimuli))
        });
        if let Some(diminishing) = &lost.tag.diminishes
            && let Some(tolerance) = self.tolerances.iter_mut().find(|tolerance| tolerance.tag == lost.id)
        {
            tolerance.resets_at = now + diminishing.resets;
        }
        0
    }
}

impl WornTag<'_> {
    /// Stacks add up: two stacks of 1.1 make 1.2.
    #[inline(always)]
    fn stacked(&self, multiplier: Ratio) -> Ratio {
        let excess = (multiplier - Ratio::ONE).ten_thousandths().saturating_mul(self.stacks.into());
        (Ratio::ONE + Ratio::from_ten_thousandths(excess)).max(Ratio::ZERO)
    }
}
