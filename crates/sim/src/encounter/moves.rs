//! The ways in which an actor can be told to move (G4).

use aggro_rules::units::Distance;

use super::ids::ActorRef;
use crate::ground::Point;

#[derive(Debug, PartialEq, Eq)]
pub enum Moves {
    Stay,
    Chase,
    Behind,
    KeepAway(Distance),
    Follow(ActorRef, Distance),
    Route(Vec<Point>),
    Loop(Vec<Point>),
    Advance(Vec<Point>),
}

impl Moves {
    pub fn waypoints(&self) -> &[Point] {
        match self {
            Self::Route(points) | Self::Loop(points) | Self::Advance(points) => points,
            Self::Stay | Self::Chase | Self::Behind | Self::KeepAway(_) | Self::Follow(..) => &[],
        }
    }
}
