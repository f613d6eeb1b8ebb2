//! A creature that pulls from further than it follows evades on its way, comes home, and pulls again.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    for (key, profile) in subject.profiles() {
        let (pull, leash) = (profile.aggro_radius, profile.leash.radius);
        if pull.written > leash.written {
            let message =
                format!("the `aggro_radius` of `{key}` ({}) is beyond its leash ({})", pull.written, leash.written);
            let problem = Problem::warning(Code::AggroBeyondLeash, pull.span.or_later(leash.span), message);
            problems.add(
                problem.label("it can pull, evade and pull again for ever").help("lower it, or raise `leash.radius`"),
            );
        }
    }
}
