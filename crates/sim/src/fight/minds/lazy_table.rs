//! One creature's threat table, kept in step with the clock as cheaply as possible.
//!
//! A table is advanced only when something but a plain gain changes it, when a decision is due, or when those in front
//! of the creature change. In between, all that it lacks is positional threat, which is added whenever it is read.

use std::cell::RefCell;
use std::num::NonZeroU16;

use aggro_rules::Member;
use aggro_rules::threat::{Change, Entry, Profile, Removal, Source, Table};
use aggro_rules::units::{Threat, Ticks};

use super::front::Front;
use crate::encounter::{ActorId, Name, TableRules};
use crate::event::Event;
use crate::fight::stage::{EventLog, Sign, Stage};

#[derive(Clone)]
pub(in crate::fight) struct LazyTable<'e> {
    pub(super) rules: &'e TableRules,
    /// The tick that the table has been advanced to.
    clock: Ticks,
    /// Who has been in front of the creature since `clock`. `None` unless it is attacking and gives positional threat.
    in_front: Option<Front>,
    /// The member in front that could call for a decision soonest.
    most_pressing: Option<Member>,
    table: Table<&'e Profile>,
    ranks: RefCell<Ranks>,
}

/// A selector asks for the rank of one member after another, so all are worked out at once and kept.
#[derive(Clone)]
struct Ranks {
    /// The tick on which they hold; `NEVER` once the table may have changed.
    tick: Ticks,
    by_member: Vec<Option<NonZeroU16>>,
}

impl<'e> LazyTable<'e> {
    pub(super) fn new(rules: &'e TableRules, now: Ticks) -> Self {
        let ranks = RefCell::new(Ranks { tick: Ticks::NEVER, by_member: Vec::new() });
        Self { rules, clock: now, in_front: None, most_pressing: None, table: Table::new(&rules.profile), ranks }
    }

    #[inline]
    pub(super) fn lists(&self, member: Member) -> bool {
        self.table.entry(member).is_some()
    }

    #[inline]
    pub(super) fn has_target(&self) -> bool {
        self.table.target().is_some()
    }

    pub(super) fn entry_count(&self) -> usize {
        self.table.entries().len()
    }

    #[inline(always)]
    pub(super) fn entry(&self, member: Member, now: Ticks) -> Option<Entry> {
        self.table.entry_after(member, if self.is_in_front(member) { now - self.clock } else { Ticks::ZERO })
    }

    /// 1 for the highest perceived entry. Of equals the older comes first.
    #[inline]
    pub(super) fn rank(&self, member: Member, party_size: usize, now: Ticks) -> Option<usize> {
        let Ranks { tick, by_member } = &mut *self.ranks.borrow_mut();
        if std::mem::replace(tick, now) != now {
            by_member.clear();
            by_member.resize(party_size, None);
            let entries = self.table.entries_after(now - self.clock, |member| self.is_in_front(member));
            // One number sorts much faster than a pair. Threat takes 50 bits, and the age of an entry the lowest 10.
            let key = |(age, entry): (usize, Entry)| (Threat::MAX - entry.perceived()).milli() << 10 | age as i64;
            let mut order: Vec<i64> = entries.enumerate().map(key).collect();
            order.sort_unstable();
            for (key, rank) in order.into_iter().zip(1..) {
                by_member[self.table.entries()[key as usize % 1024].member().index()] = NonZeroU16::new(rank);
            }
        }
        by_member[member.index()].map(|rank| rank.get().into())
    }

    #[inline]
    pub(super) fn is_frozen(&self) -> bool {
        self.table.is_frozen()
    }

