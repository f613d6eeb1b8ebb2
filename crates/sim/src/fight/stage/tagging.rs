//! Giving and taking tags and shields, and ending them when their time has come (A4, E1, K1).

use aggro_rules::units::{Points, Ratio, Ticks};

use super::Stage;
use super::cues::{Cue, Occasion};
use super::tags::WornTag;
use crate::encounter::{ActorId, GroupId, Mark, Stimulus, Tag, TagGrant, TagId};
use crate::event::Event;
use crate::expr::Number;

/// What says whether a tick has to look through everyone's tags.
#[derive(Clone)]
pub(super) struct TagTimers {
    /// No tag or shield runs out before this tick.
    next_end: Ticks,
    /// How many tags with `lasts_while` are being worn.
    conditional: u32,
    /// The creatures that have gained or lost a tag with `table_frozen`, and whose tables have not been told.
    refrozen: Vec<ActorId>,
}

impl TagTimers {
    pub(super) fn new() -> Self {
        Self { next_end: Ticks::NEVER, conditional: 0, refrozen: Vec::new() }
    }

    #[inline]
    pub(super) fn next_end(&self) -> Ticks {
        self.next_end
    }

    pub(super) fn wake(&mut self) {
        self.next_end = Ticks::ZERO;
    }
}

impl<'e> Stage<'e> {
    /// Returns false if the actor is immune to the tag, or the tag has diminished to nothing.
    pub(in crate::fight) fn add_tag(&mut self, id: ActorId, grant: TagGrant, giver: Option<ActorId>) -> bool {
        let (tag, tags) = (&self.encounter.tags[grant.tag], &mut self.actors[id].tags);
        let immune = tags.is_immune_to(grant.tag);
        let lasts = if immune { Ticks::ZERO } else { tags.diminish(grant.tag, tag, grant.lasts, self.now) };
        if lasts == Ticks::ZERO {
            self.log_detail(|stage| Event::TagRefused { actor: stage.actors[id].name, tag: grant.tag, immune });
            return false;
        }
        let giver = giver.map(|giver| self.handle(giver));
        self.wear(id, WornTag { id: grant.tag, tag, stacks: grant.stacks, until: self.now + lasts, giver });
        true
    }

    #[inline]
    pub(super) fn add_innate_tags(&mut self, id: ActorId) {
        for &tag in &self.actors[id].kind.tags {
            self.wear(
                id,
                WornTag { id: tag, tag: &self.encounter.tags[tag], stacks: 1, until: Ticks::NEVER, giver: None },
            );
        }
    }

    fn wear(&mut self, id: ActorId, given: WornTag<'e>) {
        let (before, stacks) = self.actors[id].tags.add(given);
        self.tag_timers.next_end = self.tag_timers.next_end.min(given.until);
        if let Some(guard) = &given.tag.lasts_while {
            self.tag_timers.conditional += u32::from(before == 0);
            self.agenda.listen(guard.reads, None);
        }
        self.wake_for_tag(id, given.tag);
        self.log_detail(|stage| Event::Tagged { actor: stage.actors[id].name, tag: given.id, stacks });
    }

    /// Takes up to that many stacks.
    pub(in crate::fight) fn remove_tag(&mut self, id: ActorId, tag: TagId, stacks: u32) {
        if let Some(place) = self.actors[id].tags.all().iter().position(|worn| worn.id == tag) {
            self.take_stacks(id, place, stacks);
        }
    }

    /// Takes what going down, leaving and evading take: the shield, and all tags but those that the actor's kind wears.
    pub(in crate::fight) fn strip(&mut self, id: ActorId) {
        let innate = &self.actors[id].kind.tags;
        while let Some(place) = self.actors[id].tags.all().iter().position(|worn| !innate.contains(&worn.id)) {
            self.take_stacks(id, place, u32::MAX);
        }
        self.remove_shield(id);
    }

    fn take_stacks(&mut self, id: ActorId, place: usize, stacks: u32) {
        let worn = self.actors[id].tags.all()[place];
        let left = self.actors[id].tags.take(place, stacks, self.now);
        self.tag_timers.conditional -= u32::from(left == 0 && worn.tag.lasts_while.is_some());
        self.log_detail(|stage| Event::Untagged { actor: stage.actors[id].name, tag: worn.id, left });
        self.wake_for_tag(id, worn.tag);
    }

