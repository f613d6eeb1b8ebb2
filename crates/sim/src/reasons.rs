//! Why an actor is or is not walking, acting or using an ability. The code that decides these things gives its reasons
//! in these terms, so an explanation cannot disagree with the fight.

use aggro_rules::units::Ticks;

use crate::encounter::{ActorId, PoolId, TagId};
use crate::ground::Point;

/// Where an actor is walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Toward(ActorId),
    Behind(ActorId),
    Waypoint(Point),
    Home,
    /// Straight back from its target.
    Away,
}

/// Why an actor is not walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standstill {
    /// Its `moves` is `Stay`.
    Stays,
    BeforeItsStart,
    NoTarget,
    /// It has its target in sight and in range.
    InRange,
    AlreadyBehind,
    /// It wants to back away, and cannot.
    Cornered,
    LeaderIsGone,
    NearLeader(ActorId),
    EndOfRoute,
    CannotReachTarget,
    NoPath(Heading),
    HeldByCast(Heading),
    NoSpeed(Heading),
}

/// Why an actor can start no ability at all just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// It is down or gone.
    Fallen,
    Evading,
    /// It wears this tag, which stops it from acting.
    Stunned(TagId),
    BeforeItsStart,
    /// `ability` is an index into the abilities of its kind.
    Casting {
        ability: usize,
        lands: Ticks,
    },
    Busy {
        until: Ticks,
    },
    /// A Journey creature acts only when it decides.
    BetweenDecisions,
}

/// Why one ability cannot be started just now, even by an actor that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Cooldown {
        until: Ticks,
    },
    /// Its `when` does not hold, and does not depend on the recipient.
    WhenFails,
    /// Its `on` means nobody: the actor has no target, or no such actor is in the fight.
    NoRecipient,
    /// Of all that its `on` means, this one came closest to being fit.
    Unfit(ActorId, Unfitness),
    NoToken(PoolId),
}

/// Why an ability cannot be used on one actor. A later one in this list is closer to being fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unfitness {
    /// It has fallen, or else it stands and the ability is a revival.
    WrongState,
    OutOfRange,
    OutOfSight,
    OutsideArc,
    WhenFails,
}
