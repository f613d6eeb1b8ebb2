//! The record of an actor or an archetype.

use serde::Deserialize;

use super::unit::*;
use super::{Ability, ArchetypeKey, At, Map, Num, ProfileKey, Range, Spot, Text, given};

#[derive(Deserialize)]
#[serde(rename = "actor")]
pub(crate) struct Actor {
    pub(crate) like: Option<ArchetypeKey>,
    pub(crate) count: Option<Num<Crowd>>,
    pub(crate) groups: Vec<Text>,
    pub(crate) health: Num<Health>,
    pub(crate) wounds: Num<U32>,
    pub(crate) pos: At<Spot>,
    pub(crate) facing: Num<Degrees>,
    pub(crate) speed: Num<Blocks>,
    pub(crate) sight: Num<Blocks>,
    pub(crate) reach: Num<Blocks>,
    pub(crate) range: Option<Num<Blocks>>,
    pub(crate) start: Range<Seconds>,
    pub(crate) lag: Range<Seconds>,
    pub(crate) power: Num<Factor>,
    pub(crate) threat_mult: Num<Factor>,
    pub(crate) block: Num<Share>,
    pub(crate) parry: Num<Share>,
    pub(crate) block_share: Num<Share>,
    pub(crate) moves: Option<At<Moves>>,
    pub(crate) focus: Option<Text>,
    pub(crate) does: Map<At<Ability>>,
    #[serde(default, deserialize_with = "given")]
    pub(crate) profile: Option<Option<ProfileKey>>,
    pub(crate) perception: Option<At<Vec<At<Perception>>>>,
    pub(crate) turn: Option<Num<Period>>,
    pub(crate) base_threat: Option<At<BaseThreat>>,
    pub(crate) calls_for_help: Option<Num<Blocks>>,
}

#[derive(Deserialize)]
pub(crate) struct Archetype {
    #[serde(rename = "id")]
    _id: Text,
    #[serde(rename = "$flattened")]
    pub(crate) actor: Actor,
}

#[derive(Deserialize)]
pub(crate) enum Moves {
    Stay,
    Chase,
    Behind,
    KeepAway(Num<Blocks>),
    Follow(Text, Num<Blocks>),
    Route(Vec<At<Spot>>),
    Loop(Vec<At<Spot>>),
    Advance(Vec<At<Spot>>),
}

#[derive(Deserialize)]
pub(crate) enum Perception {
    Intelligent,
    Bloodthirsty,
    Focused,
    Animalistic,
    MotionSensitive,
    BlindSpot(Num<Degrees>, Num<Degrees>),
}

#[derive(Deserialize)]
#[serde(rename = "base threat")]
pub(crate) struct BaseThreat {
    pub(crate) armor: Num<Amount>,
    pub(crate) weapon: Num<Amount>,
}
