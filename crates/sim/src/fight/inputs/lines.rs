//! Firing a line: who does it, and on whom it lands. The script and the recording each decide when.

use aggro_rules::dice::{Dice, Purpose, Seed};

use crate::encounter::{ActorId, Doer, Encounter, IdVec, LineId, RecordedRow, ScriptLine};
use crate::event::Event;
use crate::fight::actions::{Action, Actions, Actors, Addressee, Cause, Roll, can_receive, select};
use crate::fight::evaluate::Scope;
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::words::State;

#[derive(Clone)]
pub(super) struct Lines {
    dice: IdVec<LineId, LineDice>,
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
        Self { dice: encounter.script.iter().map(dice).collect() }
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
        let mut was_performed = false;
        for who in doers(&world.stage, line.who) {
            if can_do(&world.stage, who, line) {
                was_performed |= self.perform(world, actions, id, Some(who), row);
            } else {
                world.stage.log_detail(|stage| Event::Skipped { line: id, who: stage.actor(who).name });
            }
        }
        was_performed
    }

    /// Fires a line for one doer. Returns false if its `when` fails or its `on` finds nobody.
    fn perform<'e>(
        &mut self,
        world: &mut World<'e>,
        actions: &mut Actions<'e>,
        id: LineId,
        who: Option<ActorId>,
        row: Option<&RecordedRow>,
    ) -> bool {
        let (line, dice) = (&world.stage.encounter().script[id], &mut self.dice[id]);
        let effects = &line.effects;
        let passes = |it| line.guard.as_ref().is_none_or(|guard| guard.holds(Scope::new(world, who, it)));
        let recipients = match line.on {
            // A line without an `on` lands on its own doer, if it has one.
            None if passes(who) => who.into_iter().collect(),
            None => return false,
            Some(on) => {
                let accept = |it| can_receive(&world.stage, it, effects) && passes(Some(it));
                select(&world.stage, who, on, accept, &mut dice.pick)
            }
        };
        if line.on.is_some() && recipients.is_empty() {
            return false;
        }
        world.stage.coverage_mut().note_line(id);
        let action = Action { who, effects, cause: if row.is_some() { Cause::Recording } else { Cause::Line(id) } };
        for &recipient in &recipients {
            let roll = Roll::new(effects, line.outcome, &mut dice.amount);
            actions.land(world, action, recipient, row.map_or(roll, |row| roll.as_recorded(row)));
        }
        let addressee = match line.who {
            Doer::Director(director) => Some(Addressee { director, reached: line.on.map(|_| &recipients[..]) }),
            Doer::Environment | Doer::Actor(_) | Doer::Group(_) => None,
        };
        actions.finish(world, action, addressee);
        true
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
    if line.on.is_some() || line.effects.need_able_doer() { actor.can_act() } else { actor.state != State::Gone }
}
