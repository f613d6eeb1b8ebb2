//! How members get into a table and how their amounts change (T1 to T3, T8 to T10).
//!
//! An evading table is empty and admits nobody, so it ignores all of this.

use std::borrow::Borrow;

use super::table::{Hold, UNSETTLED};
use super::{Change, Entry, Profile, Removal, Source, State, Table};
use crate::Member;
use crate::units::{Ratio, Threat, Ticks};

/// On what grounds a newcomer asks for a place in a full table.
#[derive(Clone, Copy)]
enum Claim {
    Gain(Threat),
    Taunt,
    Fixation,
}

impl<P: Borrow<Profile>> Table<P> {
    /// Adds `amount`, which the member's multipliers have already scaled. An amount of 0 or more lists the member; a
    /// negative one only touches an existing entry.
    #[inline(always)]
    pub fn gain(&mut self, member: Member, amount: Threat, source: Source, changes: impl FnMut(Change)) {
        if !self.is_frozen || amount < Threat::ZERO {
            self.add(member, amount, source, changes);
        }
    }

    /// As [`Self::gain`] after an [`advance`](Self::advance) by `later`, but the table's clock stays where it is, and no
    /// change is reported. Returns false, having done nothing, unless it is sure that the order makes no difference.
    #[inline(always)]
    #[doc(hidden)]
    pub fn gain_later(&mut self, member: Member, amount: Threat, later: Ticks) -> bool {
        let Some(index) = self.index_of(member) else { return false };
        let Profile { decay, tick_rate, positional, .. } = self.profile.borrow();
        let (moment, is_plain) = (self.clock + later, (Threat::ZERO..=Threat::MAX).contains(&amount));
        if self.is_frozen || !is_plain || positional.rate_per_sec < Threat::ZERO || moment >= self.due {
            return false;
        }
        let entry = &mut self.entries[index];
        entry.amount = Threat::from_milli(entry.amount.milli() + amount.milli()).min(Threat::MAX);
        // This only puts the decay off, so `due` still holds.
        if let Some(wait) = decay.wait(*tick_rate) {
            entry.next_decay = moment + wait;
        }
        if self.target != Some(member) {
            self.lead = self.lead.min(self.limit - entry.perceived());
        }
        true
    }

    /// Moves a `share` of the threat of `from`, rounded down, to `to` (E1). It is a loss for the one and then a gain for
    /// the other, so what a full or frozen table refuses is lost.
    pub fn hand_over(&mut self, from: Member, to: Member, share: Ratio, mut changes: impl FnMut(Change)) {
        let amount = self.entry(from).map_or(Threat::ZERO, |entry| entry.amount * share.min(Ratio::ONE));
        if from != to && amount > Threat::ZERO {
            self.gain(from, Threat::ZERO - amount, Source::HandOver, &mut changes);
            self.gain(to, amount, Source::HandOver, changes);
        }
    }

    /// As [`Self::gain`], whether or not the table is frozen.
    #[inline(always)]
    pub(super) fn add(&mut self, member: Member, amount: Threat, source: Source, mut changes: impl FnMut(Change)) {
        let index = match self.index_of(member) {
            None if amount >= Threat::ZERO => self.admit(member, Claim::Gain(amount), &mut changes),
            found => found,
        };
        let Some(index) = index else { return };
        self.set_amount(index, self.entries[index].amount + amount, source, &mut changes);
        if source != Source::Position || self.profile().positional.is_event {
            self.postpone_decay(index);
        }
    }

    /// Multiplies an existing entry.
    pub fn scale(&mut self, member: Member, by: Ratio, mut changes: impl FnMut(Change)) {
        if let Some(index) = self.index_of(member) {
            self.set_amount(index, self.entries[index].amount * by, Source::Scale, &mut changes);
            self.postpone_decay(index);
        }
    }

    /// Raises the member to the highest perceived amount, for good, and forces the target for `duration`.
    pub fn taunt(&mut self, member: Member, duration: Ticks, mut changes: impl FnMut(Change)) {
        let highest = self.entries.iter().map(Entry::perceived).max().unwrap_or_default();
        let Some(index) = self.index_of(member).or_else(|| self.admit(member, Claim::Taunt, &mut changes)) else {
            return;
        };
        self.set_amount(index, self.entries[index].amount.max(highest), Source::Taunt, &mut changes);
        self.postpone_decay(index);
        if duration > Ticks::ZERO {
            self.taunt = Some(Hold { member, until: self.unsettle_for(duration) });
        }
    }

    /// Forces the target for `duration`, over any taunt, and changes no amount.
    pub fn fixate(&mut self, member: Member, duration: Ticks, mut changes: impl FnMut(Change)) {
        if duration == Ticks::ZERO {
            return;
        }
        if let Some(index) = self.index_of(member).or_else(|| self.admit(member, Claim::Fixation, &mut changes)) {
            self.postpone_decay(index);
            self.fixation = Some(Hold { member, until: self.unsettle_for(duration) });
        }
    }

    /// Hides `offset` of an existing entry's amount for `duration`, in place of any earlier fade.
    pub fn fade(&mut self, member: Member, offset: Threat, duration: Ticks) {
        if let Some(index) = self.index_of(member)
            && duration > Ticks::ZERO
        {
            self.entries[index].fade_until = self.unsettle_for(duration);
            self.entries[index].fade = offset.clamp(Threat::ZERO, Threat::MAX);
        }
    }

    /// The end of something that bears on the choice from now on.
    fn unsettle_for(&mut self, duration: Ticks) -> Ticks {
        self.lead = UNSETTLED;
        self.schedule(duration)
    }

    /// Gives a newcomer an entry at 0, if there is room or its claim makes room.
    #[inline(never)]
    fn admit(&mut self, member: Member, claim: Claim, changes: &mut impl FnMut(Change)) -> Option<usize> {
        if self.state == State::Evading {
            return None;
        }
        if self.entries.len() >= self.profile().room() {
            let Some(replaced) = self.replaceable(claim) else {
                changes(Change::Refused(member, if let Claim::Gain(amount) = claim { amount } else { Threat::ZERO }));
                return None;
            };
            self.remove_at(replaced, Removal::Evicted, changes);
        }
        let index = self.append(member);
        changes(Change::Listed(member));
        self.postpone_decay(index);
        Some(index)
    }

    #[inline]
    fn replaceable(&mut self, claim: Claim) -> Option<usize> {
        if matches!(claim, Claim::Gain(amount) if amount <= self.floor) {
            return None;
        }
        self.floor = self.entries.iter().map(Entry::amount).min().unwrap_or_default();
        let unprotected = self.lowest(|member| self.target != Some(member) && !self.is_forced_on(member));
        match claim {
            Claim::Gain(amount) => unprotected.filter(|&index| amount.min(Threat::MAX) > self.entries[index].amount),
            Claim::Taunt => unprotected.or_else(|| self.lowest(|m| self.fixation.is_none_or(|hold| hold.member != m))),
            Claim::Fixation => unprotected.or_else(|| self.lowest(|_| true)),
        }
    }

    /// The lowest entry among those allowed, and the youngest of equals.
    fn lowest(&self, allowed: impl Fn(Member) -> bool) -> Option<usize> {
        let youngest_first = self.entries.iter().enumerate().rev();
        let allowed = youngest_first.filter(|(_, entry)| allowed(entry.member));
        allowed.min_by_key(|(_, entry)| entry.amount).map(|(index, _)| index)
    }
}
