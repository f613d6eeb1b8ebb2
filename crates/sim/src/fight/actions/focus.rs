//! How a party member picks its target (A7).

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;

use super::action::Viewpoint;
use super::select;
use crate::encounter::{ActorId, Encounter, Kind, Pick, Role, Selector};
use crate::fight::stage::{Actor, Stage};
use crate::fight::world::World;
use crate::reasons::Unfitness;
use crate::words::State;

#[derive(Clone)]
pub(super) struct Focus {
    /// Each member's dice for a `random` focus, in party order.
    dice: Vec<Dice>,
    /// The next whole second on which a member may pick another target even if the layout stays as it is.
    next_due: Ticks,
    /// Whether any focus is ranked. Such a one may pick differently whatever has changed, and not only the layout.
    pub(super) has_rankings: bool,
}

/// A member picks its target on each whole second, and whenever it has none.
#[inline]
pub(super) fn is_due(member: &Actor, is_whole_second: bool) -> bool {
    member.target.is_none() || is_whole_second
}

impl Focus {
    pub(super) fn new(encounter: &Encounter, seed: Seed) -> Self {
        let dice = |member| Dice::new(seed, encounter.label_of(encounter.member_name(member)), Purpose::Pick);
        let is_ranked = |kind: &Kind| matches!(&kind.role, Role::Member { focus, .. } if focus.reads().is_some());
        Self {
            dice: encounter.party().map(dice).collect(),
            next_due: Ticks::NEVER,
            has_rankings: encounter.kinds.iter().any(is_ranked),
        }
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
    pub(super) fn choose_target(&mut self, world: &mut World, id: ActorId) {
        let (stage, member, view) = (&world.stage, world.stage.actor(id), Viewpoint::of(Some(id)));
        let Role::Member { focus, .. } = &member.kind.role else { return };
        if !member.stands() {
            return;
        }
        let accept = |other| is_attackable(stage, other) && stage.sees_within(id, other, member.kind.sight);
        let found = select::select(world, &view, focus, accept, &mut self.dice[id.index()]);
        // These depend on health, the dice or an expression, so they must pick again on the next whole second. Any
        // other focus picks the same creature until the layout changes.
        let is_restless = |part: &Selector| match part {
            Selector::Among(Pick::Weakest | Pick::Random, among) => {
                select::candidates(stage, Some(id), *among).len() > 1
            }
            other => matches!(other, Selector::Ranked(_)),
        };
        if focus.parts().iter().any(is_restless) {
            self.next_due = stage.next_whole_second();
        }
        let target = found.first().copied();
        if self.has_rankings
            && let Some(reads) = focus.reads()
        {
            if target != member.target {
                select::log_rankings(world, &view, focus, None, target.as_slice(), |world, other| {
                    unfitness(&world.stage, id, other)
                });
            }
            if target.is_none() {
                world.stage.agenda_mut().listen(reads, Some(id));
            }
        }
        world.stage.set_target(id, target);
    }
}

#[inline(always)]
fn is_attackable(stage: &Stage, id: ActorId) -> bool {
    !stage.is_member(id) && stage.actor(id).stands() && stage.actor(id).state != State::Evading
}

fn unfitness(stage: &Stage, member: ActorId, other: ActorId) -> Option<Unfitness> {
    let actor = stage.actor(member);
    Unfitness::first_of([
        (is_attackable(stage, other), Unfitness::WrongState),
        (actor.pos.is_within(stage.actor(other).pos, actor.kind.sight), Unfitness::OutOfRange),
        (stage.sees(member, other), Unfitness::OutOfSight),
    ])
}
