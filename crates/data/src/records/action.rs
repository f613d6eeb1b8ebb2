//! The records of abilities, script lines and their effects.

use serde::Deserialize;

use super::unit::*;
use super::{At, Moves, Num, PoolKey, Range, Raw, Spot, TagKey, Text, WaveTableKey};

#[derive(Deserialize)]
#[serde(rename = "ability")]
pub(crate) struct Ability {
    pub(crate) on: Option<Text>,
    pub(crate) when: Option<Text>,
    pub(crate) range: Option<Num<Blocks>>,
    pub(crate) arc: Num<Arc>,
    pub(crate) cast: Num<Seconds>,
    pub(crate) takes: Range<Seconds>,
    pub(crate) cooldown: Range<Seconds>,
    pub(crate) miss: Num<Share>,
    pub(crate) crit: Num<Share>,
    pub(crate) token: Option<PoolKey>,
    #[serde(rename = "$flattened")]
    pub(crate) effects: Effects,
}

#[derive(Deserialize)]
#[serde(rename = "line")]
pub(crate) struct Line {
    pub(crate) name: Option<Text>,
    pub(crate) enabled: bool,
    pub(crate) at: Option<Range<Seconds>>,
    pub(crate) every: Option<Range<Period>>,
    pub(crate) from: Option<Num<Seconds>>,
    pub(crate) until: Option<Num<Seconds>>,
    pub(crate) when: Option<Text>,
    pub(crate) once: Option<At<bool>>,
    pub(crate) delay: Option<Range<Seconds>>,
    pub(crate) who: Option<Text>,
    pub(crate) on: Option<Text>,
    pub(crate) outcome: Option<Outcome>,
    #[serde(rename = "$flattened")]
    pub(crate) effects: Effects,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Outcome {
    Miss,
    Parry,
    Block,
    Crit,
}

#[derive(Deserialize)]
#[serde(rename = "effects")]
pub(crate) struct Effects {
    pub(crate) revive: Option<Num<Revival>>,
    pub(crate) damage: Option<Range<Amount>>,
    pub(crate) heal: Option<Range<Amount>>,
    pub(crate) threat_mult: Option<Num<Factor>>,
    pub(crate) repeat: Option<At<Repeat>>,
    pub(crate) threat: Option<Range<MilliThreat>>,
    pub(crate) scale_threat: Option<Num<Factor>>,
    pub(crate) drop_threat: Option<bool>,
    pub(crate) taunt: Option<Num<Seconds>>,
    pub(crate) fixate: Option<Num<Seconds>>,
    pub(crate) fade: Option<Fade>,
    pub(crate) redirect: Option<Redirect>,
    pub(crate) tag: Option<TagGrant>,
    pub(crate) untag: Option<TagKey>,
    pub(crate) deeds: Option<Vec<Deed>>,
    pub(crate) place: Option<At<Spot>>,
    pub(crate) moves: Option<At<Moves>>,
    pub(crate) leave: Option<bool>,
    pub(crate) spawn: Option<Raw>,
    pub(crate) input: Option<At<Input>>,
}

#[derive(Deserialize)]
#[serde(rename = "repeat")]
pub(crate) struct Repeat {
    pub(crate) times: Num<U32>,
    pub(crate) every: Num<Period>,
}

#[derive(Deserialize)]
#[serde(rename = "fade")]
pub(crate) struct Fade {
    pub(crate) amount: Num<ThreatSize>,
    pub(crate) secs: Num<Seconds>,
}

#[derive(Deserialize)]
#[serde(rename = "redirect")]
pub(crate) struct Redirect {
    pub(crate) share: Num<Share>,
    pub(crate) secs: Num<Seconds>,
}

#[derive(Deserialize)]
#[serde(rename = "tag")]
pub(crate) struct TagGrant {
    pub(crate) key: TagKey,
    pub(crate) secs: Option<Num<Seconds>>,
}

#[derive(Deserialize)]
pub(crate) enum Input {
    Start,
    Stop,
    SetPhase(RunningPhase),
    TriggerWave(WaveTableKey, Num<U32>),
    Event(Text),
}

#[derive(Deserialize)]
pub(crate) enum RunningPhase {
    BuildUp,
    Peak,
    Fade,
    Relax,
}

#[derive(Deserialize)]
pub(crate) enum Deed {
    Attack(Range<Amount>),
    Wound,
    Trauma(Num<Amount>),
    HealWound(Num<U32>),
    HealTrauma(Num<Amount>),
    Break(Num<Amount>),
    Special(Num<Amount>),
    Move(Num<Amount>),
    Buff(Num<Amount>),
    Debuff(Num<Amount>),
    Retrieve,
    Armor(Num<Amount>),
    Weapon(Num<Amount>),
    Other(Num<Amount>),
}
