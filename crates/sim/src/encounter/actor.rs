//! What actors are, before any of them is in a fight.

use aggro_rules::dice::{Between, Label};
use aggro_rules::journey::{Perception, Tally};
use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::action::Ability;
use super::ids::{FamilyId, GroupId, KindId, ProfileId, TagId};
use super::moves::Moves;
use super::reaction::Upon;
use super::selector::Selector;
use super::var::Var;
use crate::ground::{Point, Sector, Spread};

/// How near a member must come to rouse a creature that cannot be tanked (`profile: None`).
pub const NOTICE_RADIUS: Distance = Distance::blocks(12);

/// What all the actors made from one record share, such as the copies of a `count` or the spawns of an archetype. If
/// the record's formulas read `copy`, each copy is a kind of its own.
#[derive(Debug)]
pub struct Kind {
    pub id: KindId,
    /// The kind of the record's first copy.
    pub first_copy: KindId,
    pub family: FamilyId,
    pub groups: Vec<GroupId>,
    pub role: Role,
    pub health: Points,
    pub wounds: u32,
    /// Where a declared actor starts, or with a `spread` the centre of that.
    pub pos: Point,
    pub spread: Spread,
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
    /// Whether any of its abilities has `own_timer`.
    pub has_own_timers: bool,
    /// Whether any of them has a cast time.
    pub casts: bool,
    pub calls_for_help: Option<Distance>,
    pub hunts: bool,
    /// The tags that it wears from the start.
    pub tags: Vec<TagId>,
    pub vars: Vec<Var>,
    pub upon: Upon,
}

impl Kind {
    #[inline(always)]
    #[expect(
        clippy::manual_contains,
        reason = "`contains` is made for long lists, and takes twice as long on two or three"
    )]
    pub(crate) fn is_in(&self, group: GroupId) -> bool {
        self.groups.iter().any(|&own| own == group)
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
