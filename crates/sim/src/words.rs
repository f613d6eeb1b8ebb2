//! The words for states and phases, which expressions, traces and prose share.

use aggro_rules::director::{Phase, Shortage};
use aggro_rules::threat::Source;

/// A value that is one of a few words.
pub trait Worded: Copy + PartialEq + 'static {
    const WORDS: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }
}

/// What an actor is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The state of a member that is neither down nor gone. A creature that stands is in one of the next four.
    Standing,
    Idle,
    Hunting,
    Engaged,
    Evading,
    Down,
    Gone,
}

impl State {
    /// True for every state but down and gone.
    #[inline]
    pub fn stands(self) -> bool {
        !matches!(self, Self::Down | Self::Gone)
    }
}

/// The grounds on which a creature has its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggro {
    Held,
    Taunted,
    Fixated,
    Strong,
    Weak,
}

impl Worded for State {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::Standing, "standing"),
        (Self::Idle, "idle"),
        (Self::Hunting, "hunting"),
        (Self::Engaged, "engaged"),
        (Self::Evading, "evading"),
        (Self::Down, "down"),
        (Self::Gone, "gone"),
    ];
}

impl Worded for Aggro {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::Held, "held"),
        (Self::Taunted, "taunted"),
        (Self::Fixated, "fixated"),
        (Self::Strong, "strong"),
        (Self::Weak, "weak"),
    ];
}

impl Worded for Phase {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::Waiting, "waiting"),
        (Self::BuildUp, "build_up"),
        (Self::Peak, "peak"),
        (Self::Fade, "fade"),
        (Self::Relax, "relax"),
        (Self::Wiped, "wiped"),
    ];
}

impl Worded for Shortage {
    const WORDS: &'static [(Self, &'static str)] = &[(Self::Budget, "budget"), (Self::Spawner, "spawner")];
}

impl Worded for Source {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::Pull, "pull"),
        (Self::Damage, "damage"),
        (Self::Heal, "heals"),
        (Self::Block, "blocks"),
        (Self::Position, "position"),
        (Self::Taunt, "taunts"),
        (Self::Effect, "threat effects"),
        (Self::Redirect, "redirects"),
        (Self::Scale, "scaling"),
        (Self::Decay, "decay"),
        (Self::HandOver, "hand-overs"),
    ];
}
