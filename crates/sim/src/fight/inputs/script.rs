//! When the script's lines fire. Those that are due on one tick fire in file order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use aggro_rules::dice::{Dice, Purpose, Seed};
use aggro_rules::units::Ticks;

use super::lines::Lines;
use crate::encounter::{Doer, Encounter, IdVec, LineId, Trigger};
use crate::expr::{Cond, Edge, Reads};
use crate::fight::actions::Actions;
use crate::fight::evaluate::Scope;
use crate::fight::world::World;

#[derive(Clone)]
pub(super) struct Script<'e> {
    /// The firings to come, the earliest on top.
    due: BinaryHeap<Reverse<Firing>>,
    /// The lines that are triggered by `when` alone, in file order.
    when_lines: Vec<WhenLine<'e>>,
    /// Each line's dice for a range in its `at`, `every` or `delay`.
    timing_dice: IdVec<LineId, Dice>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Firing {
    tick: Ticks,
    line: LineId,
}

#[derive(Clone)]
struct WhenLine<'e> {
    line: LineId,
    who: &'e Doer,
    condition: &'e Cond,
    reads: Reads,
    edge: Edge,
    /// Whether the line has `once`, and has been triggered.
    is_spent: bool,
}

impl<'e> Script<'e> {
    pub(super) fn new(encounter: &'e Encounter, seed: Seed) -> Self {
        let mut script = Self { due: BinaryHeap::new(), when_lines: Vec::new(), timing_dice: IdVec::new() };
        for (id, line) in encounter.script.iter_enumerated() {
            let mut dice = Dice::new(seed, line.label, Purpose::Duration);
            match &line.trigger {
                Trigger::Recorded => {}
                Trigger::At(at) => script.due.push(Reverse(Firing { tick: dice.ticks(*at), line: id })),
                Trigger::Every { from, .. } => script.due.push(Reverse(Firing { tick: *from, line: id })),
                Trigger::When { condition, .. } => {
                    let reads = condition.reads();
                    script.when_lines.push(WhenLine {
                        line: id,
                        who: &line.who,
                        condition,
                        reads,
                        edge: Edge::default(),
                        is_spent: false,
                    });
                }
            }
            script.timing_dice.push(dice);
        }
        script
    }

    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.due.peek().map_or(Ticks::NEVER, |Reverse(firing)| firing.tick)
    }

    #[inline]
    pub(super) fn play(&mut self, world: &mut World<'e>, actions: &mut Actions<'e>, lines: &mut Lines) {
        if world.stage.now() >= self.next_due() || !self.when_lines.is_empty() {
            self.play_in_file_order(world, actions, lines);
        }
    }

    /// A `when` is read at its line's place in the file, so that it sees what the lines above it have just done.
    #[inline(never)]
    fn play_in_file_order(&mut self, world: &mut World<'e>, actions: &mut Actions<'e>, lines: &mut Lines) {
        let now = world.stage.now();
        // The tick after a change of layout is always played, so a condition that reads only that needs no listener.
        let mut listens_for = Reads::Layout;
        for index in 0..self.when_lines.len() {
            while self.next_due() <= now
                && let Some(line) = self.take_due(world.stage.encounter(), now, self.when_lines[index].line)
            {
                lines.fire(world, actions, line, None);
            }
            let when_line = &mut self.when_lines[index];
            if !when_line.is_spent {
                listens_for = listens_for.max(when_line.reads);
                if when_line.has_turned_true(world) {
                    self.schedule(world, index);
                }
            }
        }
        if listens_for > Reads::Layout {
            world.stage.agenda_mut().listen(listens_for, None);
        }
        let past_the_last = world.stage.encounter().script.next_key();
        while let Some(line) = self.take_due(world.stage.encounter(), now, past_the_last) {
            lines.fire(world, actions, line, None);
        }
    }

    /// Takes the next line that is due, if it is `last` or above it in the file. An `every` line is scheduled again.
    #[inline]
    fn take_due(&mut self, encounter: &Encounter, now: Ticks, last: LineId) -> Option<LineId> {
        let &Reverse(firing) = self.due.peek()?;
        if firing > (Firing { tick: now, line: last }) {
            return None;
        }
        self.due.pop();
        let line = firing.line;
        if let Trigger::Every { period, until, .. } = encounter.script[line].trigger {
            let tick = now + self.timing_dice[line].ticks(period);
            if tick <= until {
                self.due.push(Reverse(Firing { tick, line }));
            }
        }
        Some(line)
    }

    /// Schedules the `when` line of this index, whose condition has just turned true.
    #[inline(never)]
    fn schedule(&mut self, world: &World, index: usize) {
        let when_line = &mut self.when_lines[index];
        if let Trigger::When { once, delay, .. } = world.stage.encounter().script[when_line.line].trigger {
            when_line.is_spent = once;
            let tick = world.stage.now() + self.timing_dice[when_line.line].ticks(delay);
            self.due.push(Reverse(Firing { tick, line: when_line.line }));
        }
    }
}

impl WhenLine<'_> {
    #[inline(always)]
    fn has_turned_true(&mut self, world: &World) -> bool {
        if self.reads <= Reads::Layout && !world.stage.may_have_changed(self.reads) {
            return false;
        }
        let own = if let Doer::Actor(actor) = *self.who { world.stage.find(actor) } else { None };
        self.edge.rises(self.condition.holds(Scope::new(world, own, None)))
    }
}
