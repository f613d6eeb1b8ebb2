//! An actor stands still for good before a waypoint that it cannot walk to.

use aggro_sim::ground::Walker;

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    let encounter = scenario.encounter;
    for (index, &(_, kind)) in encounter.declared.iter().enumerate() {
        let walker = if index < encounter.members.into() { Walker::Member } else { Walker::Creature };
        let Some(written) = &scenario.cast.drafts[kind].record.moves else { continue };
        let kind = &encounter.kinds[kind];
        // The middle of a spread need not be floor, and then says nothing of where its copies can walk.
        let is_cut_off =
            |point| encounter.ground.can_stand(walker, kind.pos) && !encounter.ground.connects(walker, kind.pos, point);
        let mut legs = kind.moves.legs().iter().zip(written.legs());
        if let Some((_, spot)) = legs.find(|(leg, _)| leg.point().is_some_and(is_cut_off)) {
            let message =
                format!("`{}` cannot walk to this point from where it starts", encounter.families[kind.family].name);
            problems.add(
                Problem::warning(Code::UnreachableWaypoint, spot.span, message)
                    .help("move the point, or open a way to it"),
            );
        }
    }
}
