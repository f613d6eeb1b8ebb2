//! The properties and simple functions of expressions, each with how often its value can change.

/// What an expression reads, which says when it is worth evaluating again. Each level changes more often than the one
/// before, and includes it. A level that is too low gives wrong results, and one that is too high only costs time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    /// Who is in the fight, in which state and with which target, and the directors' phases.
    States,
    /// Also where everyone stands.
    Layout,
    /// Also whether a member's health is low enough. Idle healers wait on that, and no heal can make it true.
    PartyWounds,
    /// Also the party's health.
    PartyHealth,
    /// Also what changes only when something happens, such as a creature's health, tags and totals.
    Events,
    /// Also what changes as time passes, such as threat, intensity and budgets.
    Clock,
}

/// A number that follows an actor and a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActorNumber {
    Health,
    HealthShare,
    /// These two are the same, for an actor that is known to be a member.
    MembersHealth,
    MembersHealthShare,
    Shield,
    X,
    Y,
    Wounds,
    Entries,
    DamageDealt,
    DamageTaken,
    HealingDone,
    Downs,
    Evades,
    Evictions,
    Switches,
    Mismatches,
}

impl ActorNumber {
    /// This number, of an actor that is known to be a member.
    pub fn of_member(self) -> Self {
        match self {
            Self::Health => Self::MembersHealth,
            Self::HealthShare => Self::MembersHealthShare,
            other => other,
        }
    }

    pub(super) fn reads(self) -> Reads {
        match self {
            Self::X | Self::Y => Reads::Layout,
            Self::MembersHealth | Self::MembersHealthShare => Reads::PartyHealth,
            Self::Health
            | Self::HealthShare
            | Self::Shield
            | Self::Wounds
            | Self::Entries
            | Self::DamageDealt
            | Self::DamageTaken
            | Self::HealingDone
            | Self::Downs
            | Self::Evades
            | Self::Evictions
            | Self::Switches
            | Self::Mismatches => Reads::Events,
        }
    }
}

/// A number that follows a director and a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectorNumber {
    Intensity,
    Alive,
    Wanted,
    Budget,
    Spawned,
    Peaks,
}

impl DirectorNumber {
    pub(super) fn reads(self) -> Reads {
        match self {
            Self::Alive | Self::Wanted | Self::Spawned | Self::Peaks => Reads::States,
            Self::Intensity | Self::Budget => Reads::Clock,
        }
    }
}

/// A function from two actors to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairNumber {
    Threat,
    Perceived,
    Rank,
    Distance,
    PathLength,
}

impl PairNumber {
    pub(super) fn reads(self) -> Reads {
        match self {
            Self::Distance | Self::PathLength => Reads::Layout,
            Self::Threat | Self::Perceived | Self::Rank => Reads::Clock,
        }
    }
}

/// A function from two actors to true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Listed,
    Reachable,
    Sees,
}

impl Relation {
    pub(super) fn reads(self) -> Reads {
        match self {
            Self::Reachable | Self::Sees => Reads::Layout,
            Self::Listed => Reads::Events,
        }
    }
}
