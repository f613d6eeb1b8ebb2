//! Whom a `splash` reaches (E3).

use aggro_rules::units::Distance;

use super::select::{Actors, can_receive};
use crate::encounter::{ActorId, Effects, GroupId};
use crate::event::Event;
use crate::fight::stage::{Spot, Stage};

/// The picked recipients, and after them those whom the effects' splash reaches, if they have one.
#[inline]
pub(in crate::fight) fn widen(stage: &mut Stage, effects: &Effects, picked: Actors) -> Actors {
    if effects.splash.is_none() { picked } else { land_around(stage, effects, &spots_of(stage, &picked), picked) }
}

pub(super) fn spots_of(stage: &Stage, actors: &[ActorId]) -> Vec<Spot> {
    actors.iter().map(|&id| Spot { at: stage.actor(id).pos, is_a_members: stage.is_member(id) }).collect()
}

/// `recipients`, and after them the others whom the effects' splash around `spots` reaches.
pub(super) fn land_around(stage: &mut Stage, effects: &Effects, spots: &[Spot], mut recipients: Actors) -> Actors {
    let Some(radius) = effects.splash.filter(|_| !spots.is_empty()) else { return recipients };
    stage.log_detail(|_| Event::Splashed { centres: spots.iter().map(|spot| spot.at).collect(), radius });
    let mut picked = recipients.clone();
    picked.sort_unstable();
    let is_wanted = |id| picked.binary_search(&id).is_err() && can_receive(stage, id, effects);
    recipients.extend(standing_near(stage, spots, radius, is_wanted));
    recipients
}

/// The standing actors that are within `radius` of a spot of their own side, in party and then creature order.
pub(super) fn standing_near(
    stage: &Stage,
    spots: &[Spot],
    radius: Distance,
    is_wanted: impl Fn(ActorId) -> bool,
) -> Actors {
    let mut found = Actors::new();
    for (side, is_party) in [(GroupId::PARTY, true), (GroupId::CREATURES, false)] {
        let centres = spots.iter().filter(|spot| spot.is_a_members == is_party);
        if centres.clone().next().is_some() {
            let is_near = |id| centres.clone().any(|spot| spot.at.is_within(stage.actor(id).pos, radius));
            found.extend(
                stage
                    .group(side)
                    .iter()
                    .copied()
                    .filter(|&id| stage.actor(id).stands() && is_wanted(id) && is_near(id)),
            );
        }
    }
    found
}
