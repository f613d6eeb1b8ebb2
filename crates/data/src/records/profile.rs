//! The records of `threat_profiles/` and `tags/`.

use serde::Deserialize;

use super::unit::*;
use super::{Num, TagKey, Text};

#[derive(Deserialize)]
pub(crate) struct ThreatProfile {
    pub(crate) id: Text,
    pub(crate) max_entries: Num<Entries>,
    pub(crate) aggro_radius: Num<Blocks>,
    pub(crate) initial_threat: Num<WholeThreat>,
    pub(crate) heal_factor: Num<HealFactor>,
    pub(crate) block_threat: Num<WholeThreat>,
    pub(crate) positional: Positional,
    pub(crate) decay: ThreatDecay,
    pub(crate) switch: ThreatSwitch,
    pub(crate) leash: ThreatLeash,
    pub(crate) evade: Evade,
}

#[derive(Deserialize)]
pub(crate) struct Positional {
    pub(crate) front_arc_deg: Num<Arc>,
    pub(crate) radius: Num<Blocks>,
    pub(crate) rate_per_sec: Num<WholeThreat>,
}

#[derive(Deserialize)]
pub(crate) struct ThreatDecay {
    pub(crate) per_sec_fraction: Num<Share>,
    pub(crate) after_secs_without_event: Num<Seconds>,
}

#[derive(Deserialize)]
pub(crate) struct ThreatSwitch {
    pub(crate) melee_ratio: Num<Margin>,
    pub(crate) ranged_ratio: Num<Margin>,
    pub(crate) melee_range: Num<Blocks>,
}

#[derive(Deserialize)]
pub(crate) struct ThreatLeash {
    pub(crate) radius: Num<U16>,
    pub(crate) max_secs_unreachable: Num<Seconds>,
}

#[derive(Deserialize)]
pub(crate) struct Evade {
    pub(crate) return_speed_mult: Num<Factor>,
    pub(crate) immune_tag: TagKey,
    pub(crate) heal_on_return: bool,
}

#[derive(Deserialize)]
pub(crate) struct Tag {
    pub(crate) id: Text,
    pub(crate) max_stacks: Num<Stacks>,
    pub(crate) damage_taken: Num<Factor>,
    pub(crate) damage_dealt: Num<Factor>,
    pub(crate) threat: Num<Factor>,
    pub(crate) speed: Num<Factor>,
    pub(crate) acts: bool,
    pub(crate) reachable: bool,
}
