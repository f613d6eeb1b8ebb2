//! A value that the simulation does not use exactly as it was written (N1).

use super::Subject;
use crate::diagnostic::Problems;
use crate::rounding::warn;
use crate::schema::{Grain, as_written};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let rate = subject.scenario.as_ref().map(|scenario| scenario.encounter.tick_rate);
    for decimal in subject.decoder.notes.borrow().decimals.values() {
        // Only a scenario says how long a tick is.
        if let Some(grain) = Grain::named(decimal.grain).filter(|&grain| grain != Grain::Ticks || rate.is_some()) {
            warn(
                decimal.span,
                &format!("`{}`", decimal.field),
                as_written(decimal.value),
                grain,
                rate.unwrap_or_default(),
                problems,
            );
        }
    }
}
