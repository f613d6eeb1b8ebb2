//! Signs that a fight is not going as anyone would want. A healthy fight has none.
//!
//! Every run looks for them, watched or not, by counting. Each kind of finding is reported at most once for a director,
//! and once for a family of actors.

use aggro_rules::director::Refusal;
use aggro_rules::threat::EvadeCause;
use aggro_rules::units::{Intensity, Ticks};

use crate::encounter::{Cause, DirectorId, FamilyId, KindId, Name, SignalIndex};
use crate::ground::Point;

/// Something that happens again and again is a symptom once it has happened this often within a window.
pub const REPEATS: usize = 3;
/// The windows for those repeats, in seconds.
pub const PING_PONG: u32 = 15;
pub const EVADE_LOOP: u32 = 60;
pub const OUT_OF_REACH: u32 = 60;
/// These are the seconds for which a condition must last without a break.
pub const LONG_FADE: u32 = 90;
pub const STARVED: u32 = 20;
pub const NO_CONTACT: u32 = 60;
pub const HELD_ON_ROUTE: u32 = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub at: Ticks,
    pub symptom: Symptom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// The creature keeps going back to the member that it has just left, through threat alone and not by taunts.
    PingPong {
        creature: Name,
        kind: KindId,
        between: [Name; 2],
    },
    EvadeLoop {
        creature: Name,
        kind: KindId,
        cause: EvadeCause,
        had_unreachable: bool,
    },
    OutOfReach {
        creature: Name,
        kind: KindId,
        member: Name,
    },
    /// A member whom the creature cannot reach keeps healing those that it fights.
    HealerOutOfReach {
        creature: Name,
        kind: KindId,
        healer: Name,
        patient: Name,
    },
    Evicts {
        creature: Name,
        kind: KindId,
        member: Name,
        was_refused: bool,
    },
    NoContact {
        creature: Name,
        kind: KindId,
        is_moving: bool,
        is_rooted: bool,
    },
    /// No member that has a route left is getting any further. `member` is the first of them.
    HeldOnRoute {
        member: Name,
        waypoint: Point,
        by: Holdup,
    },
    LongFade {
        director: DirectorId,
        hold: FadeHold,
    },
    /// A relaxation has ended with so much intensity left that the next peak follows at once.
    NoRelief {
        director: DirectorId,
        highest: Intensity,
        is_decay_paused: bool,
    },
    StarvedOfBudget {
        director: DirectorId,
    },
    StarvedOfSpawners {
        director: DirectorId,
        refusals: Vec<Refusal>,
    },
}

/// What keeps a member from going on along its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holdup {
    /// It stops to fight, and this creature was its latest target.
    Fighting(Name),
    NoPath,
    NoSpeed,
    Casting,
    /// It walks, and ends up where it was.
    SentBack,
}

/// What keeps a fade from ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FadeHold {
    /// Intensity would still be above the threshold even if it had been falling all the time.
    SlowDecay,
    /// Engaged creatures stop intensity from falling. `engaged` are those that do so now.
    Combat { engaged: Vec<Name>, longest_quiet: Ticks },
    /// Intensity falls fast enough, and is raised again. `by` has raised it the most.
    Gains { by: Pressure, was_decay_paused: bool },
}

/// Something that raises a member's intensity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    Damage(Cause),
    Downed,
    EnemyDied,
    Signal(SignalIndex),
}

/// Whom a symptom is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sufferer {
    Family(FamilyId),
    Party,
    Director(DirectorId),
}

impl Symptom {
    pub fn sufferer(&self) -> Sufferer {
        match *self {
            Self::PingPong { creature, .. }
            | Self::EvadeLoop { creature, .. }
            | Self::OutOfReach { creature, .. }
            | Self::HealerOutOfReach { creature, .. }
            | Self::Evicts { creature, .. }
            | Self::NoContact { creature, .. } => Sufferer::Family(creature.family),
            Self::HeldOnRoute { .. } => Sufferer::Party,
            Self::LongFade { director, .. }
            | Self::NoRelief { director, .. }
            | Self::StarvedOfBudget { director }
            | Self::StarvedOfSpawners { director, .. } => Sufferer::Director(director),
        }
    }

    /// Whether the two are the same kind of symptom of the same sufferer, whatever their details.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.sufferer() == other.sufferer()
    }
}
