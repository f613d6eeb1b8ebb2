//! Reactions: what an actor, or the wearer of a tag, does when something happens to it (R1).

use aggro_rules::dice::Between;
use aggro_rules::units::{Ratio, Ticks};

use super::effect::Effects;
use super::ids::{KindId, ReactionId, TagId};
use super::selector::Selector;
use crate::expr::Cond;
use crate::words::Worded;

#[derive(Debug)]
pub struct Reaction {
    pub name: String,
    pub source: ReactionSource,
    pub event: Stimulus,
    pub when: Option<Cond>,
    pub chance: Ratio,
    pub cooldown: Between<Ticks>,
    pub delay: Between<Ticks>,
    /// It names one actor.
    pub who: Selector,
    pub on: Selector,
    pub effects: Effects,
}

/// The record in whose `upon` a reaction stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReactionSource {
    Kind(KindId),
    Tag(TagId),
}

/// A reaction's `event` (R2). The code calls it a stimulus, because an [`Event`](crate::event::Event) is a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stimulus {
    Appeared,
    Damaged,
    DealtDamage,
    Healed,
    Downed,
    Taunted,
    CastAt,
    Expired,
}

impl Worded for Stimulus {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::Appeared, "Appeared"),
        (Self::Damaged, "Damaged"),
        (Self::DealtDamage, "DealtDamage"),
        (Self::Healed, "Healed"),
        (Self::Downed, "Downed"),
        (Self::Taunted, "Taunted"),
        (Self::CastAt, "CastAt"),
        (Self::Expired, "Expired"),
    ];
}

/// A set of stimuli.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stimuli(u8);

impl Stimuli {
    #[inline]
    pub(crate) fn contains(self, stimulus: Stimulus) -> bool {
        self.0 & 1 << stimulus as u8 != 0
    }

    #[inline]
    pub(crate) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

/// The reactions of one kind of actor or one tag, in the order in which they were written.
#[derive(Debug, Default)]
pub struct Upon {
    reactions: Vec<(Stimulus, ReactionId)>,
    stimuli: Stimuli,
}

impl Upon {
    pub fn push(&mut self, stimulus: Stimulus, reaction: ReactionId) {
        self.reactions.push((stimulus, reaction));
        self.stimuli.0 |= 1 << stimulus as u8;
    }

    pub fn all(&self) -> impl Iterator<Item = ReactionId> {
        self.reactions.iter().map(|&(_, reaction)| reaction)
    }

    pub(crate) fn to(&self, stimulus: Stimulus) -> impl Iterator<Item = ReactionId> {
        self.reactions.iter().filter(move |(own, _)| *own == stimulus).map(|&(_, reaction)| reaction)
    }

    #[inline]
    pub(crate) fn stimuli(&self) -> Stimuli {
        self.stimuli
    }
}
