//! What a director's present phase has been like, for findings and explanations.

use aggro_rules::director::{Definition, Shortage};
use aggro_rules::units::{Intensity, Ticks};

use crate::encounter::Name;
use crate::finding::{FadeHold, Pressure};

#[derive(Clone, Debug, Default)]
pub struct PhaseHistory {
    pub since: Ticks,
    /// The longest stretch of a fade in which intensity was free to fall. Like the fields below, it is kept only during
    /// a fade.
    pub longest_quiet: Ticks,
    quiet: Ticks,
    all_quiet: Ticks,
    highest_at_first: Intensity,
    /// How much intensity each pressure has added, over all members.
    gains: Vec<(Pressure, u64)>,
}

/// A shortage that has kept a director from spawning without a break.
#[derive(Clone, Copy)]
pub(super) struct Hunger {
    pub(super) shortage: Shortage,
    pub(super) since: Ticks,
}

impl PhaseHistory {
    pub(super) fn starting(now: Ticks, highest: Intensity) -> Self {
        Self { since: now, highest_at_first: highest, ..Self::default() }
    }

    /// What has added the most intensity in this fade, if anything has added any.
    pub fn greatest_pressure(&self) -> Option<Pressure> {
        self.gains.iter().min_by_key(|&&(_, gain)| std::cmp::Reverse(gain)).map(|&(pressure, _)| pressure)
    }

    pub(super) fn note_time(&mut self, elapsed: Ticks, is_decay_paused: bool) {
        if is_decay_paused {
            self.quiet = Ticks::ZERO;
        } else {
            self.quiet += elapsed;
            self.all_quiet += elapsed;
            self.longest_quiet = self.longest_quiet.max(self.quiet);
        }
    }

    pub(super) fn note_gain(&mut self, pressure: Pressure, gain: Intensity) {
        match self.gains.iter_mut().find(|(known, _)| *known == pressure) {
            Some((_, sum)) => *sum += u64::from(gain.get()),
            None => self.gains.push((pressure, gain.get().into())),
        }
    }

    /// Finds what holds a fade by asking what it would have taken to end it by now: no gains, or else no combat.
    pub(super) fn fade_hold(&self, definition: &Definition, now: Ticks, engaged: Vec<Name>) -> FadeHold {
        let would_end_after = |decaying: Ticks| {
            let lost = decaying.get() * u64::from(definition.decay_per_sec.get());
            let left =
                u64::from(self.highest_at_first.get()).saturating_sub(lost / u64::from(definition.tick_rate.get()));
            left < definition.fade_threshold.get().into()
        };
        let length = now - self.since;
        match self.greatest_pressure() {
            Some(by) if would_end_after(self.all_quiet) => {
                FadeHold::Gains { by, was_decay_paused: self.all_quiet < length }
            }
            _ if self.all_quiet < length && would_end_after(length) => {
                FadeHold::Combat { engaged, longest_quiet: self.longest_quiet }
            }
            _ => FadeHold::SlowDecay,
        }
    }
}
