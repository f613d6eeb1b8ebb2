//! Step 2 of a tick: the script lines that are due, in file order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;

use super::Fight;
use super::effects::{Action, Cause, Roll};
use super::select::Actors;
use crate::encounter::{ActorId, Doer, Encounter, Line, LineId, Row, Trigger};
use crate::event::Event;
use crate::expr::{Reads, Scope};
use crate::judge::Edge;
use crate::words::State;

#[derive(Clone)]
pub(super) struct Script {
    due: BinaryHeap<Reverse<(Ticks, LineId)>>,
    /// No line is due before this tick.
    next: Ticks,
    /// The lines that `when` alone triggers, in file order.
    watchers: Vec<Watcher>,
    dice: Vec<LineDice>,
}

#[derive(Clone)]
struct Watcher {
    line: LineId,
    reads: Reads,
    edge: Edge,
    spent: bool,
}

#[derive(Clone)]
struct LineDice {
    amount: Dice,
    duration: Dice,
    pick: Dice,
}

impl Script {
    pub(super) fn new(encounter: &Encounter, seed: Seed) -> Self {
        let mut script = Self { due: BinaryHeap::new(), next: Ticks::ZERO, watchers: Vec::new(), dice: Vec::new() };
        for (index, line) in encounter.script.iter().enumerate() {
            let id = LineId::new(index);
            let [amount, mut duration, pick] =
                [Purpose::Amount, Purpose::Duration, Purpose::Pick].map(|purpose| Dice::new(seed, line.label, purpose));
            match line.trigger {
                Trigger::Recorded => {}
                Trigger::At(at) => script.due.push(Reverse((duration.ticks(at), id))),
                Trigger::Every { from, .. } => script.due.push(Reverse((from, id))),
                Trigger::When { ref condition, .. } => script.watchers.push(Watcher {
                    line: id,
                    reads: condition.reads(),
                    edge: Edge::default(),
                    spent: false,
                }),
            }
            script.dice.push(LineDice { amount, duration, pick });
        }
        script
    }
}

impl Fight<'_> {
    #[inline]
    pub(super) fn run_script(&mut self) {
        if self.now >= self.script.next || !self.script.watchers.is_empty() {
            self.run_due_lines();
        }
        self.agenda.play_by(self.script.next);
    }

    fn run_due_lines(&mut self) {
        for index in 0..self.script.watchers.len() {
            self.fire_lines_up_to(self.script.watchers[index].line);
            self.read_watcher(index);
        }
        self.fire_lines_up_to(LineId::new(self.encounter.script.len()));
        self.script.next = self.script.due.peek().map_or(Ticks::NEVER, |&Reverse((tick, _))| tick);
    }

    fn read_watcher(&mut self, index: usize) {
        let Watcher { line: id, spent: false, .. } = self.script.watchers[index] else { return };
        let line = &self.encounter.script[id];
        let Trigger::When { condition, once, delay } = &line.trigger else { return };
        let own = if let Doer::Actor(actor) = line.who { self.find(actor) } else { None };
        let holds = condition.holds(Scope { own, ..self.scope() });
        let watcher = &mut self.script.watchers[index];
        self.agenda.listen(watcher.reads, None);
        if watcher.edge.rises(holds) {
            watcher.spent = *once;
            self.script.due.push(Reverse((self.now + self.script.dice[id].duration.ticks(*delay), id)));
        }
    }

    fn fire_lines_up_to(&mut self, last: LineId) {
        while let Some(&Reverse((tick, id))) = self.script.due.peek()
            && (tick, id) <= (self.now, last)
        {
            self.script.due.pop();
            let line = &self.encounter.script[id];
            if let Trigger::Every { period, until, .. } = line.trigger {
                let next = self.now + self.script.dice[id].duration.ticks(period);
                self.script.due.extend((next <= until).then_some(Reverse((next, id))));
            }
            self.fire_line(id, None);
        }
    }

    /// Empty for the environment and for a director.
    pub(super) fn doers(&self, who: Doer) -> Actors {
        match who {
            Doer::Actor(actor) => self.find(actor).into_iter().collect(),
            Doer::Group(group) => Actors::from_slice(self.group(group)),
            Doer::Environment | Doer::Director(_) => Actors::new(),
        }
    }

    /// Gives whether it did anything. `row` is the recorded row that set it off, if one did.
    pub(super) fn fire_line(&mut self, id: LineId, row: Option<&Row>) -> bool {
        let line = &self.encounter.script[id];
        self.agenda.note_action();
        if matches!(line.who, Doer::Environment | Doer::Director(_)) {
            return self.perform_line(id, None, row);
        }
        let mut was_performed = false;
        for who in self.doers(line.who) {
            if self.is_fit_for(who, line) {
                was_performed |= self.perform_line(id, Some(who), row);
            } else {
                self.log.detail(|| Event::Skipped { line: id, who: self.actors[who].name });
            }
        }
        was_performed
    }

    fn is_fit_for(&self, who: ActorId, line: &Line) -> bool {
        let actor = &self.actors[who];
        if line.on.is_some() || line.effects.takes_effort() { actor.can_act() } else { actor.state != State::Gone }
    }

    fn perform_line(&mut self, id: LineId, who: Option<ActorId>, row: Option<&Row>) -> bool {
        let line = &self.encounter.script[id];
        let effects = &line.effects;
        let passes = |it| line.guard.as_ref().is_none_or(|guard| guard.holds(Scope { own: who, it, ..self.scope() }));
        let recipients = match line.on {
            None if passes(who) => who.into_iter().collect(),
            None => return false,
            Some(on) => {
                let accept = |it: ActorId| self.can_receive(it, effects) && passes(Some(it));
                let mut dice = self.script.dice[id].pick.clone();
                let found = self.select(who, on, accept, &mut dice);
                if found.is_empty() {
                    return false;
                }
                self.script.dice[id].pick = dice;
                found
            }
        };
        self.coverage.note_line(id);
        let action = Action { who, effects, cause: if row.is_some() { Cause::Recording } else { Cause::Line(id) } };
        for &recipient in &recipients {
            let roll = Roll::new(effects, line.outcome, &mut self.script.dice[id].amount);
            self.land(action, recipient, row.map_or(roll, |row| roll.as_recorded(row)));
        }
        self.summon(action);
        if let (Doer::Director(director), Some(input)) = (line.who, effects.input) {
            self.send_input(director, input, line.on.map(|_| &recipients[..]));
        }
        true
    }
}
