//! An actor's turn in step 3 or 5 (A5): it lands a cast that is due, starts the first ability that it can, and notes
//! when its next turn is worth taking.

use aggro_rules::units::Ticks;

use super::Fight;
use crate::encounter::{ActorId, Selector};
use crate::expr::Reads;

impl Fight<'_> {
    /// Step 3.
    #[inline]
    pub(super) fn let_party_act(&mut self) {
        let all_look_about = self.agenda.whole_second <= self.now;
        if all_look_about {
            self.agenda.whole_second = Ticks::NEVER;
        }
        let (mut index, mut earliest) = (0, Ticks::NEVER);
        let mut looks_about = all_look_about || self.is_astir();
        while let Some(&(mut turn)) = self.agenda.party_turns.get(index) {
            let id = ActorId::new(index);
            if turn <= self.now || (looks_about && self.minds_the_layout(id)) {
                self.land_cast(id);
                if (looks_about || self.is_astir()) && self.is_due_to_refocus(id) {
                    self.refocus(id);
                }
                turn = self.act(id);
                self.agenda.party_turns[index] = turn;
                looks_about |= self.is_astir();
            }
            (index, earliest) = (index + 1, earliest.min(turn));
        }
        self.agenda.play_by(earliest);
    }

    #[inline]
    fn is_due_to_refocus(&self, member: ActorId) -> bool {
        self.actors[member].target.is_none() || self.is_whole_second()
    }

    /// Whether a change of layout may give a member another target, or something to do.
    #[inline]
    fn minds_the_layout(&self, member: ActorId) -> bool {
        self.kits[member].busy_until <= self.now || self.is_due_to_refocus(member)
    }

    #[inline]
    pub(super) fn take_creatures_turn(&mut self, id: ActorId) {
        self.land_cast(id);
        self.actors[id].awaited_range = None;
        let next = self.act(id);
        self.agenda.creature_turns.set(id, next);
    }

    /// Starts an ability if it can, and gives the tick of its next turn.
    fn act(&mut self, id: ActorId) -> Ticks {
        let (actor, kit) = (&self.actors[id], &self.kits[id]);
        let free_at = kit.busy_until.max(actor.start);
        if !actor.can_act() || self.is_between_decisions(id) {
            kit.cast_lands().unwrap_or(Ticks::NEVER)
        } else if self.now < free_at {
            kit.cast_lands().unwrap_or(free_at)
        } else if self.start_an_ability(id) {
            self.kits[id].cast_lands().unwrap_or(self.kits[id].busy_until)
        } else {
            self.wait_for_a_chance(id)
        }
    }

    /// For an actor that is free and could start nothing. A new target wakes it in any case.
    #[inline(never)]
    fn wait_for_a_chance(&mut self, id: ActorId) -> Ticks {
        let (actor, struck) = (&self.actors[id], self.struck_by(id));
        let (mut first_ready, mut awaited_range, mut reads) = (Ticks::NEVER, None, None);
        for (ability, ready_at) in actor.kind.abilities.iter().zip(self.kits[id].ready_at()) {
            let is_far = |target: ActorId| !actor.pos.is_within(self.actors[target].pos, ability.range);
            if ready_at > self.now {
                first_ready = first_ready.min(ready_at);
            } else if ability.on == Selector::Target && struck.is_none_or(is_far) {
                awaited_range = awaited_range.max(Some(ability.range));
            } else {
                reads = reads.max(Some(ability.when.as_ref().map_or(Reads::Layout, |guard| guard.reads)));
            }
        }
        self.actors[id].awaited_range = awaited_range;
        if let Some(reads) = reads {
            self.agenda.listen(reads, Some(id));
        }
        first_ready
    }
}
