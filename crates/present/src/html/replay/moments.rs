//! The moments of a run that a reader can go to: its turning points, its findings and its failures.

use aggro_rules::threat::Reason;
use aggro_runner::observe::story::Beat;
use aggro_sim::encounter::{Encounter, Name};
use aggro_sim::event::{Event, TargetReason};
use serde::Serialize;

use crate::words;

#[derive(Serialize)]
pub(super) struct Moment {
    pub tick: u64,
    pub kind: Kind,
    /// The creature, member or director that it is about.
    pub who: Option<String>,
    pub label: String,
    /// What `explain` says of `who` on that tick.
    pub why: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Failure,
    Finding,
    Pull,
    Switch,
    Taunt,
    Weak,
    Evade,
    Phase,
    Down,
    Revival,
    Departure,
    Spawn,
}

impl Kind {
    pub(super) fn of(beat: &Beat) -> Self {
        match beat.event {
            Event::Targeted { why: TargetReason::Table(Reason::Taunt | Reason::Fixation), .. } => Self::Taunt,
            Event::Targeted { why: TargetReason::Journey(choice), .. } if choice.is_weak() => Self::Weak,
            Event::Targeted { .. } if beat.is_pull => Self::Pull,
            Event::Targeted { .. } => Self::Switch,
            Event::Evaded { .. } => Self::Evade,
            Event::Phase { .. } => Self::Phase,
            Event::Downed { .. } => Self::Down,
            Event::Revived { .. } => Self::Revival,
            Event::Left { .. } => Self::Departure,
            _ => Self::Spawn,
        }
    }

    /// The label of any other kind says all that there is to say.
    pub(super) fn needs_explaining(self) -> bool {
        !matches!(self, Self::Down | Self::Revival | Self::Departure | Self::Spawn)
    }
}

impl Moment {
    pub(super) fn of_beat(beat: &Beat, encounter: &Encounter) -> Self {
        let who = match beat.event {
            Event::Phase { director, .. } => Some(encounter.directors[director].name.clone()),
            _ => beat.actor().map(|name| encounter.spell(name)),
        };
        Self { tick: beat.tick.get(), kind: Kind::of(beat), who, label: words::beat(beat, encounter), why: None }
    }

    pub(super) fn is_about(&self, name: &str) -> bool {
        self.who.as_deref() == Some(name)
    }

    /// The fight must be on this moment's tick.
    pub(super) fn explain(&mut self, lines_about: impl FnOnce(&str) -> Option<Vec<String>>) {
        let who = self.who.as_deref().filter(|_| self.kind.needs_explaining());
        self.why = who.and_then(lines_about).map(|lines| lines.join("\n"));
    }
}

/// The actors that a beat's label names, apart from a creature's targets.
pub(super) fn actors_in(beat: &Beat) -> impl Iterator<Item = Name> {
    let doer = if let Event::Downed { by, .. } | Event::Revived { by, .. } = beat.event { by } else { None };
    beat.actor().into_iter().chain(doer)
}
