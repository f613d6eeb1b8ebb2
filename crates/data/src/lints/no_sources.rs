//! Without sources, which is the default, intensity stays at 0.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    for (key, director) in subject.directors().filter(|(_, director)| director.intensity.sources.is_empty()) {
        let message = format!("the director `{key}` has no intensity `sources`, so nothing builds toward a peak");
        let help = "add `intensity: (sources: [(event: DamageTaken, gain: PerFractionOfMaxHealth(10000))])`";
        problems.add(Problem::warning(Code::NoSources, director.id.span, message).help(help));
    }
}
