//! What a table holds, and the removal of entries.

use std::borrow::Borrow;

use super::Profile;
use crate::Member;
use crate::units::{Carry, Threat, Ticks};

pub(super) const UNSETTLED: Threat = Threat::from_milli(-1);
const NOWHERE: u32 = u32::MAX;

/// One creature's threat table. `P` is a [`Profile`] or anything that lends one, such as `&Profile` or an `Arc`.
#[derive(Clone, Debug)]
pub struct Table<P = Profile> {
    pub(super) profile: P,
    pub(super) clock: Ticks,
    /// Nothing timed happens before this moment. It may be earlier than need be.
    pub(super) due: Ticks,
    pub(super) state: State,
    pub(super) target: Option<Member>,
    pub(super) taunt: Option<Hold>,
    pub(super) fixation: Option<Hold>,
    pub(super) positional: Carry,
    /// What any rival may yet gain, wherever it stands, without changing the latest decision. It errs on the low side,
    /// and is negative when a decision is due.
    pub(super) lead: Threat,
    /// What any rival may be perceived at without changing that decision.
    pub(super) limit: Threat,
    /// Oldest first, which settles ties.
    pub(super) entries: Vec<Entry>,
    /// Where each member's entry is, by party order. A place past the entries means that it has none.
    pub(super) places: Vec<u32>,
    /// No entry has less than this, so a full table refuses such a gain without a search.
    pub(super) floor: Threat,
    pub(super) is_frozen: bool,
}

/// A running taunt or fixation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub(super) member: Member,
    pub(super) until: Ticks,
}

/// What a creature with a table is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// Waiting to be pulled.
    Idle,
    /// Fighting.
    Engaged,
    /// Going home, deaf to threat.
    Evading,
}

/// One member's line in a table.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) member: Member,
    pub(super) amount: Threat,
    pub(super) next_decay: Ticks,
    pub(super) fade: Threat,
    pub(super) fade_until: Ticks,
    /// When it is dropped unless it has become reachable by then.
    pub(super) give_up_at: Ticks,
}

impl Entry {
    /// Whose it is.
    pub fn member(&self) -> Member {
        self.member
    }

    /// Its threat.
    pub fn amount(&self) -> Threat {
        self.amount
    }

    /// Its threat less a running fade: what choosing compares (T10).
    #[inline]
    pub fn perceived(&self) -> Threat {
        (self.amount - self.fade).max(Threat::ZERO)
    }
}

/// Something that happened to one member's entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The member got an entry, at 0.
    Listed(Member),
    /// The entry changed by this amount, which is negative for a loss and never 0.
    Gained(Member, Threat, Source),
    /// The table is full, and this gain was too small to get the member in.
    Refused(Member, Threat),
    /// The entry is gone.
    Removed(Member, Removal),
}

/// Where a gain or a loss comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Source {
    /// Coming near an idle creature.
    Pull,
    /// Hurting the creature.
    Damage,
    /// Healing a member whom the table holds.
    Heal,
    /// Blocking or parrying the creature's hit.
    Block,
    /// Standing in front of it.
    Position,
    /// Being raised by a taunt.
    Taunt,
    /// An effect that adds or takes threat outright.
    Effect,
    /// Another member's redirect.
    Redirect,
    /// Being multiplied.
    Scale,
    /// Staying quiet.
    Decay,
    /// Threat that one member hands over to another.
    HandOver,
}

/// Why an entry was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Removal {
    /// It made room in a full table.
    Evicted,
    /// A step of decay left it at 0.
    Decayed,
    /// It stayed unreachable for too long.
    Unreachable,
    /// The game removed it.
    Dropped,
    /// The whole table was cleared.
    Cleared,
}

impl<P: Borrow<Profile>> Table<P> {
    /// An idle, empty table.
    pub fn new(profile: P) -> Self {
        Self {
            profile,
            clock: Ticks::ZERO,
            due: Ticks::NEVER,
            state: State::Idle,
            target: None,
            taunt: None,
            fixation: None,
            positional: Carry::default(),
            lead: UNSETTLED,
            limit: Threat::ZERO,
            entries: Vec::new(),
            places: Vec::new(),
            floor: Threat::ZERO,
            is_frozen: false,
        }
    }

