//! A director spawns by itself only in a phase that has both a target and a table, and the default has neither.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::{Phase, TargetAlive};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    for (key, director) in subject.directors() {
        if !director.population.phases().any(|(_, phase)| spawns(phase)) {
            let message = format!("the director `{key}` keeps no `population` alive in any phase");
            let help = "give a phase both a target and a table: `population: (build_up: (target_alive: Fixed(4), wave_table: \"…\"))`";
            problems.add(Problem::warning(Code::NoPopulation, director.id.span, message).help(help));
        }
    }
}

fn spawns(phase: &Phase) -> bool {
    let (TargetAlive::Fixed(count) | TargetAlive::PerParticipant(count)) = phase.target_alive;
    count.get() > 0 && phase.wave_table.is_some()
}
