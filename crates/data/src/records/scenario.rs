//! The record of a scenario, with its directors, expectations and measures.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::unit::*;
use super::{At, DirectorKey, Line, Map, Num, Range, Spot, Text, or_empty};

/// `A` is what an actor is read as.
#[derive(Deserialize)]
pub(crate) struct Scenario<A> {
    pub(crate) about: Option<String>,
    #[serde(rename = "extends")]
    _extends: Option<String>,
    /// Required, but the rest is still checked without it.
    pub(crate) length: Option<Num<Length>>,
    pub(crate) tick_rate: Num<Rate>,
    pub(crate) seed: Num<U64>,
    pub(crate) runs: Num<Runs>,
    pub(crate) sample: Num<Seconds>,
    #[serde(rename = "data")]
    _data: Vec<String>,
    #[serde(rename = "define")]
    _define: Vec<IgnoredAny>,
    #[serde(rename = "set")]
    _set: Option<IgnoredAny>,
    pub(crate) rules: Readings,
    #[serde(rename = "map")]
    _map: Option<IgnoredAny>,
    pub(crate) party: Map<A>,
    pub(crate) creatures: Map<A>,
    pub(crate) directors: Map<At<DirectorUse>>,
    #[serde(deserialize_with = "or_empty")]
    pub(crate) script: Vec<At<Line>>,
    #[serde(rename = "recording")]
    _recording: Option<String>,
    #[serde(deserialize_with = "or_empty")]
    pub(crate) expect: Vec<At<Expectation>>,
    #[serde(deserialize_with = "or_empty")]
    pub(crate) measure: Map<At<Measure>>,
    pub(crate) stop_when: Option<Text>,
    #[serde(rename = "variants")]
    _variants: Option<Map<IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(rename = "map")]
pub(crate) struct MapRecord {
    pub(crate) rows: Option<At<Vec<Text>>>,
    pub(crate) file: Option<Text>,
    pub(crate) walls: Option<Text>,
    pub(crate) level: Option<Text>,
    pub(crate) places: Map<(Num<Coordinate>, Num<Coordinate>)>,
}

#[derive(Deserialize)]
#[serde(rename = "rules")]
pub(crate) struct Readings {
    pub(crate) threat_per_point: Num<ThreatSize>,
    pub(crate) challengers: Challengers,
    pub(crate) overheal_counts: bool,
    pub(crate) positional_is_event: bool,
    pub(crate) downed_intensity_counts: bool,
}

#[derive(Deserialize)]
pub(crate) enum Challengers {
    AnyEntry,
    TopOnly,
}

#[derive(Deserialize)]
#[serde(rename = "director")]
pub(crate) struct DirectorUse {
    /// Required, but the director's name means something without it.
    pub(crate) def: Option<DirectorKey>,
    pub(crate) start: Option<Num<Seconds>>,
    pub(crate) owns: Option<Text>,
    pub(crate) spawners: Map<Spawner>,
}

#[derive(Deserialize)]
#[serde(rename = "spawner")]
pub(crate) struct Spawner {
    pub(crate) pos: At<Spot>,
    pub(crate) covered: At<bool>,
}

#[derive(Deserialize)]
#[serde(rename = "expectation")]
pub(crate) struct Expectation {
    pub(crate) name: Option<Text>,
    pub(crate) at: Option<Num<Seconds>>,
    pub(crate) that: Option<Text>,
    pub(crate) at_end: Option<Text>,
    pub(crate) always: Option<Text>,
    pub(crate) never: Option<Text>,
    pub(crate) eventually: Option<Text>,
    pub(crate) after: Option<Text>,
    pub(crate) within: Option<Num<Seconds>>,
    pub(crate) then: Option<Text>,
    pub(crate) holds_for: Option<Num<Seconds>>,
    pub(crate) from: Option<Num<Seconds>>,
    pub(crate) until: Option<Num<Seconds>>,
    pub(crate) in_runs: Range<Share>,
    pub(crate) only: Option<At<Vec<Text>>>,
}

#[derive(Deserialize)]
#[serde(rename = "measure")]
pub(crate) struct Measure {
    pub(crate) at_end: Option<Text>,
    pub(crate) max: Option<Text>,
    pub(crate) min: Option<Text>,
    pub(crate) mean: Option<Text>,
    pub(crate) first: Option<Text>,
    pub(crate) share: Option<Text>,
    pub(crate) seconds: Option<Text>,
    pub(crate) longest: Option<Text>,
    pub(crate) times: Option<Text>,
    pub(crate) from: Option<Num<Seconds>>,
    pub(crate) until: Option<Num<Seconds>>,
    pub(crate) when: Option<Text>,
}
