//! What spawns, and what pays for it (D5).

use std::borrow::Borrow;

use super::{Arena, Definition, Director, Population, TargetAlive, WaveTableId};
use crate::units::{Points, Ticks};

/// A creature that the game must now create.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawn {
    /// What it is.
    pub draw: Draw,
    /// The index of the spawner where it appears.
    pub spawner: usize,
}

/// An entry drawn from a wave table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// The table.
    pub table: WaveTableId,
    /// The entry's index in it.
    pub entry: usize,
    /// The entry's cost.
    pub cost: Points,
}

/// What keeps a director from spawning what it wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortage {
    /// It cannot pay for its draw.
    Budget,
    /// It can pay, but no spawner is valid.
    Spawner,
}

/// Spawns that a `TriggerWave` has asked for, and that have not yet appeared.
#[derive(Clone, Copy, Debug)]
pub(super) struct QueuedWave {
    table: WaveTableId,
    left: u32,
    spawner: Option<usize>,
}

impl<D: Borrow<Definition>> Director<D> {
    /// The next creature to spawn on this tick, already paid for. The arena must count it before the next call.
    pub fn next_spawn(&mut self, arena: &impl Arena) -> Option<Spawn> {
        self.shortage = None;
        let queued = self.queue.front().copied();
        let population = self.population();
        let in_turn = queued.map(|wave| wave.table).or_else(|| population?.wave_table);
        self.draw.take_if(|draw| Some(draw.table) != in_turn);
        let table = in_turn.filter(|_| queued.is_some() || arena.alive() < self.count_of(population))?;

        self.draw = self.draw.or_else(|| self.draw_from(table, arena));
        let draw = self.draw?;
        if draw.cost > self.budget {
            self.shortage = Some(Shortage::Budget);
            return None;
        }
        let Some(spawner) = queued.and_then(|wave| wave.spawner).or_else(|| self.pick_spawner(arena)) else {
            self.shortage = Some(Shortage::Spawner);
            return None;
        };

        self.budget -= draw.cost;
        self.draw = None;
        if let Some(wave) = self.queue.front_mut() {
            wave.left -= 1;
            if wave.left == 0 {
                self.queue.pop_front();
            }
        }
        Some(Spawn { draw, spawner })
    }

    /// The `TriggerWave` input: a running director queues `count` spawns, which come first and ignore the target.
    pub fn trigger_wave(&mut self, table: WaveTableId, count: u32) {
        self.enqueue(QueuedWave { table, left: count, spawner: None });
    }

    /// As [`Self::trigger_wave`], but the creatures appear at the spawner of this index, whether or not it is valid.
    pub fn trigger_wave_at(&mut self, table: WaveTableId, count: u32, spawner: usize) {
        self.enqueue(QueuedWave { table, left: count, spawner: Some(spawner) });
    }

    fn enqueue(&mut self, wave: QueuedWave) {
        if self.phase.is_running() && wave.left > 0 {
            self.queue.push_back(wave);
        }
    }

    /// How many creatures the phase keeps alive.
    pub fn wanted(&self) -> u32 {
        self.count_of(self.population())
    }

    fn count_of(&self, population: Option<Population>) -> u32 {
        match population.map(|population| population.target_alive) {
            None => 0,
            Some(TargetAlive::Fixed(count)) => count.into(),
            Some(TargetAlive::PerParticipant(each)) => u32::from(each) * self.standing().count() as u32,
        }
    }

    /// The points in hand.
    pub fn budget(&self) -> Points {
        self.budget
    }

    /// What ended the latest round of spawning, if it ended short.
    pub fn waiting_for(&self) -> Option<Shortage> {
        self.shortage
    }

    /// The draw that it keeps until it can spawn it.
    pub fn pending_draw(&self) -> Option<Draw> {
        self.draw
    }

    fn population(&self) -> Option<Population> {
        let of_phase = self.definition().population.iter().find(|(phase, _)| *phase == self.phase);
        of_phase.filter(|_| self.phase.is_running()).map(|&(_, population)| population)
    }

    /// `None` for a table without any weight.
    fn draw_from(&mut self, table: WaveTableId, arena: &impl Arena) -> Option<Draw> {
        let entries = arena.wave_table(table);
        let mut roll = self.entry_dice.below(entries.iter().fold(0, |sum, entry| entry.weight.saturating_add(sum)));
        let entry = entries.iter().position(|entry| {
            let hit = roll < entry.weight;
            roll = roll.saturating_sub(entry.weight);
            hit
        })?;
        Some(Draw { table, entry, cost: entries[entry].cost })
    }

    pub(super) fn refill_budget(&mut self, ticks: Ticks) {
        let Definition { budget, tick_rate, .. } = self.definition.borrow();
        let gained = Points::from_milli(self.refill.pay(budget.refill_per_sec.milli(), ticks, *tick_rate));
        self.budget = (self.budget + gained).min(budget.max);
    }

    pub(super) fn time_to_afford(&self) -> Ticks {
        let Definition { budget, tick_rate, .. } = self.definition();
        match self.draw {
            Some(draw) if draw.cost > self.budget && draw.cost <= budget.max => {
                self.refill.time_to_pay((draw.cost - self.budget).milli(), budget.refill_per_sec.milli(), *tick_rate)
            }
            _ => Ticks::NEVER,
        }
    }
}
