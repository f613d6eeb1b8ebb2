//! Pulses: what `repeat` lands again at intervals, with the roll of the first landing (A6).

use std::collections::BTreeMap;

use aggro_rules::units::Ticks;

use super::action::Action;
use super::roll::Roll;
use crate::encounter::{ActorId, Cause, HitResult, IdVec, LineId, Repeat};

#[derive(Clone, Default)]
pub(super) struct Pulses<'e> {
    /// Oldest first. A series that has ended stays until [`Self::tidy`], so that ending one never moves the others.
    pending: Vec<Series<'e>>,
    /// The serial number of each running series. `pending` is sorted by that number, so a series can be replaced or
    /// cancelled without a linear search, which would be slow for an action with many recipients.
    numbers: BTreeMap<Key, u64>,
    /// How many running series each actor has started.
    counts: IdVec<ActorId, u32>,
    /// How many series have been started in all, which numbers them.
    started: u64,
    /// No pulse is due before this tick.
    next_due: Ticks,
}

/// The pulses that one landing of an action has started.
#[derive(Clone, Copy)]
struct Series<'e> {
    number: u64,
    action: Action<'e>,
    recipient: ActorId,
    roll: Roll,
    due: Ticks,
    every: Ticks,
    left: u32,
}

/// A new series replaces a running one with the same key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// This comes first, so that all the keys of one recipient sort together.
    recipient: ActorId,
    who: Option<ActorId>,
    cause: Cause,
    /// An action and its `then` each have their own pulses.
    depth: u8,
}

impl Series<'_> {
    fn key(&self) -> Key {
        let Action { who, effects, cause } = self.action;
        Key { recipient: self.recipient, who, cause, depth: effects.identity.depth }
    }
}

impl<'e> Pulses<'e> {
    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.next_due
    }

    pub(super) fn wake(&mut self) {
        self.next_due = Ticks::ZERO;
    }

    pub(super) fn has_any_from(&self, who: ActorId) -> bool {
        self.counts.get(who).is_some_and(|&count| count > 0)
    }

    /// Starts the pulses of an action that has just landed. They are plain hits, however that landing went.
    #[inline(never)]
    pub(super) fn start(&mut self, action: Action<'e>, recipient: ActorId, roll: Roll, repeat: Repeat, now: Ticks) {
        self.started += 1;
        let series = Series {
            number: self.started,
            action,
            recipient,
            roll: Roll { outcome: HitResult::default(), ..roll },
            due: now + repeat.every,
            every: repeat.every,
            left: repeat.times,
        };
        if series.left == 0 {
            return self.cancel(series.key());
        }
        if let Some(replaced) = self.numbers.insert(series.key(), series.number) {
            self.end(replaced, action.who);
        }
        if let Some(who) = action.who {
            self.counts.resize(self.counts.len().max(who.index() + 1), 0);
            self.counts[who] += 1;
        }
        self.next_due = self.next_due.min(series.due);
        self.pending.push(series);
    }

    pub(super) fn cancel_on(&mut self, recipient: ActorId) {
        // No key of this recipient sorts before this one.
        let first = Key { recipient, who: None, cause: Cause::Line(LineId::new(0)), depth: 0 };
        while let Some((&key, _)) = self.numbers.range(first..).next()
            && key.recipient == recipient
        {
            self.cancel(key);
        }
    }

    fn cancel(&mut self, key: Key) {
        if let Some(number) = self.numbers.remove(&key) {
            self.end(number, key.who);
        }
    }

    fn end(&mut self, number: u64, who: Option<ActorId>) {
        if let Ok(cursor) = self.pending.binary_search_by_key(&number, |series| series.number) {
            self.pending[cursor].left = 0;
        }
        if let Some(who) = who {
            self.counts[who] -= 1;
        }
    }

    /// Takes the next pulse that is due, for the caller to land. `cursor` is how far along the series the caller has
    /// got, from 0. When none is left, the caller calls [`Self::tidy`].
    #[inline]
    pub(super) fn take_next(&mut self, cursor: &mut usize, now: Ticks) -> Option<(Action<'e>, ActorId, Roll)> {
        let found = *cursor + self.pending[*cursor..].iter().position(|series| series.due <= now && series.left > 0)?;
        *cursor = found + 1;
        let series = &mut self.pending[found];
        series.left -= 1;
        series.due += series.every;
        let series = *series;
        if series.left == 0 {
            self.cancel(series.key());
        }
        Some((series.action, series.recipient, series.roll))
    }

    /// Drops the series that have ended, and finds when the next pulse is due.
    pub(super) fn tidy(&mut self) {
        self.pending.retain(|series| series.left > 0);
        self.next_due = self.pending.iter().map(|series| series.due).min().unwrap_or(Ticks::NEVER);
    }
}
