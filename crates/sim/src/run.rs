//! One run: a fight, and the judge that observes it.

use aggro_rules::units::Ticks;

use crate::encounter::Encounter;
use crate::event::{Event, Watch};
use crate::expr::{Cond, Reads};
use crate::fight::{Fight, Overrun};
use crate::ground::DistanceFields;
use crate::judge::{Judge, Judgement};

/// The whole state of a run. A clone goes on exactly as the original does.
#[derive(Clone)]
pub struct Run<'e> {
    fight: Fight<'e>,
    judge: Judge<'e>,
    /// The tick after the one that was played last.
    next: Ticks,
    /// Nothing can happen in the fight before this tick.
    fight_due: Ticks,
    /// Nor is there anything to judge before this one.
    due: Ticks,
    stop_when: Option<(&'e Cond, Reads)>,
    over: bool,
}

impl<'e> Run<'e> {
    /// Sets up a run without playing tick 0. The run's `number` and the encounter's seed together choose its dice.
    pub fn new(encounter: &'e Encounter, number: u64, watch: Watch) -> Self {
        Self::with_fields(DistanceFields::default(), encounter, number, watch)
    }

    /// As [`Self::new`], with the distance fields that earlier runs on the same map have worked out.
    pub fn with_fields(fields: DistanceFields, encounter: &'e Encounter, number: u64, watch: Watch) -> Self {
        let fight = Fight::new(encounter, number, watch, fields);
        Self {
            fight,
            judge: Judge::new(encounter),
            next: Ticks::ZERO,
            fight_due: Ticks::ZERO,
            due: Ticks::ZERO,
            stop_when: encounter.stop_when.as_ref().map(|stop| (stop, stop.reads())),
            over: false,
        }
    }

    /// Plays and observes the next tick. The run must not be over.
    pub fn step(&mut self) -> Result<(), Overrun> {
        self.leap(self.next)
    }

    /// As [`Self::step`], but every actor and every question is looked at, whether or not it is due. Tests check that
    /// `step` and `leap`, which skip work, give the same results as this.
    pub fn step_plainly(&mut self) -> Result<(), Overrun> {
        self.fight.wake_everything();
        self.judge.wake();
        self.fight_due = Ticks::ZERO;
        self.step()
    }

    /// Skips to the next tick on which anything may happen, or to `latest` if that comes first, and plays that tick.
    /// The run must not be over.
    pub fn leap(&mut self, latest: Ticks) -> Result<(), Overrun> {
        self.take_leaps(1, latest)
    }

    /// Leaps up to `count` times, so that a caller can do something else now and then during a long run.
    pub fn leap_repeatedly(&mut self, count: u32) -> Result<(), Overrun> {
        if self.over { Ok(()) } else { self.take_leaps(count, Ticks::NEVER) }
    }

    #[inline(never)]
    fn take_leaps(&mut self, count: u32, latest: Ticks) -> Result<(), Overrun> {
        for _ in 0..count {
            self.take_leap(latest)?;
            if self.over {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn take_leap(&mut self, latest: Ticks) -> Result<(), Overrun> {
        let encounter = self.fight.encounter();
        let now = self.due.min(latest).min(encounter.length).max(self.next);
        self.next = now + Ticks::ONE;
        if now < self.fight_due {
            self.fight.pass_to(now);
        } else {
            self.fight_due = self.fight.play(now)?;
        }
        self.due = self.fight_due.min(self.judge.observe(&self.fight));
        self.over = now >= encounter.length;
        if let Some((stop, reads)) = self.stop_when
            && self.fight.may_have_changed(reads)
        {
            self.over |= stop.holds(self.fight.scope());
            if reads == Reads::Clock {
                self.due = self.next;
            }
        }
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

    /// The events of the latest tick, in as much detail as the run's [`Watch`] asks for.
    pub fn events(&self) -> &[Event] {
        self.fight.events()
    }

    /// Plays what is left of the run, and judges it.
    pub fn finish(&mut self) -> Result<Judgement, Overrun> {
        while !self.over {
            self.leap_repeatedly(u32::MAX)?;
        }
        Ok(self.judge.conclude(&self.fight))
    }
}
