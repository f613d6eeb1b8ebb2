//! The records of `directors/`, `wave_tables/` and `token_pools/`.

use aggro_rules::director::Phase as PhaseName;
use serde::Deserialize;

use super::unit::*;
use super::{ArchetypeKey, At, Map, Num, PoolKey, Range, Text, WaveTableKey};

#[derive(Deserialize)]
pub(crate) struct Director {
    pub(crate) id: Text,
    pub(crate) intensity: Intensity,
    pub(crate) pacing: Pacing,
    pub(crate) population: Population,
    pub(crate) budget: Budget,
    pub(crate) spawn: DirectorSpawn,
    pub(crate) wipe: Wipe,
    pub(crate) flow: bool,
}

#[derive(Deserialize)]
pub(crate) struct Intensity {
    pub(crate) sources: Vec<IntensitySource>,
    pub(crate) decay_per_sec: Num<U16>,
    pub(crate) decay_only_when: DecayWhen,
    pub(crate) peak_threshold: Num<Threshold>,
    pub(crate) fade_threshold: Num<Threshold>,
}

#[derive(Deserialize)]
pub(crate) struct IntensitySource {
    pub(crate) event: IntensityEvent,
    pub(crate) gain: Gain,
}

#[derive(Deserialize)]
pub(crate) enum IntensityEvent {
    DamageTaken,
    Downed,
    EnemyDiedNear(Num<Blocks>),
    Tagged(Text),
}

#[derive(Deserialize)]
pub(crate) enum Gain {
    Fixed(Num<U32>),
    PerFractionOfMaxHealth(Num<U32>),
}

#[derive(Deserialize)]
pub(crate) enum DecayWhen {
    NoEngagedEnemies,
    Always,
}

#[derive(Deserialize)]
pub(crate) struct Pacing {
    pub(crate) sustain_peak_secs: Range<Seconds>,
    pub(crate) relax_secs: Range<Seconds>,
    pub(crate) relax_ends_on_progress: Option<Text>,
}

#[derive(Deserialize)]
pub(crate) struct Population {
    build_up: Option<Phase>,
    peak: Option<Phase>,
    fade: Option<Phase>,
    relax: Option<Phase>,
}

impl Population {
    pub(crate) fn phases(&self) -> impl Iterator<Item = (PhaseName, &Phase)> {
        let names = [PhaseName::BuildUp, PhaseName::Peak, PhaseName::Fade, PhaseName::Relax];
        let phases = [&self.build_up, &self.peak, &self.fade, &self.relax];
        names.into_iter().zip(phases).filter_map(|(name, phase)| Some((name, phase.as_ref()?)))
    }
}

#[derive(Deserialize)]
pub(crate) struct Phase {
    pub(crate) target_alive: TargetAlive,
    pub(crate) wave_table: Option<WaveTableKey>,
    pub(crate) close_pools: Vec<PoolKey>,
}

#[derive(Deserialize)]
pub(crate) enum TargetAlive {
    Fixed(Num<U16>),
    PerParticipant(Num<U16>),
}

#[derive(Deserialize)]
pub(crate) struct Budget {
    pub(crate) initial: Num<Amount>,
    pub(crate) refill_per_sec: Num<Amount>,
    pub(crate) max: Num<Amount>,
}

#[derive(Deserialize)]
pub(crate) struct DirectorSpawn {
    pub(crate) min_distance: Num<Blocks>,
    pub(crate) never_visible: At<bool>,
    pub(crate) prefer_behind: bool,
    pub(crate) active_radius: Num<Radius>,
}

#[derive(Deserialize)]
pub(crate) struct Wipe {
    pub(crate) when: WipeWhen,
}

#[derive(Deserialize, PartialEq)]
pub(crate) enum WipeWhen {
    AllParticipantsDownOrGone,
    Never,
}

#[derive(Deserialize)]
pub(crate) struct WaveTable {
    #[serde(rename = "id")]
    _id: Text,
    pub(crate) entries: At<Map<WaveEntry, ArchetypeKey>>,
}

#[derive(Deserialize)]
#[serde(rename = "wave entry")]
pub(crate) struct WaveEntry {
    pub(crate) cost: Num<Amount>,
    pub(crate) weight: Num<Factor>,
}

#[derive(Deserialize)]
pub(crate) struct TokenPool {
    pub(crate) id: Text,
    pub(crate) capacity: Num<U32>,
}
