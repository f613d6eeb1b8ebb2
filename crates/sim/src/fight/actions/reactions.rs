//! Reactions: whether one fires when its event comes, and on whom it lands, at once or after its delay (R1, R3, R4).

use std::collections::BTreeMap;

use aggro_rules::dice::Purpose;
use aggro_rules::units::Ticks;

use super::action::{Action, Viewpoint};
use super::performer::Performer;
use super::select::{self, Actors, can_receive};
use super::splash;
use crate::encounter::{ActorId, Cause, ReactionId, Selector};
use crate::event::Event;
use crate::fight::stage::{Cue, Handle, Limit, Occasion, OnDemand, Stage};
use crate::fight::world::World;
use crate::reasons::Response;
use crate::words::State;

#[derive(Clone)]
pub(super) struct Reactions {
    /// When each of an owner's reactions may fire again.
    ready_at: OnDemand<BTreeMap<ReactionId, Ticks>>,
    /// By the tick on which they land, and then oldest first.
    delayed: BTreeMap<(Ticks, u64), Delayed>,
    /// How many have been delayed in all, which numbers them.
    delays: u64,
    next_due: Ticks,
}

/// One reaction's turn to answer one event.
#[derive(Clone)]
struct Turn {
    reaction: ReactionId,
    owner: Handle,
    occasion: Occasion,
}

#[derive(Clone)]
struct Delayed {
    turn: Turn,
    /// How often its owner had gone down when it fired.
    downs: u64,
}

impl Reactions {
    pub(super) fn new() -> Self {
        Self { ready_at: OnDemand::default(), delayed: BTreeMap::new(), delays: 0, next_due: Ticks::NEVER }
    }

    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.next_due
    }

    /// Handles the events that wait, and those that this raises. Call it whenever an action has finished.
    #[inline(always)]
    pub(super) fn answer_cues<'e>(&mut self, world: &mut World<'e>, performer: &mut Performer<'e>) {
        if world.stage.has_cues() {
            self.answer_all(world, performer);
        }
    }

    #[inline(never)]
    fn answer_all<'e>(&mut self, world: &mut World<'e>, performer: &mut Performer<'e>) {
        while let Some(Cue { owner, occasion, reactions }) = world.stage.next_cue() {
            for (reaction, giver) in reactions {
                let turn = Turn { reaction, owner, occasion: Occasion { giver, ..occasion.clone() } };
                match self.consider(world, performer, &turn) {
                    Ok(owner) => land(world, performer, &turn, owner),
                    Err(response) => turn.report(&mut world.stage, response),
                }
            }
        }
    }

    /// Returns the owner if the reaction is to land now, and otherwise why it is not.
    fn consider(&mut self, world: &mut World, performer: &mut Performer, turn: &Turn) -> Result<ActorId, Response> {
        let (stage, now) = (&world.stage, world.stage.now());
        let reaction = &stage.encounter().reactions[turn.reaction];
        let owner = stage
            .resolve(turn.owner)
            .filter(|&owner| stage.actor(owner).state != State::Gone)
            .ok_or(Response::OwnerGone)?;
        let ready_at = (reaction.cooldown.max() > Ticks::ZERO)
            .then(|| self.ready_at.of(turn.owner).entry(turn.reaction).or_default());
        if let Some(&until) = ready_at.as_deref().filter(|&&until| until > now) {
            return Err(Response::OnCooldown { until });
        }
        let (view, luck) = (turn.viewpoint(owner), &mut performer.ongoing.luck);
        let action = Action { who: None, effects: &reaction.effects, cause: Cause::Reaction(turn.reaction) };
        if reaction.when.as_ref().is_some_and(|when| !when.holds(view.scope(world, None))) {
            return Err(Response::WhenFailed);
        }
        if !luck.allows(stage, action, &view, reaction.chance) {
            return Err(Response::ChanceFailed);
        }
        if ready_at.is_none() && reaction.delay.max() == Ticks::ZERO {
            return Ok(owner);
        }
        let dice = luck.dice(stage, action, &view, Purpose::Duration);
        if let Some(ready_at) = ready_at {
            *ready_at = now + dice.ticks(reaction.cooldown);
        }
        match dice.ticks(reaction.delay) {
            Ticks::ZERO => Ok(owner),
            _ if !stage.actor(owner).stands() => Err(Response::Dropped),
            delay => {
                self.postpone(&mut world.stage, turn, owner, now + delay);
                Err(Response::Delayed { until: now + delay })
            }
        }
    }

    fn postpone(&mut self, stage: &mut Stage, turn: &Turn, owner: ActorId, until: Ticks) {
        if self.delayed.len() >= Limit::MAX_DELAYED as usize {
            stage.exceed(Limit::Delayed);
            stage.blame(Cause::Reaction(turn.reaction));
        } else if until <= stage.encounter().length {
            self.delays += 1;
            self.delayed
                .insert((until, self.delays), Delayed { turn: turn.clone(), downs: stage.actor(owner).totals.downs });
            self.next_due = self.next_due.min(until);
        }
    }

    /// Lands the delayed reactions that are due, in step 2 after the pulses.
    #[inline(never)]
    pub(super) fn land_due<'e>(&mut self, world: &mut World<'e>, performer: &mut Performer<'e>) {
        while let Some(due) = self.delayed.first_entry().filter(|entry| entry.key().0 <= world.stage.now()) {
            let (Delayed { turn, downs }, stage) = (due.remove(), &mut world.stage);
            let has_stood = |&owner: &ActorId| stage.actor(owner).stands() && stage.actor(owner).totals.downs == downs;
            match stage.resolve(turn.owner).filter(has_stood) {
                Some(owner) => land(world, performer, &turn, owner),
                None => turn.report(stage, Response::Dropped),
            }
            self.answer_cues(world, performer);
        }
        self.next_due = self.delayed.keys().next().map_or(Ticks::NEVER, |&(tick, _)| tick);
    }
}

