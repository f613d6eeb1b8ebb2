//! Places that are worked out during the fight (W1), and ways of spreading out around one (W2).

use aggro_rules::units::Distance;

use super::selector::Selector;
use crate::ground::{Point, Spread};

#[derive(Debug)]
pub struct Place {
    pub centre: Centre,
    pub spread: Spread,
}

#[derive(Debug)]
pub enum Centre {
    Fixed(Point),
    At(Landmark),
    /// This far from the recipient, straight away from the landmark. A negative distance goes toward it.
    Away(Landmark, Distance),
}

/// What `At` and `Away` go by.
#[derive(Debug)]
pub enum Landmark {
    /// `"it"`.
    Recipient,
    /// `"spot"`: of the spots that a ground cast has marked, the one nearest the recipient.
    MarkedSpot,
    Actor(Selector),
}
