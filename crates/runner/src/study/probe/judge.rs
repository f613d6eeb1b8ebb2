//! Whether a tactic shows a sign: first on a few runs of the search's own, and at last on the runs that are reported.

use std::ops::Range;

use aggro_data::Amendment;

use super::lineup::Lineup;
use super::rehearsal::Rehearsal;
use super::signs::{Sign, Win};
use super::tactic::Tactic;
use super::tally::Tally;
use crate::halt::Halt;
use crate::play::in_rounds;
use crate::play::load::Variant;

/// The search's runs are numbered from here, which no command can reach. So an exploit is confirmed on other dice.
const FIRST_SEARCH_RUN: u64 = 1 << 40;
/// A tactic whose runs so far exceed a sign's limits by more than this gets no further run.
const NEAR_ENOUGH: f64 = 0.2;
/// So many runs are confirmed at a time, on all threads, before a tactic that cannot win is dropped.
const CONFIRMED_AT_ONCE: u64 = 10;

pub(super) struct Judge<'a> {
    pub(super) rehearsal: Rehearsal<'a>,
    pub(super) lineup: &'a Lineup,
    pub(super) win: &'a Win,
    /// Those that are looked for.
    pub(super) signs: &'a [Sign],
    /// Whether the runs of honest play differ from one another. If not, one run of a tactic tells as much as many.
    pub(super) has_dice: bool,
}

impl Judge<'_> {
    /// The index of the first sign that these runs show.
    pub(super) fn sign_of(&self, tally: &Tally) -> Option<usize> {
        self.signs.iter().position(|sign| sign.is_shown_by(tally))
    }

    /// Plays up to `runs` of the search's runs, and stops once the tactic cannot win or is near none of the `wanted`
    /// signs. A tactic that takes the fight past one of aggro's limits has no runs.
    pub(super) fn sample(&self, amendment: &Amendment, runs: u64, wanted: &[usize]) -> Result<Tally, Halt> {
        let (mut tally, runs) = (Tally::default(), if self.has_dice { runs } else { 1 });
        let variant = match self.rehearsal.build(amendment) {
            // The designer's own `when` may be too deeply nested to be added to.
            Err(Halt::Refused(_)) => return Ok(tally),
            built => built?,
        };
        for number in FIRST_SEARCH_RUN..FIRST_SEARCH_RUN + runs {
            match self.rehearsal.play(&variant, number) {
                Err(Halt::Limit { .. }) => return Ok(Tally::default()),
                played => self.win.score(&played?.0, &mut tally),
            }
            let is_near = wanted.iter().any(|&sign| self.signs[sign].excess(&tally) <= NEAR_ENOUGH);
            if !(is_near && tally.is_fair && tally.may_usually_win(runs) && tally.progress() > 0.6) {
                break;
            }
        }
        Ok(tally)
    }

    /// The sign that the tactic shows first, if that is this one or a worse one.
    pub(super) fn sign_up_to(&self, sign: usize, tactic: &Tactic, runs: u64) -> Result<Option<usize>, Halt> {
        let tally = self.sample(&tactic.amendment(self.lineup), runs, &Vec::from_iter(0..=sign))?;
        let is_worse = |shown: usize| shown < sign && self.signs[shown].name != self.signs[sign].name;
        Ok(self.sign_of(&tally).filter(|&shown| shown == sign || is_worse(shown)))
    }

    /// Plays the scenario that was written for a tactic. Returns its runs, and in how many its expectation held.
    pub(super) fn confirm(&self, variant: &Variant, runs: Range<u64>) -> Result<(Tally, u64), Halt> {
        let (mut tally, mut held, host) = (Tally::default(), 0, self.rehearsal.host);
        for first in runs.clone().step_by(CONFIRMED_AT_ONCE as usize) {
            let play = |number| self.rehearsal.play(variant, number);
            in_rounds(host, first..runs.end.min(first + CONFIRMED_AT_ONCE), play, |_, (outcome, played)| {
                self.win.score(&outcome, &mut tally);
                held += u64::from(played.failures.iter().all(Option::is_none));
                Ok(())
            })?;
            if host.is_cancelled() {
                return Err(Halt::Interrupted);
            } else if !tally.may_usually_win(runs.end - runs.start) {
                break;
            }
        }
        Ok((tally, held))
    }
}
