//! Keeping threat tables in step with the clock.
//!
//! A table is advanced only when something touches it, a decision is due, or those in front of it change. In between it
//! is behind by positional threat alone, which is added when it is read.

use aggro_rules::Member;
use aggro_rules::threat::{Change, Entry, Profile, Removal, Source, Table};
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::Fight;
use super::decide::Mind;
use crate::encounter::{ActorId, Name, TableRules};
use crate::event::{Event, Log};

/// Who stands in front of a creature, in two forms.
#[derive(Clone)]
pub(super) struct Front {
    /// By party order, to compare with on every tick.
    flags: SmallVec<[bool; 16]>,
    /// As a table takes them.
    members: SmallVec<[Member; 8]>,
}

impl Front {
    #[inline]
    pub(super) fn flags(&self) -> &[bool] {
        &self.flags
    }
}

impl FromIterator<bool> for Front {
    #[inline(never)]
    fn from_iter<I: IntoIterator<Item = bool>>(flags: I) -> Self {
        let flags: SmallVec<_> = flags.into_iter().collect();
        Self {
            members: (0..flags.len() as u16).map(Member::new).filter(|member| flags[member.index()]).collect(),
            flags,
        }
    }
}

impl std::ops::Deref for Front {
    type Target = [Member];

    #[inline]
    fn deref(&self) -> &[Member] {
        &self.members
    }
}

/// One creature's table.
#[derive(Clone)]
pub(super) struct Ledger<'e> {
    pub(super) rules: &'e TableRules,
    /// The tick that the table has been advanced to.
    clock: Ticks,
    /// Who has stood in front since then. `None` unless the creature attacks and has positional threat to give.
    pub(super) in_front: Option<Front>,
    table: Table<&'e Profile>,
}

impl<'e> Ledger<'e> {
    pub(super) fn new(rules: &'e TableRules, now: Ticks) -> Self {
        Self { rules, clock: now, in_front: None, table: Table::new(&rules.profile) }
    }

    #[inline]
    pub(super) fn lists(&self, member: Member) -> bool {
        self.table.entry(member).is_some()
    }

    pub(super) fn entry_count(&self) -> usize {
        self.table.entries().len()
    }

    #[inline]
    pub(super) fn entry(&self, member: Member, now: Ticks) -> Option<Entry> {
        let is_in_front = self.in_front.as_deref().is_some_and(|members| members.contains(&member));
        self.table.entry_after(member, if is_in_front { now - self.clock } else { Ticks::ZERO })
    }

    pub(super) fn copy_at(&self, now: Ticks) -> Table<&'e Profile> {
        let mut table = self.table.clone();
        table.advance(now - self.clock, self.in_front.as_deref(), |_| {});
        table
    }

    #[inline]
    pub(super) fn at(&mut self, now: Ticks, changes: &mut Changes) -> &mut Table<&'e Profile> {
        if self.clock < now {
            self.advance_to(now, changes);
        }
        &mut self.table
    }

    #[inline(never)]
    fn advance_to(&mut self, now: Ticks, changes: &mut Changes) {
        self.table.advance(now - self.clock, self.in_front.as_deref(), changes.sink());
        self.clock = now;
    }

    /// Sets who stands in front from the tick after `tick` on. Only positional threat has been put off, so nobody is
    /// evicted by this.
    #[inline(never)]
    pub(super) fn change_front(&mut self, tick: Ticks, in_front: Option<Front>, changes: &mut Changes) {
        self.at(tick, changes);
        self.in_front = in_front;
    }

    /// Under the closest watch, each tick's positional gain is an event.
    #[inline(always)]
    pub(super) fn next_decision(&self, log: &Log) -> Ticks {
        let wait = self.table.next_decision(self.in_front.as_deref());
        self.clock + if log.wants_positional_threat() && self.in_front.is_some() { wait.min(Ticks::ONE) } else { wait }
    }
}

/// Where a table's changes go.
pub(super) struct Changes<'a> {
    creature: Name,
    log: &'a mut Log,
    evictions: u64,
}

impl<'a> Changes<'a> {
    pub(super) fn new(creature: Name, log: &'a mut Log) -> Self {
        Self { creature, log, evictions: 0 }
    }

    #[inline]
    pub(super) fn sink(&mut self) -> impl FnMut(Change) {
        |change| {
            self.evictions += u64::from(matches!(change, Change::Removed(_, Removal::Evicted)));
            if !matches!(change, Change::Gained(_, _, Source::Position)) || self.log.wants_positional_threat() {
                self.log.detail(|| Event::Table { creature: self.creature, change });
            }
        }
    }

    pub(super) fn evictions(self) -> u64 {
        self.evictions
    }
}

impl<'e> Fight<'e> {
    #[inline]
    pub(super) fn ledger(&self, creature: ActorId) -> Option<&Ledger<'e>> {
        if let Mind::Table(ledger) = &self.minds[creature] { Some(ledger) } else { None }
    }

    /// Changes a creature's table, if it has one. The removal of its target's entry shows at once.
    #[inline(always)]
    pub(super) fn change_table(
        &mut self,
        creature: ActorId,
        change: impl FnOnce(&mut Table<&'e Profile>, &mut Changes),
    ) {
        let (Mind::Table(ledger), actor) = (&mut self.minds[creature], &mut self.actors[creature]) else { return };
        let mut changes = Changes::new(actor.name, &mut self.log);
        change(ledger.at(self.now, &mut changes), &mut changes);
        actor.totals.evictions += changes.evictions();
        self.agenda.decisions.bring_forward(creature, ledger.next_decision(&self.log));
        if actor.target.is_some() && ledger.table.target().is_none() {
            self.lose_target(creature);
        }
    }

    /// Positional threat, decay, and the end of taunts, fixations and fades.
    pub(super) fn advance_table(&mut self, creature: ActorId) {
        self.change_table(creature, |_, _| {});
    }
}
