//! Keeping threat tables in step with the clock, and who stands in front of them (T4).
//!
//! A table is advanced only when something touches it, a decision is due, or those in front of it change. In between it
//! is behind by positional threat alone, which is added when it is read.

use aggro_rules::Member;
use aggro_rules::threat::{Change, Entry, Profile, Removal, Table};
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::decide::Mind;
use super::{Actor, Fight};
use crate::encounter::{ActorId, Name, TableRules};
use crate::event::{Event, Log};

/// One creature's table.
#[derive(Clone)]
pub(super) struct Ledger<'e> {
    pub(super) rules: &'e TableRules,
    /// The tick that the table has been advanced to.
    clock: Ticks,
    /// Who has stood in front since then. `None` unless the creature attacks and has positional threat to give.
    in_front: Option<SmallVec<[Member; 8]>>,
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
        let is_in_front = self.in_front.as_ref().is_some_and(|members| members.contains(&member));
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
            self.table.advance(now - self.clock, self.in_front.as_deref(), changes.sink());
            self.clock = now;
        }
        &mut self.table
    }

    /// Under the closest watch, each tick's positional gain is an event.
    #[inline]
    pub(super) fn next_decision(&self, log: &Log) -> Ticks {
        let wait = self.table.next_decision(self.in_front.as_deref());
        self.clock + if log.wants_details() && self.in_front.is_some() { wait.min(Ticks::ONE) } else { wait }
    }

    pub(super) fn clear(&mut self, now: Ticks, changes: &mut Changes) {
        self.at(now, changes).clear(changes.sink());
        self.in_front = None;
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
            self.log.detail(|| Event::Table { creature: self.creature, change });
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
    #[inline]
    pub(super) fn change_table(
        &mut self,
        creature: ActorId,
        change: impl FnOnce(&mut Table<&'e Profile>, &mut Changes),
    ) {
        let (Mind::Table(ledger), actor) = (&mut self.minds[creature], &mut self.actors[creature]) else { return };
        let mut changes = Changes::new(actor.name, &mut self.log);
        change(ledger.at(self.now, &mut changes), &mut changes);
        actor.totals.evictions += changes.evictions();
        self.agenda.decide_by(creature, ledger.next_decision(&self.log));
        if actor.target.is_some() && ledger.table.target().is_none() {
            self.lose_target(creature);
        }
    }

    /// Positional threat, decay, and the end of taunts, fixations and fades.
    pub(super) fn advance_table(&mut self, creature: ActorId) {
        self.change_table(creature, |_, _| {});
    }

    /// Notes who stands in front of a creature on this tick.
    #[inline]
    pub(super) fn review_front(&mut self, id: ActorId) {
        let (Mind::Table(ledger), creature) = (&mut self.minds[id], &self.actors[id]) else { return };
        let (ground, party) = (&self.encounter.ground, &self.actors[..self.encounter.members.into()]);
        let TableRules { profile: Profile { positional, .. }, front, .. } = ledger.rules;
        let attacked = creature.target.map(|target| &party[target.index()]).filter(|target| {
            positional.is_on() && creature.can_act() && creature.sees_within(ground, target, creature.kind.range)
        });
        let in_front = attacked.map(|target| {
            let facing = creature.facing_toward(target);
            let is_in_front = move |member: &Actor<'e>| {
                member.stands()
                    && creature.sees_within(ground, member, positional.radius)
                    && front.contains(facing, member.pos - creature.pos)
            };
            party.iter().zip(0..).filter(move |(member, _)| is_in_front(member)).map(|(_, index)| Member::new(index))
        });
        let is_unchanged = match (&in_front, &ledger.in_front) {
            (Some(now), Some(before)) => now.clone().eq(before.iter().copied()),
            (now, before) => now.is_none() && before.is_none(),
        };
        if !is_unchanged {
            // Nothing but positional threat has been put off, so nobody is evicted here.
            ledger.at(self.now - Ticks::ONE, &mut Changes::new(creature.name, &mut self.log));
            ledger.in_front = in_front.map(Iterator::collect);
            self.agenda.decide_by(id, ledger.next_decision(&self.log));
        }
    }
}
