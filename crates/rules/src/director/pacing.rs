//! The cycle of phases (D3) and the inputs that steer it (D4).

use std::borrow::Borrow;

use super::{Definition, Director};
use crate::units::{Carry, Intensity, Ticks};

/// Where a director stands in its cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Not started, or stopped.
    Waiting,
    /// Pressing the party until someone reaches the peak threshold.
    BuildUp,
    /// Keeping the pressure up for a drawn time.
    Peak,
    /// Waiting for everyone to fall below the fade threshold.
    Fade,
    /// Leaving the party alone for a drawn time.
    Relax,
    /// Stopped because nobody stands.
    Wiped,
}

impl Phase {
    /// True for the four phases of the cycle.
    pub fn is_running(self) -> bool {
        !matches!(self, Self::Waiting | Self::Wiped)
    }
}

impl<D: Borrow<Definition>> Director<D> {
    /// Its phase.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Takes this tick's decision, and gives the new phase if there is one.
    pub fn decide(&mut self) -> Option<Phase> {
        let just_set = std::mem::take(&mut self.set_by_input);
        if self.phase.is_running() && self.definition().wipes && self.standing().next().is_none() {
            self.halt(Phase::Wiped);
        } else if !just_set && self.time_to_next_phase(true) == Ticks::ZERO {
            self.enter(match self.phase {
                Phase::BuildUp => Phase::Peak,
                Phase::Peak => Phase::Fade,
                Phase::Fade => Phase::Relax,
                _ => Phase::BuildUp,
            });
        } else {
            return None;
        }
        Some(self.phase)
    }

    /// How long until the phase is over if nothing more happens: 0 if it is over now, [`Ticks::NEVER`] if time alone
    /// does not end it.
    pub fn time_to_next_phase(&self, enemy_engaged: bool) -> Ticks {
        let definition = self.definition();
        match self.phase {
            Phase::BuildUp if self.highest() >= definition.peak_threshold => Ticks::ZERO,
            Phase::Fade if self.highest() < definition.fade_threshold => Ticks::ZERO,
            Phase::Fade if self.decays(enemy_engaged) && definition.fade_threshold > Intensity::ZERO => {
                let excess = i64::from((self.highest() - definition.fade_threshold).get()) + 1;
                self.decay.time_to_pay(excess, definition.decay_per_sec.get().into(), definition.tick_rate)
            }
            Phase::Relax if self.progressed => Ticks::ZERO,
            Phase::Peak | Phase::Relax => self.remaining,
            _ => Ticks::NEVER,
        }
    }

    /// The `Start` input: begins the build-up afresh, unless it is running.
    pub fn start(&mut self) {
        if !self.phase.is_running() {
            self.party.iter_mut().for_each(|(_, intensity)| *intensity = Intensity::ZERO);
            self.budget = self.definition().budget.initial;
            (self.decay, self.refill) = (Carry::default(), Carry::default());
            self.enter(Phase::BuildUp);
        }
    }

    /// The `Stop` input: a running director waits again, and forgets its queue.
    pub fn stop(&mut self) {
        if self.phase.is_running() {
            self.halt(Phase::Waiting);
        }
    }

    /// The `SetPhase` input: a running director enters one of the four phases of the cycle, with a new draw, and its
    /// next decision does not leave it.
    pub fn set_phase(&mut self, phase: Phase) {
        if self.phase.is_running() && phase.is_running() {
            self.enter(phase);
            self.set_by_input = true;
        }
    }

    fn enter(&mut self, phase: Phase) {
        let definition = self.definition.borrow();
        self.remaining = match phase {
            Phase::Peak => self.duration_dice.ticks(definition.sustain_peak),
            Phase::Relax => self.duration_dice.ticks(definition.relax),
            _ => Ticks::ZERO,
        };
        self.phase = phase;
        self.progressed = false;
        self.set_by_input = false;
    }

    fn halt(&mut self, phase: Phase) {
        self.enter(phase);
        self.queue.clear();
        self.draw = None;
        self.shortage = None;
    }
}