impl Turn {
    fn viewpoint(&self, owner: ActorId) -> Viewpoint<'_> {
        Viewpoint { own: Some(owner), occasion: &self.occasion, is_ability: false }
    }

    fn report(&self, stage: &mut Stage, response: Response) {
        let Self { reaction, owner, occasion } = self;
        stage.coverage_mut().note_response(*reaction, response);
        stage.log_detail(|_| Event::Reacted {
            owner: owner.name,
            reaction: *reaction,
            other: occasion.other.map(|other| other.name),
            response,
        });
    }
}

fn land<'e>(world: &mut World<'e>, performer: &mut Performer<'e>, turn: &Turn, owner: ActorId) {
    if world.stage.overrun().is_some() {
        return;
    }
    let (reaction, view) = (&world.stage.encounter().reactions[turn.reaction], turn.viewpoint(owner));
    let (on, effects, cause) = (&reaction.on, &reaction.effects, Cause::Reaction(turn.reaction));
    let action = Action { who: select::one(world, &view, &reaction.who), effects, cause };
    let is_only_a_centre =
        matches!(on, Selector::Own) && !world.stage.actor(owner).stands() && !can_receive(&world.stage, owner, effects);
    let dice = performer.ongoing.luck.dice(&world.stage, action, &view, Purpose::Pick);
    let picked = select::recipients(world, &view, on, None, effects, dice);
    let happens = is_only_a_centre || !picked.is_empty();
    turn.report(&mut world.stage, if happens { Response::Fired } else { Response::PickedNobody });
    select::log_rankings(world, &view, on, Some(cause), &picked, |world, it| {
        select::unfitness(world, &view, None, effects, it)
    });
    if !happens {
        return;
    }
    let stage = &mut world.stage;
    let recipients = if is_only_a_centre {
        splash::land_around(stage, effects, &splash::spots_of(stage, &[owner]), Actors::new())
    } else {
        splash::widen(stage, effects, picked)
    };
    stage.set_reacting(true);
    performer.perform_chained(world, action, &view, &recipients);
    world.stage.set_reacting(false);
}
