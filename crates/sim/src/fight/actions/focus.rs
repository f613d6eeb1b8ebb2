//! How a party member picks its target (A7).

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;

use super::select;
use crate::encounter::{ActorId, Encounter, Pick, Role, Selector};
use crate::fight::stage::{Actor, Stage};
use crate::words::State;

#[derive(Clone)]
pub(super) struct Focus {
    /// Each member's dice for a `random` focus, in party order.
    dice: Vec<Dice>,
    /// The next whole second on which a member may pick another target even if the layout stays as it is.
    next_due: Ticks,
}

/// A member picks its target on each whole second, and whenever it has none.
#[inline]
pub(super) fn is_due(member: &Actor, is_whole_second: bool) -> bool {
    member.target.is_none() || is_whole_second
}

impl Focus {
    pub(super) fn new(encounter: &Encounter, seed: Seed) -> Self {
        let dice = |member| Dice::new(seed, encounter.label_of(encounter.member_name(member)), Purpose::Pick);
        Self { dice: encounter.party().map(dice).collect(), next_due: Ticks::NEVER }
    }

    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.next_due
    }

    /// Starts step 3. Returns whether this is a whole second on which a member could pick differently.
    #[inline]
    pub(super) fn begin_step(&mut self, stage: &Stage) -> bool {
        if self.next_due <= stage.now() {
            self.next_due = Ticks::NEVER;
            return true;
        }
        stage.agenda().is_second_after_change(stage.now())
    }

    #[inline(never)]
    pub(super) fn choose_target(&mut self, stage: &mut Stage, id: ActorId) {
        let member = stage.actor(id);
        let Role::Member { focus, .. } = member.kind.role else { return };
        if !member.stands() {
            return;
        }
        let can_be_target = |other: ActorId| {
            let creature = stage.actor(other);
            !stage.is_member(other)
                && creature.stands()
                && creature.state != State::Evading
                && stage.sees_within(id, other, member.kind.sight)
        };
        let found = select::select(stage, Some(id), focus, can_be_target, &mut self.dice[id.index()]);
        // `weakest` depends on health and `random` on the dice, so they must pick again on the next whole second. Any
        // other focus picks the same creature until the layout changes.
        if let Selector::Among(Pick::Weakest | Pick::Random, among) = focus
            && select::candidates(stage, Some(id), among).len() > 1
        {
            self.next_due = stage.next_whole_second();
        }
        stage.set_target(id, found.first().copied());
    }
}
