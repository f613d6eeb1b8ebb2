//! A full table forgets members' threat, which is seldom what the author of a raid means (T8, K2).

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = subject.scenario.as_ref().filter(|scenario| !scenario.record.rules.everyone_fits) else {
        return;
    };
    let members = scenario.encounter.members;
    for key in scenario.cast.drafts.iter().filter_map(|draft| draft.record.profile.as_ref()?.as_ref()) {
        let room = subject.catalog.profiles[key.0.as_str()].max_entries;
        if members > room.get().into() {
            let message = format!(
                "the party has {members} members, but a table of `{}` has room for {}",
                key.0.value, room.written
            );
            let problem = Problem::warning(
                Code::TableTooSmall,
                if room.span.is_built_in() { key.0.span } else { room.span },
                message,
            );
            let help = "give the scenario `rules: (everyone_fits: true)`, unless the game itself has that limit";
            problems.add(problem.label("the threat of those who do not fit is forgotten").help(help));
        }
    }
}
