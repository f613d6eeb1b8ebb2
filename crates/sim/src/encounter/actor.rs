//! What actors are, before any of them is in a fight.

use aggro_rules::dice::{Between, Label};
use aggro_rules::journey::{Perception, Tally};
use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::{Ability, ActorId, FamilyId, GroupId, KindId, ProfileId, Selector};
use crate::world::{Point, Sector};

/// What all the actors made from one record share.
#[derive(Debug)]
pub struct Kind {
    pub id: KindId,
    pub family: FamilyId,
    pub groups: Vec<GroupId>,
    pub role: Role,
    pub health: Points,
    pub wounds: u32,
    pub pos: Point,
    /// A vector of any length.
    pub facing: Point,
    pub speed: Distance,
    pub sight: Distance,
    pub reach: Distance,
    pub range: Distance,
    pub start: Between<Ticks>,
    pub lag: Between<Ticks>,
    pub power: Ratio,
    pub threat_mult: Ratio,
    pub block: Ratio,
    pub parry: Ratio,
    pub block_share: Ratio,
    pub moves: Moves,
    /// In order of priority.
    pub abilities: Vec<Ability>,
    pub calls_for_help: Option<Distance>,
}

impl Kind {
    /// Whether any ability of its takes time to land.
    #[inline]
    pub(crate) fn casts(&self) -> bool {
        self.abilities.iter().any(|ability| ability.cast > Ticks::ZERO)
    }
}

#[derive(Debug)]
pub enum Role {
    Member {
        focus: Selector,
        base_threat: Tally,
    },
    Table(ProfileId),
    /// A creature that cannot be tanked.
    Nearest,
    Journey(Personality),
}

/// How a Journey creature makes up its mind.
#[derive(Debug)]
pub struct Personality {
    pub perception: Perception,
    pub blind_spots: Vec<Sector>,
    /// How long a decision lasts when it starts no ability.
    pub turn: Ticks,
}

/// The actors that share a name and differ in their number.
#[derive(Debug)]
pub struct Family {
    pub name: String,
    pub label: Label,
    /// How many numbers the declared actors have used.
    pub declared: u32,
}

/// An actor's name, which unlike its slot is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub family: FamilyId,
    /// 0 for a name without a number.
    pub number: u32,
}

/// An actor that a file names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActorRef {
    Declared(ActorId),
    /// It is in this group for as long as its name means anything.
    Spawned(GroupId, Name),
}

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
            _ => &[],
        }
    }
}
