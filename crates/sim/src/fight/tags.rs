//! Tags: stacks of timed multipliers (A4).

use std::ops::Mul;

use aggro_rules::units::{Ratio, Ticks};

use super::Fight;
use crate::encounter::{ActorId, Tag, TagId};
use crate::event::Event;

/// The tags of one actor, in key order.
#[derive(Clone, Default)]
pub(crate) struct Tags<'e> {
    held: Vec<Held<'e>>,
    stunned: bool,
    unreachable: bool,
}

#[derive(Clone, Copy)]
struct Held<'e> {
    id: TagId,
    tag: &'e Tag,
    stacks: u32,
    until: Ticks,
}

impl Tags<'_> {
    #[inline]
    pub(crate) fn stacks(&self, tag: TagId) -> u32 {
        self.held.iter().find(|held| held.id == tag).map_or(0, |held| held.stacks)
    }

    #[inline]
    pub(super) fn acts(&self) -> bool {
        !self.stunned
    }

    #[inline]
    pub(super) fn reachable(&self) -> bool {
        !self.unreachable
    }

    /// `value` times one multiplier of each tag in turn.
    #[inline(always)]
    pub(super) fn scale<T: Mul<Ratio, Output = T>>(&self, mut value: T, multiplier: impl Fn(&Tag) -> Ratio) -> T {
        for held in &self.held {
            if multiplier(held.tag) != Ratio::ONE {
                let excess = (multiplier(held.tag) - Ratio::ONE).ten_thousandths().saturating_mul(held.stacks.into());
                value = value * (Ratio::ONE + Ratio::from_ten_thousandths(excess)).max(Ratio::ZERO);
            }
        }
        value
    }
}

impl Fight<'_> {
    /// Adds a stack and restarts the tag's one timer.
    pub(super) fn give_tag(&mut self, actor: ActorId, id: TagId, duration: Ticks) {
        let (tag, until, name) = (&self.encounter.tags[id], self.now + duration, self.actors[actor].name);
        let tags = &mut self.actors[actor].tags;
        let index = tags.held.binary_search_by_key(&id, |held| held.id).unwrap_or_else(|index| {
            tags.held.insert(index, Held { id, tag, stacks: 0, until });
            index
        });
        let stacks = tags.held[index].stacks.saturating_add(1).min(tag.max_stacks);
        tags.held[index] = Held { id, tag, stacks, until };
        self.note_tag_change(actor, tag);
        self.next_tag_end = self.next_tag_end.min(until);
        self.log.detail(|| Event::Tagged { actor: name, tag: id, stacks });
        if !tag.acts {
            self.interrupt(actor);
        }
    }

    pub(super) fn remove_tag(&mut self, actor: ActorId, tag: TagId) {
        self.remove_tags(actor, |held| held.id == tag);
    }

    pub(super) fn remove_all_tags(&mut self, actor: ActorId) {
        self.remove_tags(actor, |_| true);
    }

    #[inline]
    pub(super) fn end_tags(&mut self) {
        if self.now >= self.next_tag_end {
            self.end_due_tags();
        }
    }

    fn end_due_tags(&mut self) {
        let now = self.now;
        self.next_tag_end = Ticks::NEVER;
        let end = |fight: &mut Self, id: ActorId| {
            fight.remove_tags(id, |held| held.until <= now);
            let held = fight.actors[id].tags.held.iter();
            fight.next_tag_end = held.fold(fight.next_tag_end, |next, held| next.min(held.until));
        };
        self.for_each_member(end);
        self.for_each_creature(end);
    }

    fn remove_tags(&mut self, id: ActorId, unwanted: impl Fn(&Held) -> bool) {
        while let Some(place) = self.actors[id].tags.held.iter().position(&unwanted) {
            let held = self.actors[id].tags.held.remove(place);
            self.log.detail(|| Event::Untagged { actor: self.actors[id].name, tag: held.id });
            self.note_tag_change(id, held.tag);
        }
    }

    /// Most tags only multiply amounts, which changes nobody's plans.
    fn note_tag_change(&mut self, id: ActorId, tag: &Tag) {
        if tag.acts && tag.reachable && tag.speed == Ratio::ONE {
            return;
        }
        let Tags { held, stunned, unreachable } = &mut self.actors[id].tags;
        *stunned = held.iter().any(|held| !held.tag.acts);
        *unreachable = held.iter().any(|held| !held.tag.reachable);
        self.wake(id);
        if !tag.reachable && self.as_member(id).is_some() {
            self.wake_creatures();
        }
    }
}
