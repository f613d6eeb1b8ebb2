//! What actors are, before any of them is in a fight.

use aggro_rules::dice::{Between, Label};
use aggro_rules::journey::{Perception, Tally};
use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::action::{Ability, Selector};
use super::ids::{FamilyId, GroupId, KindId, ProfileId};
use super::moves::Moves;
use crate::ground::{Point, Sector};

/// How near a member must come to rouse a creature that cannot be tanked (`profile: None`).
pub const NOTICE_RADIUS: Distance = Distance::blocks(12);

/// What all the actors made from one record share, such as the copies of a `count` or the spawns of an archetype.
#[derive(Debug)]
pub struct Kind {
    pub id: KindId,
    pub family: FamilyId,
    pub groups: Vec<GroupId>,
    pub role: Role,
    pub health: Points,
    pub wounds: u32,
    pub pos: Point,
    /// The way it faces at first, as a vector of any length.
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
    /// Whether any of its abilities has a cast time.
    #[inline]
    pub(crate) fn casts(&self) -> bool {
        self.abilities.iter().any(|ability| ability.cast > Ticks::ZERO)
    }
}

/// Which side an actor is on, and how it chooses its target.
#[derive(Debug)]
pub enum Role {
    Member {
        focus: Selector,
        base_threat: Tally,
    },
    /// A creature with a threat table.
    Table(ProfileId),
    /// A creature that cannot be tanked, and attacks whoever is nearest.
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
    /// Names the family's streams of dice. Each actor adds its own number to it.
    pub label: Label,
    /// How many numbered copies the scenario declares. Spawned creatures are numbered on from there.
    pub declared: u32,
}