    pub(in crate::fight) fn give_shield(&mut self, id: ActorId, amount: Points, lasts: Ticks) {
        let actor = &mut self.actors[id];
        (actor.shield, actor.shield_until) = (amount, self.now + lasts);
        self.tag_timers.next_end = self.tag_timers.next_end.min(actor.shield_until);
        self.log_detail(|stage| Event::Shielded { actor: stage.actors[id].name, amount });
    }

    /// Lets an actor's shield take what it can of `damage`, and returns the rest.
    #[inline(never)]
    pub(super) fn absorb(&mut self, by: Option<ActorId>, id: ActorId, damage: Points) -> Points {
        let amount = damage.min(self.actors[id].shield);
        self.actors[id].shield -= amount;
        if amount > Points::ZERO {
            self.log_detail(|stage| Event::Absorbed { by: stage.name_of(by), actor: stage.actors[id].name, amount });
        }
        damage - amount
    }

    fn remove_shield(&mut self, id: ActorId) {
        self.actors[id].shield_until = Ticks::NEVER;
        if std::mem::take(&mut self.actors[id].shield) > Points::ZERO {
            self.log_detail(|stage| Event::Shielded { actor: stage.actors[id].name, amount: Points::ZERO });
        }
    }

    /// Whether step 1 of this tick may take anyone's tag or shield.
    #[inline]
    pub(in crate::fight) fn may_end_tags(&self) -> bool {
        self.now >= self.tag_timers.next_end || self.has_conditional_tags()
    }

    #[inline]
    pub(in crate::fight) fn has_conditional_tags(&self) -> bool {
        self.tag_timers.conditional > 0
    }

    /// The downed are looked at too, since they keep the tags of their kind, and those may have been given an end.
    pub(in crate::fight) fn end_due_tags(&mut self) {
        if self.now < self.tag_timers.next_end {
            return;
        }
        self.tag_timers.next_end = Ticks::NEVER;
        for side in [GroupId::PARTY, GroupId::CREATURES] {
            for place in 0..self.group(side).len() {
                self.end_due_tags_of(self.group(side)[place]);
            }
        }
    }

    #[inline]
    fn end_due_tags_of(&mut self, id: ActorId) {
        while let Some(place) = self.actors[id].tags.all().iter().position(|worn| worn.until <= self.now) {
            let worn = self.actors[id].tags.all()[place];
            self.take_stacks(id, place, u32::MAX);
            if worn.tag.upon.stimuli().contains(Stimulus::Expired) {
                let occasion = Occasion { amount: Some(Number::whole(worn.stacks)), ..Occasion::default() };
                let reactions = worn.tag.upon.to(Stimulus::Expired).map(|reaction| (reaction, worn.giver)).collect();
                self.cues.raise(Stimulus::Expired, Cue { owner: self.handle(id), occasion, reactions }, &mut self.log);
            }
        }
        if self.actors[id].shield_until <= self.now {
            self.remove_shield(id);
        }
        let actor = &self.actors[id];
        self.tag_timers.next_end = self.tag_timers.next_end.min(actor.tags.next_end()).min(actor.shield_until);
    }

    /// A creature whose table may have to be frozen or thawed.
    #[inline]
    pub(in crate::fight) fn next_refrozen(&mut self) -> Option<ActorId> {
        self.tag_timers.refrozen.pop()
    }

    fn wake_for_tag(&mut self, id: ActorId, tag: &Tag) {
        // Every field is named, so that whoever adds one must decide here whether it wakes anybody. Those that are left
        // out are read when they apply.
        let Tag {
            marks,
            speed,
            key: _,
            max_stacks: _,
            damage_taken: _,
            damage_dealt: _,
            healing_taken: _,
            taunt_taken: _,
            threat: _,
            immune_to: _,
            diminishes: _,
            lasts_while: _,
            upon: _,
        } = *tag;
        let concerns_creatures =
            [Mark::Unreachable, Mark::Hidden, Mark::LastResort].iter().any(|&mark| marks.contains(mark));
        if concerns_creatures
            || marks.contains(Mark::Stunned)
            || marks.contains(Mark::BeyondMelee)
            || speed != Ratio::ONE
        {
            self.wake(id);
        }
        if concerns_creatures && self.is_member(id) {
            self.wake_creatures();
        }
        if marks.contains(Mark::TableFrozen) {
            self.tag_timers.refrozen.push(id);
        }
    }
}
