//! Which entry a creature attacks (T6).
//!
//! The target changes only when a challenger clears a margin, so that two close rivals do not make the creature spin.

use std::borrow::Borrow;

use super::{Challengers, Entry, Profile, Surroundings, Table};
use crate::Member;
use crate::units::{Ratio, Threat};

/// Why a member is the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A fixation is running.
    Fixation,
    /// Its taunt is running.
    Taunt,
    /// There was no target, and its entry was the highest.
    Highest,
    /// It cleared this margin over the previous target.
    Challenge(Margin),
    /// It was the target already, and there is no challenger.
    Kept,
}

/// How one rival's entry compares with the target's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is above its margin.
    Challenger(Margin),
    /// It is not above its margin.
    Short(Margin),
    /// It is above its margin, but only the highest entry may challenge.
    NotTop(Margin),
}

/// What a rival must exceed from where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Margin {
    /// Whether it stands within melee range.
    pub in_melee: bool,
    /// The melee or the ranged ratio.
    pub ratio: Ratio,
    /// The target's perceived amount.
    pub held: Threat,
    /// The rival's perceived amount.
    pub offered: Threat,
}

impl Margin {
    /// The amount to exceed.
    pub fn threshold(&self) -> Threat {
        self.held * self.ratio
    }
}

impl<P: Borrow<Profile>> Table<P> {
    /// The verdict on `rival` as things stand, whether or not the target is forced. `None` when it is the target or
    /// not listed, or there is no target.
    pub fn verdict(&self, rival: Member, surroundings: &impl Surroundings) -> Option<Verdict> {
        let holder = self.entry(self.target.filter(|&target| target != rival)?)?;
        Some(self.weigh(self.entry(rival)?, holder.perceived(), surroundings))
    }

    /// `None` for an empty table.
    #[inline]
    pub(super) fn choose(&self, surroundings: &impl Surroundings) -> Option<(Member, Reason)> {
        if let Some(hold) = self.fixation {
            return Some((hold.member, Reason::Fixation));
        }
        if let Some(hold) = self.taunt {
            return Some((hold.member, Reason::Taunt));
        }
        let Some(holder) = self.target.and_then(|target| self.entry(target)) else {
            return self.top().map(|entry| (entry.member, Reason::Highest));
        };
        let held = holder.perceived();
        let mut best = (held, holder.member, Reason::Kept);
        for entry in &self.entries {
            // Only an entry above the best so far can win, so no other needs its distance.
            if entry.perceived() > best.0
                && let Verdict::Challenger(margin) = self.weigh(entry, held, surroundings)
            {
                best = (margin.offered, entry.member, Reason::Challenge(margin));
            }
        }
        Some((best.1, best.2))
    }

    /// How far the nearest rival is from the smaller of the two margins.
    #[inline]
    pub(super) fn lead_of(&self, holder: Member) -> Threat {
        if self.fixation.or(self.taunt).is_some() {
            return Threat::MAX;
        }
        let (mut held, mut offered) = (Threat::ZERO, Threat::ZERO);
        for entry in &self.entries {
            if entry.member == holder { held = entry.perceived() } else { offered = offered.max(entry.perceived()) }
        }
        let switch = &self.profile().switch;
        held * switch.melee_ratio.min(switch.ranged_ratio).max(Ratio::ONE) - offered
    }

    fn weigh(&self, rival: &Entry, held: Threat, surroundings: &impl Surroundings) -> Verdict {
        let switch = &self.profile().switch;
        let in_melee = surroundings.is_within(rival.member, switch.melee_range);
        let ratio = if in_melee { switch.melee_ratio } else { switch.ranged_ratio }.max(Ratio::ONE);
        let margin = Margin { in_melee, ratio, held, offered: rival.perceived() };
        if margin.offered <= margin.threshold() {
            Verdict::Short(margin)
        } else if switch.challengers == Challengers::TopOnly && self.top().is_some_and(|top| top.member != rival.member)
        {
            Verdict::NotTop(margin)
        } else {
            Verdict::Challenger(margin)
        }
    }

    /// The highest entry, and the oldest of equals.
    fn top(&self) -> Option<&Entry> {
        self.entries.iter().rev().max_by_key(|entry| entry.perceived())
    }
}
