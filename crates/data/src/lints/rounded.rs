//! A value that the simulation does not use exactly as it was written (N1).

use aggro_rules::units::TickRate;
use rust_decimal::Decimal;

use super::Subject;
use crate::diagnostic::{Problem, Problems};
use crate::records::{Grain, as_written};
use crate::source::Span;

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

pub(crate) fn warn(span: Span, what: &str, written: Decimal, grain: Grain, rate: TickRate, problems: &mut Problems) {
    let per_one = grain.per_one(rate);
    if written.saturating_mul(per_one).is_integer() {
        return;
    }
    let used = (Decimal::from(grain.round(written, rate)) / per_one).round_dp(6).normalize();
    let label = match grain {
        Grain::Ticks => format!("times are whole ticks, {} to the second", rate.get()),
        _ => format!("it is kept in steps of {}", (Decimal::ONE / per_one).normalize()),
    };
    problems.add(Problem::warning("rounded", span, format!("{what} is rounded from {written} to {used}")).label(label));
}
