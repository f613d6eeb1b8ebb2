//! A fade ends when intensity is below the threshold, and nothing is below 0.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    for (key, director) in subject.directors() {
        let threshold = director.intensity.fade_threshold;
        if threshold.written.is_zero() {
            let message = format!("with `fade_threshold: 0`, the fade of `{key}` never ends");
            let problem = Problem::warning(Code::EndlessFade, threshold.span, message);
            problems.add(problem.label("intensity is never below 0").help("write 1 to wait for complete calm"));
        }
    }
}
