//! What time does to a table: positional threat (T4), then decay (T7), then the end of timed things.

use std::borrow::Borrow;

use super::table::UNSETTLED;
use super::{Change, Decay, Entry, Profile, Removal, Source, Table};
use crate::Member;
use crate::units::{Ratio, Threat, TickRate, Ticks};

impl Entry {
    #[inline]
    fn after_gain(&self, gain: Threat) -> Self {
        Self { amount: (self.amount + gain).clamp(Threat::ZERO, Threat::MAX), ..*self }
    }
}

impl Decay {
    /// How long an entry must stay quiet for its first step of decay.
    #[inline(always)]
    pub(super) fn wait(&self, tick_rate: TickRate) -> Option<Ticks> {
        (self.per_sec_fraction > Ratio::ZERO).then(|| self.after + tick_rate.seconds(1))
    }
}

impl<P: Borrow<Profile>> Table<P> {
    /// Lets time pass, with the same result in one call as tick by tick.
    ///
    /// `in_front` is `None` unless the creature attacks throughout. Then it lists the standing members in its front
    /// arc, in party order.
    #[inline]
    pub fn advance(&mut self, ticks: Ticks, in_front: Option<&[Member]>, mut changes: impl FnMut(Change)) {
        let in_front = in_front.filter(|_| self.profile().positional.is_on());
        // The clock stops short of `NEVER`, so that what is due never does not fall due.
        let end = (self.clock + ticks).min(Ticks::NEVER - Ticks::ONE);
        while self.clock < end {
            let mut step = (self.due.min(end) - self.clock).max(Ticks::ONE);
            // A newcomer is listed on the first tick, and at a full table each tick's gain tries on its own.
            let has_newcomer = |members: &[Member]| members.iter().any(|&member| self.entry(member).is_none());
            if step > Ticks::ONE && in_front.is_some_and(has_newcomer) && !self.is_frozen {
                step = Ticks::ONE;
            }
            self.clock += step;
            if let Some(members) = in_front {
                self.pay_positional(step, members, &mut changes);
            }
            if self.clock >= self.due {
                self.do_what_is_due(&mut changes);
            }
        }
    }

    /// How long the table stays as it is, positional threat aside, if nothing is reported to it and nobody moves.
    /// It may err on the short side, and is [`Ticks::NEVER`] when nothing is pending, which is no time to `advance` by.
    #[inline]
    pub fn next_change(&self) -> Ticks {
        if self.due == Ticks::NEVER { Ticks::NEVER } else { (self.due - self.clock).max(Ticks::ONE) }
    }

    /// How long [`decide`](Self::decide) can be left out, and [`advance`](Self::advance) put off, with these members in
    /// front: 0 if a decision is due now. Ask again after every change to the table. It may err on the short side.
    ///
    /// It holds wherever members stand. The game must still decide when one of them comes near an idle creature, when
    /// one comes into or out of reach or becomes or stops being a last resort, and when the creature passes its leash.
    #[inline(always)]
    #[doc(hidden)]
    pub fn next_decision(&self, in_front: Option<&[Member]>) -> Ticks {
        if !self.is_settled() {
            return Ticks::ZERO;
        }
        let Profile { positional, tick_rate, .. } = self.profile();
        let mut wait = self.next_change();
        for &member in in_front.filter(|_| positional.is_on()).unwrap_or_default() {
            if positional.rate_per_sec < Threat::ZERO {
                return Ticks::ONE;
            } else if self.target != Some(member) && !self.is_frozen {
                let missing = if self.entry(member).is_some() { self.lead.milli().saturating_add(1) } else { 0 };
                wait = wait.min(self.positional.time_to_pay(missing, positional.rate_per_sec.milli(), *tick_rate));
            }
        }
        wait
    }

