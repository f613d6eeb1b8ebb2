//! The tags that one actor wears (A4).

use std::ops::Mul;

use aggro_rules::units::{Ratio, Ticks};

use crate::encounter::{Tag, TagId};

#[derive(Clone, Default)]
pub(in crate::fight) struct WornTags<'e> {
    /// In key order, which is the order in which their multipliers apply.
    worn: Vec<WornTag<'e>>,
    /// `is_stunned` and `is_unreachable` are read on most ticks, so they are cached whenever the tags change.
    is_stunned: bool,
    is_unreachable: bool,
}

#[derive(Clone, Copy)]
pub(super) struct WornTag<'e> {
    pub(super) id: TagId,
    pub(super) tag: &'e Tag,
    stacks: u32,
    pub(super) until: Ticks,
}

impl<'e> WornTags<'e> {
    #[inline]
    pub(in crate::fight) fn stacks(&self, tag: TagId) -> u32 {
        self.worn.iter().find(|worn| worn.id == tag).map_or(0, |worn| worn.stacks)
    }

    #[inline]
    pub(super) fn is_stunned(&self) -> bool {
        self.is_stunned
    }

    pub(super) fn stunning_tag(&self) -> Option<TagId> {
        self.worn.iter().find(|worn| !worn.tag.acts).map(|worn| worn.id)
    }

    #[inline]
    pub(super) fn is_reachable(&self) -> bool {
        !self.is_unreachable
    }

    /// Multiplies `value` by one multiplier of each tag in turn. Stacks add up: two stacks of 1.1 make 1.2.
    #[inline(always)]
    pub(in crate::fight) fn scale<T: Mul<Ratio, Output = T>>(
        &self,
        mut value: T,
        multiplier: impl Fn(&Tag) -> Ratio,
    ) -> T {
        for worn in &self.worn {
            if multiplier(worn.tag) != Ratio::ONE {
                let excess = (multiplier(worn.tag) - Ratio::ONE).ten_thousandths().saturating_mul(worn.stacks.into());
                value = value * (Ratio::ONE + Ratio::from_ten_thousandths(excess)).max(Ratio::ZERO);
            }
        }
        value
    }

    /// When the first of these tags runs out.
    pub(super) fn next_end(&self) -> Ticks {
        self.worn.iter().map(|worn| worn.until).min().unwrap_or(Ticks::NEVER)
    }

    /// Adds a stack, and restarts the one timer that all the stacks share. Returns how many stacks there now are.
    pub(super) fn add(&mut self, id: TagId, tag: &'e Tag, until: Ticks) -> u32 {
        let place = self.worn.binary_search_by_key(&id, |worn| worn.id).unwrap_or_else(|place| {
            self.worn.insert(place, WornTag { id, tag, stacks: 0, until });
            place
        });
        let stacks = self.worn[place].stacks.saturating_add(1).min(tag.max_stacks);
        self.worn[place] = WornTag { id, tag, stacks, until };
        self.is_stunned |= !tag.acts;
        self.is_unreachable |= !tag.reachable;
        stacks
    }

    /// Takes off the first tag that is `unwanted`, with all its stacks.
    pub(super) fn remove_first(&mut self, unwanted: impl Fn(&WornTag) -> bool) -> Option<WornTag<'e>> {
        let removed = self.worn.remove(self.worn.iter().position(unwanted)?);
        self.is_stunned = self.is_stunned && self.worn.iter().any(|worn| !worn.tag.acts);
        self.is_unreachable = self.is_unreachable && self.worn.iter().any(|worn| !worn.tag.reachable);
        Some(removed)
    }
}
