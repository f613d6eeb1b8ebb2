//! Why an actor is or is not walking, acting or using an ability. The code that decides these things gives its reasons
//! in these terms, so an explanation cannot disagree with the fight.

use aggro_rules::units::Ticks;

use crate::encounter::{ActorId, Name, PoolId, TagId, VarId};
use crate::expr::Number;
use crate::ground::Point;

/// Where an actor is walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Toward(ActorId),
    Behind(ActorId),
    Waypoint(Point),
    Detour(Point),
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
    /// At a `Wait` of its route, or at the end of a detour.
    Waiting {
        until: Ticks,
    },
    /// It kites, and no opponent whose target it is stands near enough.
    NotPursued,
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
    /// Its `first_after` has not passed. `until` is `None` for a creature that is not engaged.
    TooEarly {
        until: Option<Ticks>,
    },
    /// Paying `cost` would take the var from what it `has` to below its `min`.
    CannotPay {
        var: VarId,
        cost: Number,
        has: Number,
        min: Number,
    },
    /// Its `when` does not hold, whoever the recipient is.
    WhenFails,
    /// Likewise its `requires`.
    RequirementFails,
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
    BeyondMelee,
    RequirementFails,
    WhenFails,
    /// It fails the `where` of a ranked selector.
    WhereFails,
}

impl Unfitness {
    /// Takes tests, each with whether it passes, and gives the first that does not.
    pub(crate) fn first_of(tests: impl IntoIterator<Item = (bool, Self)>) -> Option<Self> {
        tests.into_iter().find(|&(passes, _)| !passes).map(|(_, fault)| fault)
    }
}

/// How one of the actors that a ranked selector chose among fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub name: Name,
    pub is_picked: bool,
    /// What ruled it out, or else its `by`, which is `None` if there is none.
    pub standing: Result<Option<Number>, Unfitness>,
}

/// What came of an event for one reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// Its effects landed, at once or after their delay.
    Fired,
    Delayed {
        until: Ticks,
    },
    /// It fired, but its `on` picked nobody.
    PickedNobody,
    /// It was delayed, and its owner was down or has gone down or left.
    Dropped,
    OnCooldown {
        until: Ticks,
    },
    WhenFailed,
    ChanceFailed,
    OwnerGone,
    /// Another reaction's effects were the cause, and those raise no such event (R3).
    CausedByReaction,
}
