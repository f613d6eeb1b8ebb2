//! Threat is written in milli-threat, so `threat: 50` is a twentieth of a point of damage.

use super::Subject;
use crate::diagnostic::{Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let aims = subject.scenario.iter().flat_map(|scenario| scenario.aims);
    for range in aims.filter_map(|aim| aim.effects.threat) {
        let largest = [range.min, range.max].map(|end| end.get().milli()).into_iter().max_by_key(|milli| milli.abs());
        if let Some(milli) = largest.filter(|milli| (1..1000).contains(&milli.abs())) {
            let message = format!("`threat` is in milli-threat, and {milli} is less than one point");
            let help = format!("for {milli} points, write {}", milli * 1000);
            problems.add(Problem::warning("threat-in-points", range.min.span, message).help(help));
        }
    }
}
