//! The warning for a number that the simulation cannot use exactly as it was written (N1).

use aggro_rules::units::TickRate;
use rust_decimal::Decimal;

use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::schema::Grain;

/// Warns if `written` is not a whole number of steps. `what` is how the message names the number.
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
    problems
        .add(Problem::warning(Code::Rounded, span, format!("{what} is rounded from {written} to {used}")).label(label));
}
