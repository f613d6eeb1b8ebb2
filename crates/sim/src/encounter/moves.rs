//! The ways in which an actor can be told to move (G4, W3).

use aggro_rules::units::{Distance, Ticks};

use super::ids::ActorRef;
use crate::ground::Point;

#[derive(Debug, PartialEq, Eq)]
pub enum Moves {
    Stay,
    Chase,
    Behind,
    KeepAway(Distance),
    Follow(ActorRef, Distance),
    Route(Vec<Leg>),
    Loop(Vec<Leg>),
    Advance(Vec<Leg>),
    Patrol(Vec<Leg>),
    Kite(Vec<Leg>, Distance),
}

/// One item of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    To(Point),
    Wait(Ticks),
}

impl Moves {
    pub fn legs(&self) -> &[Leg] {
        match self {
            Self::Route(legs) | Self::Loop(legs) | Self::Advance(legs) | Self::Patrol(legs) | Self::Kite(legs, _) => {
                legs
            }
            Self::Stay | Self::Chase | Self::Behind | Self::KeepAway(_) | Self::Follow(..) => &[],
        }
    }

    pub fn waypoints(&self) -> impl Iterator<Item = Point> + Clone {
        self.legs().iter().filter_map(|leg| leg.point())
    }

    /// Whether its route starts over after the last leg.
    pub fn goes_round(&self) -> bool {
        matches!(self, Self::Loop(_) | Self::Patrol(_) | Self::Kite(..))
    }
}

impl Leg {
    pub fn point(self) -> Option<Point> {
        match self {
            Self::To(point) => Some(point),
            Self::Wait(_) => None,
        }
    }
}