    pub(in crate::fight) fn copy_at(&self, now: Ticks) -> Table<&'e Profile> {
        let mut table = self.table.clone();
        table.advance(now - self.clock, self.members_in_front(), |_| {});
        table
    }

    /// Brings the table up to `now`, and hands it out to be changed.
    #[inline]
    pub(super) fn at(&mut self, now: Ticks, changes: &mut ChangeLog) -> &mut Table<&'e Profile> {
        if self.clock < now {
            self.advance_to(now, changes);
        }
        self.ranks.get_mut().tick = Ticks::NEVER;
        &mut self.table
    }

    #[inline(never)]
    fn advance_to(&mut self, now: Ticks, changes: &mut ChangeLog) {
        let in_front = self.in_front.as_ref().map(Front::members);
        self.table.advance(now - self.clock, in_front, changes.sink());
        self.clock = now;
    }

    #[inline]
    pub(super) fn front(&self) -> Option<&Front> {
        self.in_front.as_ref()
    }

    #[inline(always)]
    fn is_in_front(&self, member: Member) -> bool {
        matches!(&self.in_front, Some(front) if front.has(member))
    }

    #[inline]
    fn members_in_front(&self) -> Option<&[Member]> {
        self.front().map(Front::members)
    }

    /// Pays the members who were in front up to `tick`, and puts `in_front` in their place for later ticks. Those who
    /// are paid already have entries, so nobody is evicted and the caller need not note any losses.
    #[inline(never)]
    pub(super) fn change_front(&mut self, tick: Ticks, in_front: Option<Front>, changes: &mut ChangeLog) {
        self.at(tick, changes);
        self.in_front = in_front;
        self.review_front();
    }

    /// Call it after the table has decided, since its target and its entries may have changed.
    #[inline]
    pub(super) fn review_front(&mut self) {
        self.most_pressing = self.members_in_front().and_then(|members| self.table.most_pressing(members));
    }

    /// Whether a gain has left the tick of the next decision as it was.
    #[inline(always)]
    pub(super) fn keeps_its_schedule(&self) -> bool {
        self.table.is_settled() && self.most_pressing.is_none_or(|member| self.table.target() == Some(member))
    }

    /// Adds a gain without advancing the table, and without events. Returns false if that cannot be done.
    #[inline(always)]
    pub(super) fn gain_quietly(&mut self, member: Member, amount: Threat, now: Ticks) -> bool {
        self.ranks.get_mut().tick = Ticks::NEVER;
        self.table.gain_later(member, amount, now - self.clock)
    }

    /// The first tick on which the passing of time alone could change the creature's decision.
    #[inline(always)]
    pub(super) fn next_decision(&self, log: &EventLog) -> Ticks {
        let wait = self.table.next_decision(Some(self.most_pressing.as_slice()));
        // An observer that wants positional threat needs an event for each tick's gain.
        let is_watched = log.wants_positional_threat() && self.in_front.is_some();
        self.clock + if is_watched { wait.min(Ticks::ONE) } else { wait }
    }
}

/// Takes the changes that a table reports: it logs them, and keeps count of the members that the table lost.
pub(in crate::fight) struct ChangeLog<'a> {
    creature: Name,
    log: &'a mut EventLog,
    losses: Option<Losses>,
}

/// The members that a table turned away, evicted or gave up on, in one change to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    evictions: u32,
    /// The first member that did not fit, and whether it was refused and not evicted.
    first_left_out: Option<(Member, bool)>,
    dropped_unreachable: bool,
}

impl<'a> ChangeLog<'a> {
    pub(super) fn new(creature: Name, log: &'a mut EventLog) -> Self {
        Self { creature, log, losses: None }
    }

    #[inline]
    pub(in crate::fight) fn sink(&mut self) -> impl FnMut(Change) {
        |change| {
            if matches!(change, Change::Refused(..) | Change::Removed(_, Removal::Evicted | Removal::Unreachable)) {
                self.losses.get_or_insert_default().add(change);
            }
            let is_positional = matches!(change, Change::Gained(_, _, Source::Position));
            if self.log.wants_details() && (!is_positional || self.log.wants_positional_threat()) {
                self.log.push(Event::Table { creature: self.creature, change });
            }
        }
    }

    pub(super) fn losses(self) -> Option<Losses> {
        self.losses
    }
}

impl Losses {
    #[inline]
    fn add(&mut self, change: Change) {
        match change {
            Change::Refused(member, _) => _ = self.first_left_out.get_or_insert((member, true)),
            Change::Removed(member, Removal::Evicted) => {
                self.evictions += 1;
                self.first_left_out.get_or_insert((member, false));
            }
            _ => self.dropped_unreachable = true,
        }
    }

    /// Adds these to the creature's totals and signs.
    #[cold]
    pub(super) fn note(self, stage: &mut Stage, creature: ActorId) {
        stage.totals_mut(creature).evictions += u64::from(self.evictions);
        if let Some((member, was_refused)) = self.first_left_out
            && !stage.has_had_full_table(creature)
        {
            let member = stage.encounter().member_name(member);
            stage.note_sign(creature, Sign::TableWasFull { member, was_refused });
        }
        if self.dropped_unreachable {
            stage.note_sign(creature, Sign::DroppedUnreachable);
        }
    }
}
