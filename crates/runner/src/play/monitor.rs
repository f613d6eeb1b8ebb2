//! Keeping in touch with the host during one long run.

use std::time::{Duration, Instant};

use aggro_sim::Run;

use crate::halt::Halt;
use crate::host::Host;

/// A run shows its own progress once it has taken this long, and again at this interval.
const REPORT_EVERY: Duration = Duration::from_millis(250);

pub(crate) struct Monitor<'a> {
    host: &'a Host,
    latest_report: Instant,
}

impl<'a> Monitor<'a> {
    /// How many ticks to play between calls of [`Self::check`], so that the calls cost next to nothing.
    pub(crate) const TICKS: u32 = 64;

    pub(crate) fn start(host: &'a Host) -> Self {
        Self { host, latest_report: Instant::now() }
    }

    /// Fails if the host has been cancelled.
    pub(crate) fn check(&mut self, run: &Run) -> Result<(), Halt> {
        if self.host.is_cancelled() {
            return Err(Halt::Interrupted);
        }
        if self.latest_report.elapsed() >= REPORT_EVERY {
            self.latest_report = Instant::now();
            let (fight, encounter) = (run.fight(), run.fight().encounter());
            self.host.progress.reach(encounter.millis(fight.now()) / 1000, encounter.millis(encounter.length) / 1000);
        }
        Ok(())
    }

    /// As [`Self::check`], for a caller that plays every tick and calls this after each.
    pub(crate) fn check_tick(&mut self, run: &Run) -> Result<(), Halt> {
        let is_due = run.fight().now().get().is_multiple_of(Self::TICKS.into());
        if is_due || self.host.is_cancelled() { self.check(run) } else { Ok(()) }
    }
}
