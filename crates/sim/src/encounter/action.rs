//! What actors do: abilities and script lines, whom they reach and what they land.

use aggro_rules::dice::{Between, Label};
use aggro_rules::director::{Phase, Signal, WaveTableId};
use aggro_rules::journey::Deed;
use aggro_rules::units::{Distance, Points, Ratio, Threat, Ticks};

use super::{AbilityName, ActorRef, DirectorId, GroupId, KindId, Moves, PoolId, TagId};
use crate::expr::{Cond, Guard};
use crate::world::{Arc, Point};

#[derive(Debug)]
pub struct Ability {
    pub name: AbilityName,
    /// Without the actor's number.
    pub label: Label,
    pub on: Selector,
    pub when: Option<Guard>,
    pub range: Distance,
    pub arc: Arc,
    pub cast: Ticks,
    pub takes: Between<Ticks>,
    pub cooldown: Between<Ticks>,
    pub miss: Ratio,
    pub crit: Ratio,
    pub token: Option<PoolId>,
    pub effects: Effects,
}

#[derive(Debug)]
pub struct Line {
    /// How a path names it: its `name` or its index.
    pub name: String,
    pub label: Label,
    pub trigger: Trigger,
    pub guard: Option<Cond>,
    pub who: Doer,
    pub on: Option<Selector>,
    pub outcome: Outcome,
    pub effects: Effects,
}

#[derive(Debug)]
pub enum Trigger {
    At(Between<Ticks>),
    Every {
        period: Between<Ticks>,
        from: Ticks,
        until: Ticks,
    },
    When {
        condition: Cond,
        once: bool,
        delay: Between<Ticks>,
    },
    /// By the rows of the recording.
    Recorded,
}

#[derive(Debug, Default)]
pub struct Recording {
    /// The index in the script of the first pattern.
    pub first_line: usize,
    /// In order of time.
    pub rows: std::sync::Arc<Vec<Row>>,
}

/// What one recorded row adds to its pattern.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub time: Ticks,
    /// In the recording's file.
    pub line: u32,
    pub pattern: u32,
    pub kind: RowKind,
    /// Where `who` is put first.
    pub place: Option<[i32; 2]>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    AsWritten,
    /// The damage, healing or threat, in thousandths.
    Amount(i64),
    /// A `saw_target`.
    Sighting,
}

/// The `who` of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doer {
    Environment,
    Actor(ActorRef),
    Group(GroupId),
    Director(DirectorId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    Own,
    Target,
    Actor(ActorRef),
    Among(Pick, Pool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Nearest,
    Farthest,
    Weakest,
    Random,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Enemies,
    Allies,
    Group(GroupId),
}

/// How a blow goes. The default is a plain hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub defence: Option<Defence>,
    pub critical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    Miss,
    Parry,
    Block,
}

/// What one action lands, in the order of the fields.
#[derive(Debug, Default)]
pub struct Effects {
    pub revive: Option<Ratio>,
    pub damage: Option<Between<Points>>,
    pub heal: Option<Between<Points>>,
    pub threat_mult: Ratio,
    pub repeat: Option<Repeat>,
    pub threat: Option<Between<Threat>>,
    pub scale_threat: Option<Ratio>,
    pub drop_threat: bool,
    pub taunt: Option<Ticks>,
    pub fixate: Option<Ticks>,
    pub fade: Option<(Threat, Ticks)>,
    pub redirect: Option<(Ratio, Ticks)>,
    /// The duration is [`Ticks::NEVER`] for a tag without `secs`.
    pub tag: Option<(TagId, Ticks)>,
    pub untag: Option<TagId>,
    pub deeds: Vec<DeedEffect>,
    pub place: Option<Point>,
    pub moves: Option<Moves>,
    pub leave: bool,
    pub spawn: Option<Summon>,
    pub input: Option<Input>,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        !self.lands_on_actors() && self.spawn.is_none() && self.input.is_none()
    }

    /// Whether any effect acts on a threat table's entry.
    pub fn touches_table(&self) -> bool {
        self.threat.is_some()
            || self.scale_threat.is_some()
            || self.drop_threat
            || self.taunt.is_some()
            || self.fixate.is_some()
            || self.fade.is_some()
    }

    /// Whether any effect makes no sense without an `on`.
    pub fn needs_recipient(&self) -> bool {
        self.revive.is_some()
            || self.damage.is_some()
            || self.heal.is_some()
            || self.redirect.is_some()
            || self.touches_table()
    }

    /// Whether there is more here than `untag`, `place`, `moves` and `leave`, which even the helpless can do.
    pub fn takes_effort(&self) -> bool {
        self.needs_recipient() || self.tag.is_some() || !self.deeds.is_empty() || self.spawn.is_some()
    }

    /// Whether any effect lands on an actor.
    pub fn lands_on_actors(&self) -> bool {
        self.needs_recipient() || self.changes_the_recipient()
    }

    /// Whether anything comes after the damage and the healing.
    #[inline]
    pub(crate) fn goes_beyond_health(&self) -> bool {
        self.repeat.is_some() || self.touches_table() || self.redirect.is_some() || self.changes_the_recipient()
    }

    #[inline]
    fn changes_the_recipient(&self) -> bool {
        self.tag.is_some()
            || self.untag.is_some()
            || !self.deeds.is_empty()
            || self.place.is_some()
            || self.moves.is_some()
            || self.leave
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub times: u32,
    pub every: Ticks,
}

#[derive(Clone, Copy, Debug)]
pub enum DeedEffect {
    /// Its roll is drawn each time.
    Attack(Between<Points>),
    Fixed(Deed),
}

/// A `spawn` effect.
#[derive(Clone, Copy, Debug)]
pub struct Summon {
    pub kind: KindId,
    pub count: u32,
    /// `None` is where `who` stands.
    pub pos: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Start,
    Stop,
    SetPhase(Phase),
    TriggerWave(WaveTableId, u32),
    Event(Signal),
}
