//! Threat is written in milli-threat, so `threat: 50` is a twentieth of a point of damage.

use rust_decimal::Decimal;

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::LiveRange;

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let aims = subject.scenario.iter().flat_map(|scenario| scenario.aims);
    for aim in aims {
        let Some(LiveRange::Fixed(range)) = aim.effects.threat else { continue };
        let largest = [range.min, range.max].map(|end| end.written).into_iter().max_by_key(|written| written.abs());
        if let Some(milli) = largest.filter(|milli| !milli.is_zero() && milli.abs() < Decimal::ONE_THOUSAND) {
            let message = format!("`threat` is in milli-threat, and {milli} is less than one point");
            let help = format!("if you meant points, write {}", (milli * Decimal::ONE_THOUSAND).normalize());
            problems.add(Problem::warning(Code::ThreatInPoints, range.min.span, message).help(help));
        }
    }
}
