//! An actor stands still for good before a waypoint that it cannot walk to.

use aggro_sim::ground::Walker;

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::Moves;

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    let encounter = scenario.encounter;
    for (index, &(_, kind)) in encounter.declared.iter().enumerate() {
        let walker = if index < encounter.members.into() { Walker::Member } else { Walker::Creature };
        let Some(Moves::Route(spots) | Moves::Loop(spots) | Moves::Advance(spots)) =
            scenario.cast.drafts[kind].record.moves.as_deref()
        else {
            continue;
        };
        let kind = &encounter.kinds[kind];
        let mut waypoints = kind.moves.waypoints().iter().zip(spots);
        if let Some((_, spot)) = waypoints.find(|&(&point, _)| !encounter.ground.connects(walker, kind.pos, point)) {
            let message =
                format!("`{}` cannot walk to this point from where it starts", encounter.families[kind.family].name);
            problems.add(
                Problem::warning(Code::UnreachableWaypoint, spot.span, message)
                    .help("move the point, or open a way to it"),
            );
        }
    }
}