    /// The numbers it follows.
    #[inline]
    pub fn profile(&self) -> &Profile {
        self.profile.borrow()
    }

    /// What the creature is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// Whom it attacks.
    pub fn target(&self) -> Option<Member> {
        self.target
    }

    /// The entries, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry of `member`, if it is listed.
    #[inline]
    pub fn entry(&self, member: Member) -> Option<&Entry> {
        self.index_of(member).map(|index| &self.entries[index])
    }

    /// The member whose taunt is running, and the time that it has left.
    pub fn taunter(&self) -> Option<(Member, Ticks)> {
        self.taunt.map(|hold| (hold.member, hold.until - self.clock))
    }

    /// The member on whom a fixation is running, and the time that it has left.
    pub fn fixated(&self) -> Option<(Member, Ticks)> {
        self.fixation.map(|hold| (hold.member, hold.until - self.clock))
    }

    /// Whether the table is [frozen](Self::set_frozen).
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// A frozen table ignores every gain, and nobody is listed by a gain or a pull. Taunts, fixations, scaling, losses
    /// and decay still work (K1). Leave such a table out when you count the tables that share a heal.
    #[inline]
    pub fn set_frozen(&mut self, is_frozen: bool) {
        if self.is_frozen != is_frozen {
            self.is_frozen = is_frozen;
            self.lead = UNSETTLED;
        }
    }

    /// Removes the entry of a member that went down, left or dropped its threat, with its taunt or fixation.
    pub fn remove(&mut self, member: Member, mut changes: impl FnMut(Change)) {
        if let Some(index) = self.index_of(member) {
            self.remove_at(index, Removal::Dropped, &mut changes);
        }
    }

    /// Removes every entry.
    pub fn clear(&mut self, mut changes: impl FnMut(Change)) {
        while !self.entries.is_empty() {
            self.remove_at(0, Removal::Cleared, &mut changes);
        }
    }

    #[inline]
    pub(super) fn index_of(&self, member: Member) -> Option<usize> {
        Some(*self.places.get(member.index())? as usize).filter(|&index| index < self.entries.len())
    }

    /// Gives a member that has no entry one at 0, and returns its place.
    pub(super) fn append(&mut self, member: Member) -> usize {
        let index = self.entries.len();
        self.places.resize(self.places.len().max(member.index() + 1), NOWHERE);
        self.places[member.index()] = index as u32;
        self.entries.push(Entry {
            member,
            amount: Threat::ZERO,
            next_decay: Ticks::NEVER,
            fade: Threat::ZERO,
            fade_until: Ticks::NEVER,
            give_up_at: Ticks::NEVER,
        });
        (self.lead, self.floor) = (UNSETTLED, Threat::ZERO);
        index
    }

    pub(super) fn is_forced_on(&self, member: Member) -> bool {
        [self.taunt, self.fixation].iter().flatten().any(|hold| hold.member == member)
    }

    pub(super) fn remove_at(&mut self, index: usize, why: Removal, changes: &mut impl FnMut(Change)) {
        let member = self.entries.remove(index).member;
        self.places[member.index()] = NOWHERE;
        for younger in &self.entries[index..] {
            self.places[younger.member.index()] -= 1;
        }
        self.lead = UNSETTLED;
        self.target.take_if(|target| *target == member);
        self.taunt.take_if(|hold| hold.member == member);
        self.fixation.take_if(|hold| hold.member == member);
        changes(Change::Removed(member, why));
    }

    #[inline(always)]
    pub(super) fn set_amount(&mut self, index: usize, to: Threat, source: Source, changes: &mut impl FnMut(Change)) {
        let entry = &mut self.entries[index];
        let before = std::mem::replace(&mut entry.amount, to.clamp(Threat::ZERO, Threat::MAX));
        let gain = Threat::from_milli(entry.amount.milli() - before.milli());
        if gain < Threat::ZERO {
            self.floor = self.floor.min(entry.amount);
        }
        match self.target == Some(entry.member) {
            true if gain < Threat::ZERO => self.lead = UNSETTLED,
            false if gain > Threat::ZERO => self.lead = self.lead.min(self.limit - entry.perceived()),
            _ => {}
        }
        if gain != Threat::ZERO {
            changes(Change::Gained(entry.member, gain, source));
        }
    }
}
