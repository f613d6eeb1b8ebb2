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
    /// The previous target is a last resort, and this is the highest of the others.
    LastResort,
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
    /// It is a last resort, so it does not count while another entry is not.
    Ignored,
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

/// Whom a table would attack now.
pub(super) struct Choice {
    pub(super) member: Member,
    pub(super) reason: Reason,
    /// What any rival may be perceived at without changing this choice, and how far the nearest is from that.
    pub(super) limit: Threat,
    pub(super) lead: Threat,
}

impl Choice {
    fn forced(member: Member, reason: Reason) -> Self {
        Self { member, reason, limit: Threat::MAX, lead: Threat::MAX }
    }
}

impl<P: Borrow<Profile>> Table<P> {
    /// The verdict on `rival` as things stand, whether or not the target is forced. `None` when it is the target or
    /// not listed, or there is no target.
    pub fn verdict(&self, rival: Member, surroundings: &impl Surroundings) -> Option<Verdict> {
        let (holder, entry) = (self.entry(self.target.filter(|&target| target != rival)?)?, self.entry(rival)?);
        let last_resorts = self.last_resorts(surroundings);
        let is_ignored = |member| last_resorts.as_ref().is_some_and(|is_ignored| is_ignored(member));
        Some(if is_ignored(rival) {
            Verdict::Ignored
        } else {
            self.weigh(entry, holder.perceived(), surroundings, &is_ignored)
        })
    }

    /// A test for the entries that choosing ignores; `None` if none is a last resort, or all are (K1).
    #[inline]
    pub(super) fn last_resorts(&self, surroundings: &impl Surroundings) -> Option<impl Fn(Member) -> bool> {
        let is_last_resort = |entry: &Entry| surroundings.is_last_resort(entry.member);
        let ignores_some = self.entries.iter().any(is_last_resort) && !self.entries.iter().all(is_last_resort);
        ignores_some.then_some(|member| surroundings.is_last_resort(member))
    }

    /// The same as [`Self::choose`]. Few tables have a last resort, and this keeps a second copy out of every decision.
    #[cold]
    pub(super) fn choose_seldom(
        &self,
        surroundings: &impl Surroundings,
        is_ignored: &impl Fn(Member) -> bool,
    ) -> Option<Choice> {
        self.choose(surroundings, is_ignored)
    }

    /// `None` for an empty table.
    #[inline(always)]
    pub(super) fn choose(
        &self,
        surroundings: &impl Surroundings,
        is_ignored: impl Fn(Member) -> bool,
    ) -> Option<Choice> {
        if let Some(hold) = self.fixation {
            return Some(Choice::forced(hold.member, Reason::Fixation));
        }
        if let Some(hold) = self.taunt.filter(|hold| !is_ignored(hold.member)) {
            return Some(Choice::forced(hold.member, Reason::Taunt));
        }
        let (member, reason) = match self.target.and_then(|target| self.entry(target)) {
            None => (self.top(&is_ignored)?.member, Reason::Highest),
            Some(holder) if is_ignored(holder.member) => (self.top(&is_ignored)?.member, Reason::LastResort),
            Some(holder) => self.strongest_claim(holder, surroundings, &is_ignored),
        };
        let (limit, lead) = self.limit_and_lead(member, &is_ignored);
        Some(Choice { member, reason, limit, lead })
    }

    /// The highest challenger, or else the holder.
    #[inline(always)]
    fn strongest_claim(
        &self,
        holder: &Entry,
        surroundings: &impl Surroundings,
        is_ignored: &impl Fn(Member) -> bool,
    ) -> (Member, Reason) {
        let held = holder.perceived();
        let mut best = (held, holder.member, Reason::Kept);
        for entry in &self.entries {
            // Only an entry above the best so far can win, so no other needs its distance.
            if entry.perceived() > best.0
                && !is_ignored(entry.member)
                && let Verdict::Challenger(margin) = self.weigh(entry, held, surroundings, is_ignored)
            {
                best = (margin.offered, entry.member, Reason::Challenge(margin));
            }
        }
        (best.1, best.2)
    }

    /// The smaller of the two margins, and how far the nearest rival is from it.
    #[inline(always)]
    fn limit_and_lead(&self, holder: Member, is_ignored: &impl Fn(Member) -> bool) -> (Threat, Threat) {
        let (mut held, mut offered) = (Threat::ZERO, Threat::ZERO);
        for entry in self.entries.iter().filter(|entry| !is_ignored(entry.member)) {
            if entry.member == holder { held = entry.perceived() } else { offered = offered.max(entry.perceived()) }
        }
        let switch = &self.profile().switch;
        let limit = held * switch.melee_ratio.min(switch.ranged_ratio).max(Ratio::ONE);
        (limit, limit - offered)
    }

    fn weigh(
        &self,
        rival: &Entry,
        held: Threat,
        surroundings: &impl Surroundings,
        is_ignored: &impl Fn(Member) -> bool,
    ) -> Verdict {
        let switch = &self.profile().switch;
        let in_melee = surroundings.is_within(rival.member, switch.melee_range);
        let ratio = if in_melee { switch.melee_ratio } else { switch.ranged_ratio }.max(Ratio::ONE);
        let margin = Margin { in_melee, ratio, held, offered: rival.perceived() };
        let is_outranked = || self.top(is_ignored).is_some_and(|top| top.member != rival.member);
        if margin.offered <= margin.threshold() {
            Verdict::Short(margin)
        } else if switch.challengers == Challengers::TopOnly && is_outranked() {
            Verdict::NotTop(margin)
        } else {
            Verdict::Challenger(margin)
        }
    }

    /// The highest entry that counts, and the oldest of equals.
    fn top(&self, is_ignored: &impl Fn(Member) -> bool) -> Option<&Entry> {
        self.entries.iter().rev().filter(|entry| !is_ignored(entry.member)).max_by_key(|entry| entry.perceived())
    }
}
