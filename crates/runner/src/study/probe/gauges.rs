//! The figures that a probe reads off a run. Each is an ordinary measure, so the file that is written for an exploit
//! can ask for the very same figure.

use aggro_data::order::Gather;
use aggro_data::{Amendment, ron_text};

use super::tactic::Subject;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gauge {
    /// 1 if this condition holds at the end, and otherwise 0.
    Holds(String),
    DamageTaken,
    DamageDealt,
    /// The next three are of the director of this name.
    Spawned(String),
    SpawnsAMinute(String),
    SpawnsStanding(String),
    DamageFrom(Subject),
    SecondsStanding(Subject),
}

impl Gauge {
    /// Its record as a measure.
    pub(super) fn measure(&self) -> String {
        let (form, expression) = match self {
            Self::Holds(condition) => ("at_end", format!("if({condition}, 1, 0)")),
            Self::SpawnsStanding(director) => ("mean", format!("{director}.alive")),
            Self::SecondsStanding(subject) => {
                ("seconds", subject.any(|actor| format!("{actor}.state != 'down' and {actor}.state != 'gone'")))
            }
            _ => ("at_end", self.at_end()),
        };
        format!("({form}: {})", ron_text(&expression))
    }

    /// The expression for it in an `at_end` expectation.
    pub(super) fn at_end(&self) -> String {
        match self {
            Self::Holds(condition) => condition.clone(),
            Self::DamageTaken => "sum(party, it.damage_taken)".to_owned(),
            Self::DamageDealt => "damage(party, creatures)".to_owned(),
            Self::Spawned(director) => format!("{director}.spawned"),
            Self::SpawnsAMinute(director) => format!("{director}.spawned * 60 / time"),
            Self::DamageFrom(subject) => format!("damage({}, party)", subject.name),
            Self::SpawnsStanding(_) | Self::SecondsStanding(_) => format!("measured('{}')", self.name_in_a_file()),
        }
    }

    /// The start of the name keeps it apart from the designer's own measures.
    pub fn name_in_a_file(&self) -> &'static str {
        match self {
            Self::Holds(_) => "probe_cheated",
            Self::DamageTaken => "probe_damage_taken",
            Self::DamageDealt => "probe_damage_dealt",
            Self::Spawned(_) => "probe_spawned",
            Self::SpawnsAMinute(_) => "probe_spawns_a_minute",
            Self::SpawnsStanding(_) => "probe_spawns_standing",
            Self::DamageFrom(_) => "probe_damage_from_it",
            Self::SecondsStanding(_) => "probe_seconds_it_stood",
        }
    }
}

/// The gauges that a run is played with.
pub(super) struct Instruments(pub(super) Vec<Gauge>);

impl Instruments {
    pub(super) fn new(gauges: impl IntoIterator<Item = Gauge>) -> Self {
        Self(gauges.into_iter().gather::<std::collections::BTreeSet<_>>().into_iter().collect())
    }

    /// What adds them to a scenario. Its last measures are then these, in this order.
    pub(super) fn amendment(&self) -> Amendment {
        let entries = self.0.iter().enumerate().map(|(index, gauge)| format!("\"probe_{index}\": {}", gauge.measure()));
        let measures = format!("{{{}}}", entries.collect::<Vec<_>>().join(", "));
        Amendment { set: vec![("measure".to_owned(), measures)], also: Vec::new() }
    }
}
