//! Working out a place that depends on the fight (W1, W2), and putting an actor there.

use aggro_rules::dice::Dice;
use aggro_rules::units::Distance;

use super::action::Viewpoint;
use super::select;
use crate::encounter::{ActorId, Centre, Landmark, Selector};
use crate::fight::world::World;
use crate::ground::Point;
use crate::words::State;

/// `None` if the place goes by an actor or a spot that is not there.
pub(super) fn locate(
    world: &World,
    view: &Viewpoint,
    centre: &Centre,
    recipient: Option<ActorId>,
    dice: &mut Dice,
) -> Option<Point> {
    match centre {
        Centre::Fixed(point) => Some(*point),
        Centre::At(landmark) => position(world, view, landmark, recipient, dice),
        Centre::Away(landmark, distance) => {
            Some(away(world, recipient?, position(world, view, landmark, recipient, dice)?, *distance))
        }
    }
}

fn position(
    world: &World,
    view: &Viewpoint,
    landmark: &Landmark,
    recipient: Option<ActorId>,
    dice: &mut Dice,
) -> Option<Point> {
    let stage = &world.stage;
    let selector = match landmark {
        Landmark::Recipient => return Some(stage.actor(recipient?).pos),
        Landmark::MarkedSpot => {
            let (spots, from) = (view.occasion.spots.as_ref()?, stage.actor(recipient?).pos);
            return spots.iter().map(|spot| spot.at).min_by_key(|&at| (at - from).length_squared());
        }
        Landmark::Actor(selector) => selector,
    };
    selector.parts().iter().find_map(|part| {
        // A selector that names one actor may name a downed one.
        let takes_the_downed = !matches!(part, Selector::Among(..) | Selector::Ranked(_));
        let accept = |id| stage.actor(id).stands() || (takes_the_downed && stage.actor(id).state == State::Down);
        select::select(world, view, part, accept, dice).first().map(|&id| stage.actor(id).pos)
    })
}

/// A negative distance goes toward the landmark, and never past it.
fn away(world: &World, id: ActorId, landmark: Point, distance: Distance) -> Point {
    let (stage, from) = (&world.stage, world.stage.actor(id).pos);
    let (ground, walker) = (&stage.encounter().ground, stage.walker(id));
    if distance >= Distance::ZERO {
        let direction = if from == landmark { -stage.facing(id) } else { from - landmark };
        return ground.farthest_along(walker, from, direction, distance);
    }
    let distance = Distance::ZERO - distance;
    if from.is_within(landmark, distance) && ground.can_walk_straight(walker, from, landmark) {
        return landmark;
    }
    ground.farthest_along(walker, from, landmark - from, distance.min((landmark - from).length()))
}

/// Puts an actor somewhere without walking. To a Journey creature that is a movement too.
pub(in crate::fight) fn place(world: &mut World, id: ActorId, at: Point) {
    world.motion.place(&mut world.stage, id, at);
    world.minds.journey.note_movement(id, Distance::ZERO);
}

/// Does nothing unless each can stand at the other's place.
pub(super) fn swap(world: &mut World, one: ActorId, other: ActorId) {
    let stage = &world.stage;
    let moves = [(one, stage.actor(other).pos), (other, stage.actor(one).pos)];
    let is_possible = |&(id, to): &(ActorId, Point)| {
        stage.actor(id).state != State::Gone && stage.encounter().ground.can_stand(stage.walker(id), to)
    };
    if one != other && moves.iter().all(is_possible) {
        moves.into_iter().for_each(|(id, to)| place(world, id, to));
    }
}