    /// False if a decision is due now.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_settled(&self) -> bool {
        self.lead >= Threat::ZERO
    }

    /// The one of those in front that stands for them all in [`next_decision`](Self::next_decision), until a decision
    /// is due: a newcomer, or else a rival, or else the target.
    #[doc(hidden)]
    pub fn most_pressing(&self, in_front: &[Member]) -> Option<Member> {
        let members = || in_front.iter().copied();
        let newcomer = members().find(|&member| self.entry(member).is_none());
        newcomer.or_else(|| members().find(|&member| self.target != Some(member))).or(members().next())
    }

    /// What the entry of `member` would be after `ticks` in front, which must end before the
    /// [`next_decision`](Self::next_decision).
    #[inline(always)]
    #[doc(hidden)]
    pub fn entry_after(&self, member: Member, ticks: Ticks) -> Option<Entry> {
        let entry = self.entry(member)?;
        Some(if ticks == Ticks::ZERO { entry.clone() } else { entry.after_gain(self.positional_gain(ticks)) })
    }

    /// All the entries, as [`entry_after`](Self::entry_after) gives those of the members that are in front.
    #[inline]
    #[doc(hidden)]
    pub fn entries_after(&self, ticks: Ticks, is_in_front: impl Fn(Member) -> bool) -> impl Iterator<Item = Entry> {
        let gain = self.positional_gain(ticks);
        self.entries
            .iter()
            .map(move |entry| if is_in_front(entry.member) { entry.after_gain(gain) } else { entry.clone() })
    }

    #[inline]
    fn positional_gain(&self, ticks: Ticks) -> Threat {
        let Profile { positional, tick_rate, .. } = self.profile();
        let per_second =
            if positional.is_on() && !self.ignores_position() { positional.rate_per_sec.milli() } else { 0 };
        Threat::from_milli(self.positional.clone().pay(per_second, ticks, *tick_rate))
    }

    /// The moment `delay` from now, which `advance` will not pass over.
    #[inline]
    pub(super) fn schedule(&mut self, delay: Ticks) -> Ticks {
        let moment = self.clock + delay;
        self.due = self.due.min(moment);
        moment
    }

    #[inline(always)]
    pub(super) fn postpone_decay(&mut self, index: usize) {
        let Profile { decay, tick_rate, .. } = self.profile();
        if let Some(wait) = decay.wait(*tick_rate) {
            self.entries[index].next_decay = self.schedule(wait);
        }
    }

    #[inline(always)]
    fn pay_positional(&mut self, ticks: Ticks, members: &[Member], changes: &mut impl FnMut(Change)) {
        let (per_second, tick_rate) = (self.profile().positional.rate_per_sec, self.profile().tick_rate);
        let amount = Threat::from_milli(self.positional.pay(per_second.milli(), ticks, tick_rate));
        if self.ignores_position() {
            return;
        }
        for &member in members {
            // A negative rate lists nobody, even on a tick that rounds it to 0.
            if per_second > Threat::ZERO || self.entry(member).is_some() {
                self.add(member, amount, Source::Position, &mut *changes);
            }
        }
    }

    /// A frozen table takes a negative rate, which is a loss, even on a tick that rounds it to 0.
    #[inline(always)]
    fn ignores_position(&self) -> bool {
        self.is_frozen && self.profile().positional.rate_per_sec > Threat::ZERO
    }

    #[inline(never)]
    fn do_what_is_due(&mut self, changes: &mut impl FnMut(Change)) {
        self.lead = UNSETTLED;
        self.decay(changes);
        self.end_timed_things();
    }

    #[inline(always)]
    fn decay(&mut self, changes: &mut impl FnMut(Change)) {
        let kept = Ratio::ONE - self.profile().decay.per_sec_fraction;
        let second = self.profile().tick_rate.seconds(1);
        let mut index = 0;
        while let Some(entry) = self.entries.get_mut(index) {
            if entry.next_decay <= self.clock {
                entry.next_decay += second;
                let (member, left) = (entry.member, entry.amount * kept);
                self.set_amount(index, left, Source::Decay, changes);
                if left <= Threat::ZERO && !self.is_forced_on(member) {
                    self.remove_at(index, Removal::Decayed, changes);
                    continue;
                }
            }
            index += 1;
        }
    }

    #[inline(always)]
    fn end_timed_things(&mut self) {
        let now = self.clock;
        self.taunt.take_if(|hold| hold.until <= now);
        self.fixation.take_if(|hold| hold.until <= now);
        self.due = [self.taunt, self.fixation].iter().flatten().fold(Ticks::NEVER, |due, hold| due.min(hold.until));
        for entry in &mut self.entries {
            if entry.fade_until <= now {
                (entry.fade, entry.fade_until) = (Threat::ZERO, Ticks::NEVER);
            }
            self.due = self.due.min(entry.next_decay).min(entry.fade_until).min(entry.give_up_at);
        }
    }
}
