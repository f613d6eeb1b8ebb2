//! Firing a line: who does it, and on whom it lands. The script and the recording each decide when.

use std::collections::BTreeMap;

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;

use crate::encounter::{
    ActorId, Cause, Doer, Encounter, IdVec, LineId, Name, RecordedRow, RowKind, ScriptLine, Trigger,
};
use crate::event::Event;
use crate::fight::actions::select::{self, Actors};
use crate::fight::actions::{self, Action, Actions, Source, Viewpoint};
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::ground::Point;
use crate::reasons::Hindrance;
use crate::words::State;

#[derive(Clone)]
pub(super) struct Lines {
    dice: IdVec<LineId, LineDice>,
    /// The first time that each written line was skipped. A recording counts its own skipped rows.
    skips: BTreeMap<LineId, Skip>,
}

/// A line was due and would have done something, but its `who` could not act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skip {
    pub at: Ticks,
    /// Who could not act, and why; `None` if nobody of that name was in the fight.
    pub who: Option<(Name, Hindrance)>,
}

#[derive(Clone)]
struct LineDice {
    amount: Dice,
    pick: Dice,
}

impl Lines {
    pub(super) fn new(encounter: &Encounter, seed: Seed) -> Self {
        let dice = |line: &ScriptLine| LineDice {
            amount: Dice::new(seed, line.label, Purpose::Amount),
            pick: Dice::new(seed, line.label, Purpose::Pick),
        };
        Self { dice: encounter.script.iter().map(dice).collect(), skips: BTreeMap::new() }
    }

    pub(super) fn skips(&self) -> &BTreeMap<LineId, Skip> {
        &self.skips
    }

    /// Fires a line for each of its doers. `row` is the recorded row that set it off, if one did. Returns whether the
    /// line did anything.
    pub(super) fn fire<'e>(
        &mut self,
        world: &mut World<'e>,
        actions: &mut Actions<'e>,
        id: LineId,
        row: Option<&RecordedRow>,
    ) -> bool {
        let line = &world.stage.encounter().script[id];
        if matches!(line.who, Doer::Environment | Doer::Director(_)) {
            return self.perform(world, actions, id, None, row);
        }
        let (mut was_performed, mut has_able_doer, doers) = (false, false, doers(&world.stage, line.who));
        for &who in &doers {
            if can_do(&world.stage, who, line) {
                has_able_doer = true;
                was_performed |= self.perform(world, actions, id, Some(who), row);
            } else {
                world.stage.log_detail(|stage| Event::Skipped { line: id, who: stage.actor(who).name });
                if row.is_none() && world.stage.actor(who).stands() {
                    self.note_skip(world, id, Some(who));
                }
            }
        }
        // Nobody expects the fallen of a group to join in, or a repeating line to go on after its `who` has fallen.
        if !has_able_doer && matches!(line.trigger, Trigger::At(_) | Trigger::When { .. }) {
            self.note_skip(world, id, doers.first().copied());
        }
        was_performed
    }

    #[cold]
    fn note_skip(&mut self, world: &World, id: LineId, who: Option<ActorId>) {
        let (stage, line) = (&world.stage, &world.stage.encounter().script[id]);
        // The dice are a copy, so that asking leaves the line's later rolls as they are.
        let would_land = || who.is_none() || recipients(world, line, who, &mut self.dice[id].pick.clone()).is_some();
        if !self.skips.contains_key(&id) && would_land() {
            let who = who.map(|who| stage.actor(who)).and_then(|actor| Some((actor.name, actor.incapacity()?)));
            self.skips.insert(id, Skip { at: stage.now(), who });
        }
    }

    /// Fires a line for one doer. Returns false if its `when` or its `chance` fails, or its `on` finds nobody.
    fn perform<'e>(
        &mut self,
        world: &mut World<'e>,
        actions: &mut Actions<'e>,
        id: LineId,
        who: Option<ActorId>,
        row: Option<&RecordedRow>,
    ) -> bool {
        let (line, dice) = (&world.stage.encounter().script[id], &mut self.dice[id]);
        let (effects, view) = (&line.effects, Viewpoint::of(who));
        let Some(picked) = recipients(world, line, who, &mut dice.pick) else { return false };
        let action = Action { who, effects, cause: if row.is_some() { Cause::Recording } else { Cause::Line(id) } };
        if !actions.is_lucky(&world.stage, action, &view, line.chance) {
            return false;
        }
        world.stage.coverage_mut().note_line(id);
        world.stage.agenda_mut().note_action();
        if let Some(on) = &line.on {
            let unfitness = |world: &World, it| select::unfitness(world, &view, line.guard.as_ref(), effects, it);
            select::log_rankings(world, &view, on, Some(action.cause), &picked, unfitness);
        }
        if let Some(&RecordedRow { kind: RowKind::Place([x, y]), .. }) = row {
            picked
                .into_iter()
                .for_each(|recipient| actions::place(world, recipient, Point { x: x.into(), y: y.into() }));
        } else {
            let recipients = actions::widen(&mut world.stage, effects, picked);
            actions.perform(world, action, &view, &recipients, Source::Line { line, dice: &mut dice.amount, row });
        }
        true
    }
}

/// Whom a line lands on for one doer. Returns `None` if its `when` fails or its `on` finds nobody.
#[inline]
fn recipients(world: &World, line: &ScriptLine, who: Option<ActorId>, dice: &mut Dice) -> Option<Actors> {
    let (view, when) = (Viewpoint::of(who), line.guard.as_ref());
    match &line.on {
        Some(on) => {
            Some(select::recipients(world, &view, on, when, &line.effects, dice)).filter(|picked| !picked.is_empty())
        }
        // A line without an `on` lands on its own doer, if it has one.
        None => when.is_none_or(|when| when.holds(view.scope(world, who))).then(|| who.into_iter().collect()),
    }
}

/// The actors that a line's `who` means. There are none for the environment and for a director.
pub(super) fn doers(stage: &Stage, who: Doer) -> Actors {
    match who {
        Doer::Actor(actor) => stage.find(actor).into_iter().collect(),
        Doer::Group(group) => Actors::from_slice(stage.group(group)),
        Doer::Environment | Doer::Director(_) => Actors::new(),
    }
}

/// A line that only moves, untags or removes its own doer works even while that doer is down or stunned.
fn can_do(stage: &Stage, who: ActorId, line: &ScriptLine) -> bool {
    let actor = stage.actor(who);
    if line.on.is_none() && !line.effects.need_able_doer() {
        return actor.state != State::Gone;
    }
    actor.can_act() || (line.even_if_stunned && matches!(actor.incapacity(), Some(Hindrance::Stunned(_))))
}
