//! One run: a fight, and the judge that observes it.

use aggro_rules::units::Ticks;

use crate::encounter::Encounter;
use crate::event::{Event, Watch};
use crate::fight::{Fight, Limit};
use crate::judge::{Judge, Judgement};
use crate::world::Fields;

/// The whole state of a run. A clone goes on exactly as the original does.
#[derive(Clone)]
pub struct Run<'e> {
    fight: Fight<'e>,
    judge: Judge<'e>,
    next: Ticks,
    over: bool,
}

impl<'e> Run<'e> {
    /// Run number `number`, before its tick 0.
    pub fn new(encounter: &'e Encounter, number: u64, watch: Watch) -> Self {
        Self::sharing(Fields::default(), encounter, number, watch)
    }

    /// The same, with the distance fields that earlier runs on this ground have grown.
    pub fn sharing(fields: Fields, encounter: &'e Encounter, number: u64, watch: Watch) -> Self {
        let fight = Fight::new(encounter, number, watch, fields);
        Self { fight, judge: Judge::new(encounter), next: Ticks::ZERO, over: false }
    }

    /// Plays and observes the next tick. The run must not be over.
    pub fn step(&mut self) -> Result<(), Limit> {
        self.fight.play(self.next)?;
        self.next += Ticks::ONE;
        self.judge.observe(&self.fight);
        let encounter = self.fight.encounter();
        self.over = self.fight.now() >= encounter.length
            || encounter.stop_when.as_ref().is_some_and(|stop| stop.holds(self.fight.scope()));
        Ok(())
    }

    /// Whether the tick just played was the last.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The fight as the latest tick left it.
    pub fn fight(&self) -> &Fight<'e> {
        &self.fight
    }

    /// What happened on the latest tick, as far as it is watched.
    pub fn events(&self) -> &[Event] {
        self.fight.events()
    }

    /// Plays what is left of the run, and judges it.
    pub fn finish(&mut self) -> Result<Judgement, Limit> {
        while !self.over {
            self.step()?;
        }
        Ok(self.judge.conclude(&self.fight))
    }
}
